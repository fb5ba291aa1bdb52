import { joinedSelect } from "./joined.ts";

/** What a shard of a league's round remembers, from its first record of the league's own. */
export interface ShardLeague {
  /** The newest versions of the carry that it has had some of, and all of. */
  begun: number;
  ended: number;
  /** How many records have changed where its players are placed next. */
  changes: number;
  /** How many records have called for waiting players to be placed, and how many are answered. */
  calls: number;
  answered: number;
  /** By division, how many players it has placed. */
  seated: number[];
  ofTeams?: true;
}

/** Whether the shard knows everyone's division, so that a first score places its player. */
export function isPlacing({ league }: { league: ShardLeague | null }): boolean {
  return !!league && league.ended > 0;
}

/** How far settlement has got with one shard. An offset is -1 until there is one. */
export interface ShardProgress {
  roundKey: string;
  shard: number;
  appliedOffset: number;
  changedOffset: number;
  erasedOffset: number;
  /** While this is `appliedOffset`, its players can be found by their ids. See player-rounds.ts. */
  indexedOffset: number | null;
  lostLogs: number;
  sealed: 0 | 1;
  ranked: 0 | 1;
  frozen: 0 | 1;
  league: ShardLeague | null;
  /** 0 unless a void has reached it. */
  voidStep: number;
  /** Settlement's note of where its records are, as JSON. */
  storedExtent: string | null;
  /** How long ago `appliedOffset` last moved. */
  idleMs: number;
}

export const SELECT_SHARDS = `SELECT round_key AS roundKey, shard, applied_offset AS appliedOffset,
  changed_offset AS changedOffset, erased_offset AS erasedOffset, indexed_offset AS indexedOffset,
  lost_logs AS lostLogs,
  sealed, ranked, frozen, league, void_step AS voidStep, extent AS storedExtent,
  TIMESTAMPDIFF(MICROSECOND, applied_at, NOW(3)) DIV 1000 AS idleMs
  FROM round_shard`;

const OFFSETS_PER_LOG = 2 ** 40;

/**
 * An offset as the ranking store counts it. Offsets start again in a new log but these only grow, so
 * a snapshot from an earlier log is simply behind.
 */
export function markerOffset(shard: ShardProgress, offset = shard.appliedOffset): number {
  return shard.lostLogs * OFFSETS_PER_LOG + offset;
}

/** All of a round's shards in order, or none if no record of it has been applied yet. */
export const readShards = joinedSelect<ShardProgress>("roundKey", (keys) => [
  `${SELECT_SHARDS} WHERE round_key IN (?) ORDER BY round_key, shard`,
  [keys],
]);
