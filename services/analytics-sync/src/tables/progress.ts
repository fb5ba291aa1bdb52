// What MySQL knows of the warehouse. A row of warehouse_round says that ClickHouse holds that
// revision in full, which is what lets settlement archive it.
import {
  createCheckpoints,
  queueTasks,
  setCheckpoints,
  SYNCED_SCORES,
  type Sql,
} from "@laurel/shared/ledger";
import type { Positions, Revision } from "@laurel/shared/log";

const PAGE_SIZE = 2000;

export interface SyncedRound {
  roundKey: string;
  revision: number;
}

export async function markSynced(sql: Sql, revisions: Revision[]): Promise<void> {
  if (revisions.length === 0) return;

  await sql.run(
    `INSERT INTO warehouse_round (round_key, revision, digest) VALUES ?
     ON DUPLICATE KEY UPDATE digest = IF(VALUES(revision) >= revision, VALUES(digest), digest),
       revision = GREATEST(revision, VALUES(revision))`,
    [revisions.map(({ roundKey, revision, digest }) => [roundKey, revision, digest]).sort()],
  );
}

export async function unmarkSynced(sql: Sql, roundKeys: string[]): Promise<void> {
  if (roundKeys.length === 0) return;
  await sql.run("DELETE FROM warehouse_round WHERE round_key IN (?)", [roundKeys]);
}

export function readSynced(sql: Sql, afterKey: string): Promise<SyncedRound[]> {
  return sql.rows(
    `SELECT round_key AS roundKey, revision FROM warehouse_round WHERE round_key > ?
     ORDER BY round_key LIMIT ?`,
    [afterKey, PAGE_SIZE],
  );
}

export async function readIdentity(sql: Sql): Promise<string | undefined> {
  const [row] = await sql.rows<{ identity: string }>("SELECT identity FROM warehouse_identity");
  return row?.identity;
}

export async function writeIdentity(sql: Sql, identity: string): Promise<void> {
  await sql.run("REPLACE INTO warehouse_identity VALUES (TRUE, ?)", [identity]);
}

/** Marks no round as synced, and asks for every settled round to be checked and copied again. */
export async function queueEveryRound(sql: Sql): Promise<void> {
  while ((await sql.run("DELETE FROM warehouse_round LIMIT ?", [PAGE_SIZE])) > 0);

  for (let afterKey: string | undefined = ""; afterKey !== undefined;) {
    const rows: { roundKey: string }[] = await sql.rows(
      "SELECT round_key AS roundKey FROM round_result WHERE round_key > ? ORDER BY 1 LIMIT ?",
      [afterKey, PAGE_SIZE],
    );
    const roundKeys = rows.map((row) => row.roundKey);
    await queueTasks(sql, "sync", roundKeys);
    afterKey = roundKeys.at(-1);
  }
}

export async function rewindCheckpoints(
  sql: Sql,
  starts: Positions,
  clusterId: string,
): Promise<void> {
  await createCheckpoints(sql, SYNCED_SCORES, [...starts.keys()], clusterId);

  await setCheckpoints(sql, SYNCED_SCORES, starts);
}

/** For each round, a number that rises whenever settlement erases one of its players. */
export async function readErasureMarks(
  sql: Sql,
  roundKeys: string[],
): Promise<Map<string, number>> {
  const rows = await sql.rows<{ roundKey: string; mark: string }>(
    `SELECT round_key AS roundKey, SUM(erased_offset) AS mark FROM round_shard
     WHERE round_key IN (?) GROUP BY round_key`,
    [roundKeys],
  );
  return new Map(rows.map(({ roundKey, mark }) => [roundKey, Number(mark)]));
}

export async function* deletedBoards(sql: Sql): AsyncGenerator<string[]> {
  for (let after = ""; ;) {
    const rows = await sql.rows<{ incarnation: string }>(
      "SELECT incarnation FROM board WHERE live_id IS NULL AND incarnation > ? ORDER BY 1 LIMIT ?",
      [after, PAGE_SIZE],
    );
    if (rows.length === 0) return;

    yield rows.map((row) => row.incarnation);
    after = rows.at(-1)!.incarnation;
  }
}
