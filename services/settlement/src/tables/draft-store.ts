// The table round_draft: each attempt to write a round's standings. Attempts never share rows, so
// one that was killed or overtaken can only leave rows to tidy up.
import { randomInt } from "node:crypto";
import { queueTasks, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";

export interface DraftName {
  roundKey: string;
  endsAt: number;
  draft: number;
}

/** A replaced draft outlives the reads that began on it. */
export const DISCARDED_KEPT_MS = 10_000;

export async function beginDraft(sql: Sql, round: RoundDefinition): Promise<DraftName> {
  const name = { roundKey: round.key, endsAt: round.endsAt!, draft: randomInt(2 ** 32) };
  await sql.run(
    "INSERT INTO round_draft (round_key, draft, ends_at, state) VALUES (?, ?, ?, 'writing')",
    [name.roundKey, name.draft, name.endsAt],
  );
  return name;
}

/** False if the draft was discarded meanwhile. */
export async function finishDraft(sql: Sql, { roundKey, draft }: DraftName): Promise<boolean> {
  const matched = await sql.run(
    "UPDATE round_draft SET state = 'written' WHERE round_key = ? AND draft = ? AND state <> 'discarded'",
    [roundKey, draft],
  );
  return matched === 1;
}

const SELECT_WRITTEN =
  "SELECT 1 FROM round_draft WHERE round_key = ? AND draft = ? AND state = 'written'";

export async function isDraftWritten(sql: Sql, roundKey: string, draft: number): Promise<boolean> {
  return (await sql.rows(SELECT_WRITTEN, [roundKey, draft])).length === 1;
}

/** As `isDraftWritten`, and it stays so until the transaction ends. */
export async function lockWrittenDraft(
  sql: Sql,
  roundKey: string,
  draft: number,
): Promise<boolean> {
  return (await sql.rows(`${SELECT_WRITTEN} FOR UPDATE`, [roundKey, draft])).length === 1;
}

/** Also brings back the row of a draft that was tidied away while its writer went on writing. */
export async function discardDraft(
  sql: Sql,
  { roundKey, draft, endsAt }: DraftName,
): Promise<void> {
  await sql.run(
    `INSERT INTO round_draft (round_key, draft, ends_at, state) VALUES (?, ?, ?, 'discarded')
     ON DUPLICATE KEY UPDATE state = 'discarded', changed_at = NOW(3)`,
    [roundKey, draft, endsAt],
  );
  await queueTasks(sql, "tidy", [roundKey], DISCARDED_KEPT_MS);
}

export async function discardOtherDrafts(sql: Sql, roundKey: string, kept: number): Promise<void> {
  const discarded = await sql.run(
    `UPDATE round_draft SET state = 'discarded', changed_at = NOW(3)
     WHERE round_key = ? AND draft <> ? AND state <> 'discarded'`,
    [roundKey, kept],
  );
  if (discarded > 0) await queueTasks(sql, "tidy", [roundKey], DISCARDED_KEPT_MS);
}

export function readDrafts(
  sql: Sql,
  roundKey: string,
): Promise<(DraftName & { state: string; ageMs: number })[]> {
  return sql.rows(
    `SELECT round_key AS roundKey, draft, ends_at AS endsAt, state,
       TIMESTAMPDIFF(MICROSECOND, changed_at, NOW(3)) DIV 1000 AS ageMs
     FROM round_draft WHERE round_key = ?`,
    [roundKey],
  );
}
