// Reading the records that changed a round after it was sealed, which settlement notes.
import type { Sql } from "./ledger.ts";

export interface Cause {
  kind: "void" | "ban" | "unban" | "source" | "late_scores" | "erasure";
  /** A void's id, or the key of a source round. */
  id: string | null;
  /** What was folded of that source round. */
  version: number | null;
  /** These two are a ban's, until its player is erased. */
  userId: string | null;
  reason: string | null;
}

export type LoggedCause = Cause & { shard: number; offset: number };

export function readCauses(sql: Sql, roundKey: string, shard?: number): Promise<LoggedCause[]> {
  return sql.rows(
    `SELECT shard, kafka_offset AS \`offset\`, kind, cause_id AS id, version, user_id AS userId, reason
     FROM round_cause WHERE round_key = ? ${shard === undefined ? "" : "AND shard = ?"}
     ORDER BY shard, kafka_offset`,
    [roundKey, shard],
  );
}
