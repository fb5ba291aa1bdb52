// The table round_result: the revision of each round that readers see.
import { joinedSelect, readRevisions, type Ledger, type Sql } from "@laurel/shared/ledger";
import { revisionSchema, type Revision, type RoundDefinition } from "@laurel/shared/log";
import { PAGE_ROWS } from "./bulk.ts";

interface Shown {
  roundKey: string;
  revision: number;
  draft: number;
}

export interface Publication {
  round: RoundDefinition;
  /** All of the round's revisions. The last is the one to publish. */
  revisions: Revision[];
  draft: number;
}

const selectShown = joinedSelect<Shown>("roundKey", (keys) => [
  "SELECT round_key AS roundKey, revision, draft FROM round_result WHERE round_key IN (?)",
  [keys],
]);

export async function readShown(sql: Sql, roundKey: string): Promise<Shown | undefined> {
  return (await selectShown(sql, roundKey))[0];
}

/** Points each round at its draft. */
export async function saveResults(sql: Sql, publications: Publication[]): Promise<void> {
  const rows = publications.map(({ round: { key, incarnation, endsAt }, revisions, draft }) => {
    const [{ settledAt }, latest] = [revisions[0]!, revisions.at(-1)!];
    return [key, incarnation, endsAt, latest.revision, draft, JSON.stringify(latest), settledAt];
  });

  await sql.run(
    `INSERT INTO round_result (round_key, incarnation, ends_at, revision, draft, definition, first_settled_at)
     VALUES ? ON DUPLICATE KEY UPDATE revision = VALUES(revision), draft = VALUES(draft), definition = VALUES(definition)`,
    [rows],
  );
}

/** Does nothing unless this is the revision that the round shows. */
export async function updateShownRevision(sql: Sql, revision: Revision): Promise<void> {
  await sql.run("UPDATE round_result SET definition = ? WHERE round_key = ? AND revision = ?", [
    JSON.stringify(revision),
    revision.roundKey,
    revision.revision,
  ]);
}

export async function markResultArchived(sql: Sql, roundKey: string): Promise<void> {
  await sql.run("UPDATE round_result SET archived = TRUE WHERE round_key = ?", [roundKey]);
}

export async function unrankResults(sql: Sql, roundKeys: string[]): Promise<void> {
  await sql.run("UPDATE round_result SET ranked = FALSE WHERE round_key IN (?)", [roundKeys]);
}

/** By incarnation, when the oldest round in the ranking store settled. One index seek a board. */
export async function oldestRankedResults(sql: Sql): Promise<Map<string, number>> {
  const rows = await sql.rows<{ incarnation: string; at: number }>(
    `SELECT incarnation, MIN(first_settled_at) AS at FROM round_result
     WHERE ranked = TRUE GROUP BY incarnation`,
  );
  return new Map(rows.map(({ incarnation, at }) => [incarnation, at]));
}

/** The keys of a board's rounds that are in the ranking store, and settled before a time. */
export async function rankedBefore(
  sql: Sql,
  { incarnation, before }: { incarnation: string; before: number },
  limit: number,
): Promise<string[]> {
  const rows = await sql.rows<{ roundKey: string }>(
    `SELECT round_key AS roundKey FROM round_result
     WHERE incarnation = ? AND ranked = TRUE AND first_settled_at < ? LIMIT ?`,
    [incarnation, before, limit],
  );
  return rows.map((row) => row.roundKey);
}

/** The keys of the rounds whose copy of their revision does not parse. */
export async function unreadableResults(
  ledger: Ledger,
  advance: (count: number) => void,
): Promise<string[]> {
  const select = "SELECT round_key AS roundKey, definition FROM round_result";
  const roundKeys: string[] = [];

  for await (const page of ledger.pages<{ roundKey: string; definition: unknown }>(
    select,
    [],
    PAGE_ROWS,
  )) {
    const unreadable = page.filter(
      ({ definition }) => !revisionSchema.safeParse(definition).success,
    );
    roundKeys.push(...unreadable.map(({ roundKey }) => roundKey));
    advance(page.length);
  }
  return roundKeys;
}

export async function copyRevisionToResult(sql: Sql, roundKey: string): Promise<void> {
  const shown = await readShown(sql, roundKey);
  const revision = (await readRevisions(sql, roundKey)).find(
    (each) => each.revision === shown?.revision,
  );
  if (revision) await updateShownRevision(sql, revision);
}
