// Every table in MySQL, and what becomes of its rows. Erasure, archiving, deleting and the Vitess
// schema follow this list, and a test holds it to the migrations.

/** The checks of `verify` that settlement makes of its own tables. */
export type CheckName =
  | "profiles"
  | "bans"
  | "assignments"
  | "voids"
  | "erasures"
  | "revisions"
  | "results"
  | "holders"
  | "scores"
  | "teams"
  | "standings";

export interface Table {
  /** The column that Vitess shards it by. With none, it is in the unsharded keyspace. */
  shardedBy?: "round_key" | "user_id";
  /**
   * How a player leaves it: their rows go with the shard's `erase` record or the round's
   * `holder-erased` record, they are renamed where they must stay, their id is blanked out by that
   * `erase` record, or it follows a record of its own.
   */
  erased?: "by shard" | "by round" | "renamed" | "blanked" | "by own record";
  /** With none, archiving leaves it alone. Standings are trimmed to the Top 100. */
  archived?: "emptied" | "trimmed";
  /** How a deleted round leaves it. A draft's rows also go when that draft is replaced. */
  deleted?: "by round" | "by draft" | "with standings" | "by its service";
  /** The check that covers it. With none, it holds only work in progress, or another service checks it. */
  verifiedBy?: CheckName | "its service";
}

const OF_ROUND = { shardedBy: "round_key", deleted: "by round" } as const;
const OF_PLAYERS = { ...OF_ROUND, erased: "by shard", archived: "emptied" } as const;
// These two lead to each other, so standing-store.ts renames and deletes them together.
const OF_STANDINGS = { erased: "renamed", archived: "trimmed", deleted: "with standings" } as const;

/** Rows are deleted in this order: readers lose the result first, and the frozen shards go last. */
export const TABLES: Record<string, Table> = {
  round_result: { ...OF_ROUND, verifiedBy: "standings" },
  round_score: { ...OF_PLAYERS, verifiedBy: "scores" },
  round_score_event: { ...OF_PLAYERS, verifiedBy: "scores" },
  round_unranked_player: { ...OF_PLAYERS, verifiedBy: "scores" },
  round_correction: { ...OF_ROUND, verifiedBy: "scores" },
  round_fold: { ...OF_ROUND, verifiedBy: "scores" },
  round_team_member: { ...OF_ROUND, erased: "renamed", verifiedBy: "teams" },
  round_live_change: { ...OF_ROUND, archived: "emptied" },
  round_live_fold: { ...OF_ROUND, archived: "emptied" },
  round_void: { ...OF_PLAYERS, erased: "blanked", verifiedBy: "scores" },
  round_cause: { ...OF_ROUND, erased: "blanked", verifiedBy: "scores" },
  round_reward_holder: { ...OF_PLAYERS, erased: "by round", verifiedBy: "holders" },
  round_lost_reward: {
    ...OF_ROUND,
    erased: "by round",
    deleted: "by draft",
    verifiedBy: "standings",
  },
  round_reward_position: { ...OF_ROUND, deleted: "by draft", verifiedBy: "standings" },
  round_group: { ...OF_ROUND, archived: "emptied", deleted: "by draft", verifiedBy: "standings" },
  round_standing: { ...OF_STANDINGS, shardedBy: "round_key", verifiedBy: "standings" },
  user_score_history: { ...OF_STANDINGS, shardedBy: "user_id", verifiedBy: "standings" },
  round_draft: { ...OF_ROUND, deleted: "by draft" },
  round_revision: { ...OF_ROUND, verifiedBy: "revisions" },
  stuck_round: { deleted: "by round" },
  round_shard: { ...OF_ROUND, verifiedBy: "scores" },

  profile: { shardedBy: "user_id", erased: "by own record", verifiedBy: "profiles" },
  ban: { erased: "by own record", verifiedBy: "bans" },
  league_assignment: { erased: "by own record", verifiedBy: "assignments" },
  board_void: { erased: "by own record", verifiedBy: "voids" },
  erasure: { erased: "by own record", verifiedBy: "erasures" },
  erasure_step: {},

  // Those that other services write, or that all of them share.
  game_round: { ...OF_ROUND, deleted: "by its service" },
  round_task: { ...OF_ROUND, deleted: "by its service" },
  warehouse_round: { ...OF_ROUND, deleted: "by its service" },
  warehouse_identity: {},
  board: {},
  webhook: {},
  webhook_delivery: {},
  api_key: {},
  audit_entry: { erased: "by own record", verifiedBy: "its service" },
  audit_player: { erased: "by own record", verifiedBy: "its service" },
  log_checkpoint: {},
  dead_letter: {},
  worker: {},
};

/** The names of the tables that have this value, in the list's order. */
export function tablesWhere<Key extends keyof Table>(key: Key, value: Table[Key]): string[] {
  return Object.keys(TABLES).filter((name) => TABLES[name]![key] === value);
}
