// Finds a player's rows in MySQL. No index leads from a player to their scores, as it would be paid
// for on every score, so each round that is not archived is asked by its primary key.
import { selectRoundKeys, type Sql } from "@laurel/shared/ledger";
import { IN_GRACE } from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { chunksOf } from "@laurel/shared/runtime";

export const ROUNDS_PER_STEP = 500;

/** The key of each round whose scores are in MySQL, once, a step at a time. */
export async function* roundsInLedger(sql: Sql): AsyncGenerator<string[]> {
  const boards = await sql.rows<{ incarnation: string; isLeague: number }>(
    `SELECT incarnation, definition -> '$.rules.league' IS NOT NULL AS isLeague FROM board
     WHERE live_id IS NOT NULL`,
  );
  const incarnations = boards.map(({ incarnation }) => incarnation);

  // In the order of a round's life, so that one that moves on meanwhile is still met.
  const open = await selectRoundKeys(sql, { incarnations, phases: ["open", IN_GRACE] });
  const closed = await selectRoundKeys(sql, { sealing: true, settled: false });
  const met = new Set([...open, ...closed].map(({ roundKey }) => roundKey));

  for (const { incarnation, isLeague } of boards) {
    if (isLeague) for (const key of await lastArchivedRound(sql, incarnation)) met.add(key);
  }
  yield* chunksOf([...met], ROUNDS_PER_STEP);

  for await (const keys of settledRounds(sql)) yield keys.filter((key) => !met.has(key));
}

/** A league's keeps its players in MySQL until another round has their divisions. */
async function lastArchivedRound(sql: Sql, incarnation: string): Promise<string[]> {
  const rows = await sql.rows<{ roundKey: string }>(
    `SELECT round_key AS roundKey FROM round_result WHERE incarnation = ? AND archived = TRUE
     ORDER BY ends_at DESC LIMIT 1`,
    [incarnation],
  );
  return rows.map(({ roundKey }) => roundKey);
}

/** Those that are not archived. */
async function* settledRounds(sql: Sql): AsyncGenerator<string[]> {
  for (let last = { endsAt: Number.MIN_SAFE_INTEGER, roundKey: "" }; ;) {
    const settled = await sql.rows<typeof last>(
      `SELECT ends_at AS endsAt, round_key AS roundKey FROM round_result
       WHERE archived = FALSE AND (ends_at > ? OR (ends_at = ? AND round_key > ?))
       ORDER BY ends_at, round_key LIMIT ?`,
      [last.endsAt, last.endsAt, last.roundKey, ROUNDS_PER_STEP],
    );
    if (settled.length === 0) return;

    yield settled.map(({ roundKey }) => roundKey);
    last = settled.at(-1)!;
  }
}

/** A player's rows in these rounds, from a table that is keyed by round, shard and user. */
export async function selectOfPlayer<Row>(
  sql: Sql,
  select: string,
  userId: string,
  roundKeys: string[],
): Promise<Row[]> {
  if (roundKeys.length === 0) return [];

  const rounds = await sql.rows<{ roundKey: string; shards: number }>(
    `SELECT round_key AS roundKey, COUNT(*) AS shards FROM round_shard
     WHERE round_key IN (?) GROUP BY round_key`,
    [roundKeys],
  );
  if (rounds.length === 0) return [];

  return sql.rows(`${select} FORCE INDEX (PRIMARY) WHERE (round_key, shard, user_id) IN (?)`, [
    rounds.map(({ roundKey, shards }) => [roundKey, shardOf(userId, shards), userId]),
  ]);
}
