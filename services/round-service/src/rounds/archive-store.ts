// Finding settled rounds that are to leave MySQL.
import type { Sql } from "@laurel/shared/ledger";

const DAY_MS = 86_400_000;

export interface ArchiveScope {
  incarnation: string;
  settledBefore?: number;
  endedBefore?: number;
  roundKey?: string;
}

/** The boards whose oldest round in MySQL is past `hot_days`, at one index seek for each board. */
export function boardsPastHotDays(sql: Sql, now: number): Promise<ArchiveScope[]> {
  return sql.rows(
    `SELECT b.incarnation, ? - b.hot_days * ? AS settledBefore
     FROM (SELECT incarnation, MIN(first_settled_at) AS oldest FROM round_result
           WHERE archived = FALSE GROUP BY incarnation) r
     JOIN board b ON b.incarnation = r.incarnation
     WHERE b.live_id IS NOT NULL AND r.oldest + b.hot_days * ? < ?`,
    [now, DAY_MS, DAY_MS, now],
  );
}

/** The keys of settled rounds in the scope that are neither marked yet nor held for review. */
export async function unmarkedRounds(
  sql: Sql,
  { incarnation, settledBefore, endedBefore, roundKey }: ArchiveScope,
  limit: number,
): Promise<string[]> {
  const never = Number.MAX_SAFE_INTEGER;
  const rows = await sql.rows<{ roundKey: string }>(
    `SELECT r.round_key AS roundKey FROM round_result r
     STRAIGHT_JOIN game_round g ON g.round_key = r.round_key
     WHERE r.incarnation = ? AND r.archived = FALSE AND r.first_settled_at < ? AND r.ends_at < ?
       AND r.round_key = COALESCE(?, r.round_key) AND g.archived_at IS NULL
       AND NOT EXISTS (SELECT 1 FROM round_task t WHERE t.kind = 'review' AND t.round_key = r.round_key)
     LIMIT ?`,
    [incarnation, settledBefore ?? never, endedBefore ?? never, roundKey ?? null, limit],
  );
  return rows.map((row) => row.roundKey);
}
