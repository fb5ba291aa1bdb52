// The table round_draft: each attempt to write a round's standings. Attempts never share rows, so
// one that was killed or overtaken can only leave rows to tidy up.
import { randomInt } from "node:crypto";
import { joinedSelect, joinedWrite, queueTasks, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";

export interface DraftName {
  roundKey: string;
  endsAt: number;
  draft: number;
}

/** A replaced draft outlives the reads that began on it. */
export const DISCARDED_KEPT_MS = 10_000;

export interface StoredDraft extends DraftName {
  state: "writing" | "written" | "discarded";
  ageMs: number;
}

const SELECT_DRAFTS = `SELECT round_key AS roundKey, draft, ends_at AS endsAt, state,
  TIMESTAMPDIFF(MICROSECOND, changed_at, NOW(3)) DIV 1000 AS ageMs
  FROM round_draft FORCE INDEX (PRIMARY) WHERE round_key IN (?)`;

export const readDrafts = joinedSelect<StoredDraft>("roundKey", (keys) => [SELECT_DRAFTS, [keys]]);

/** As `readDrafts`, and they stay so until the transaction ends. */
export function lockDrafts(sql: Sql, roundKeys: string[]): Promise<StoredDraft[]> {
  return sql.rows(`${SELECT_DRAFTS} FOR UPDATE`, [roundKeys]);
}

const insertDraft = joinedWrite((sql, names: DraftName[]) =>
  sql.run("INSERT INTO round_draft (round_key, draft, ends_at, state) VALUES ?", [
    names.map(({ roundKey, draft, endsAt }) => [roundKey, draft, endsAt, "writing"]),
  ]),
);

export async function beginDraft(sql: Sql, round: RoundDefinition): Promise<DraftName> {
  const name = { roundKey: round.key, endsAt: round.endsAt!, draft: randomInt(2 ** 32) };
  await insertDraft(sql, name);
  return name;
}

/** Leaves alone one that is discarded. */
function setState(sql: Sql, names: DraftName[], state: StoredDraft["state"]): Promise<number> {
  return sql.run(
    `UPDATE round_draft FORCE INDEX (PRIMARY) SET state = ?, changed_at = NOW(3)
     WHERE round_key IN (?) AND (round_key, draft) IN (?) AND state <> 'discarded'`,
    [state, names.map((name) => name.roundKey), names.map((name) => [name.roundKey, name.draft])],
  );
}

const markWritten = joinedWrite((sql, names: DraftName[]) => setState(sql, names, "written"));

/** False if the draft was discarded meanwhile. */
export async function finishDraft(sql: Sql, name: DraftName): Promise<boolean> {
  await markWritten(sql, name);
  return isDraftWritten(sql, name.roundKey, name.draft);
}

export async function isDraftWritten(sql: Sql, roundKey: string, draft: number): Promise<boolean> {
  return (await readDrafts(sql, roundKey)).some(
    (each) => each.draft === draft && each.state === "written",
  );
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

export async function discardDrafts(sql: Sql, names: DraftName[]): Promise<void> {
  if (names.length === 0) return;

  await setState(sql, names, "discarded");
  await queueTasks(
    sql,
    "tidy",
    names.map(({ roundKey }) => roundKey),
    DISCARDED_KEPT_MS,
  );
}
