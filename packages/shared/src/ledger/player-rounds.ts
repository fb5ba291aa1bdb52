// Finds the rounds that may have a row for a player. An index on the scores would be paid for on every
// score. So a settled round is indexed afterwards: history leads to those who hold a rank, and
// round_unranked_player to the rest. Only the shards that have changed since are asked one by one.
import { shardOf } from "../ranking/index.ts";
import { chunksOf } from "../runtime/index.ts";
import type { Sql } from "./ledger.ts";

export const ROUNDS_PER_STEP = 500;

export interface PlayerRound {
  roundKey: string;
  /** The player's. */
  shard: number;
  frozen: 0 | 1;
}

/** A step at a time. */
export async function* roundsToAsk(sql: Sql, userId: string): AsyncGenerator<PlayerRound[]> {
  // One statement, so that a round that is indexed meanwhile is met one way or the other.
  const found = await sql.rows<{ roundKey: string }>(
    `SELECT round_key AS roundKey FROM round_shard WHERE is_indexed = 0
     UNION SELECT round_key FROM user_score_history WHERE user_id = ?
     UNION SELECT round_key FROM round_unranked_player WHERE user_id = ?`,
    [userId, userId],
  );

  const roundKeys = found.map(({ roundKey }) => roundKey);
  for (const keys of chunksOf(roundKeys, ROUNDS_PER_STEP)) yield shardsOfPlayer(sql, userId, keys);
}

/** Of archived rounds it gives only a league's, which keeps its rows for the next. */
export async function shardsOfPlayer(
  sql: Sql,
  userId: string,
  roundKeys: string[],
): Promise<PlayerRound[]> {
  const rounds = await sql.rows<Omit<PlayerRound, "shard"> & { shards: number }>(
    `SELECT s.round_key AS roundKey, COUNT(*) AS shards, MAX(frozen) AS frozen
     FROM round_shard s LEFT JOIN round_result r ON r.round_key = s.round_key
     WHERE s.round_key IN (?) AND (r.archived IS NOT TRUE OR s.league IS NOT NULL)
     GROUP BY s.round_key`,
    [roundKeys],
  );
  return rounds.map(({ shards, ...round }) => ({ ...round, shard: shardOf(userId, shards) }));
}

/** A player's rows in these rounds, from a table that is keyed by round, shard and user. */
export async function selectOfPlayer<Row>(
  sql: Sql,
  select: string,
  userId: string,
  rounds: Omit<PlayerRound, "frozen">[],
): Promise<Row[]> {
  if (rounds.length === 0) return [];

  return sql.rows(`${select} FORCE INDEX (PRIMARY) WHERE (round_key, shard, user_id) IN (?)`, [
    rounds.map(({ roundKey, shard }) => [roundKey, shard, userId]),
  ]);
}
