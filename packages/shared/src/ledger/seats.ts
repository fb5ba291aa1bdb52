// Reading what round_score holds of a league's players, which settlement writes.
import type { RoundDefinition } from "../log/index.ts";
import { shardOf, type NextDivision, type Player } from "../ranking/index.ts";
import { groupBy } from "../runtime/index.ts";
import { literal, type Sql } from "./ledger.ts";

/** A player's cohort in a round, and where they are placed next. */
export type Seat = Pick<Player, "userId" | "cohort" | "next">;

export const SEAT_COLUMNS = ["cohort", "next_division", "missed", "assigned"];

export interface SeatRow {
  user_id: string;
  cohort?: number | null;
  next_division?: number | null;
  missed?: number | null;
  assigned?: NextDivision["assigned"];
}

/** It has no field for a column that is NULL, as on any board that is no league. */
export function seatOf({ user_id, cohort, next_division, missed, assigned }: SeatRow): Seat {
  const seat: Seat = { userId: user_id };
  if (cohort != null) seat.cohort = cohort;
  if (next_division != null) {
    seat.next = { division: next_division, missed: missed ?? 0, assigned: assigned ?? null };
  }
  return seat;
}

/** By user id, for those who have a row. */
export async function readSeats(
  sql: Sql,
  { key, rules }: RoundDefinition,
  userIds: string[],
): Promise<Map<string, Seat>> {
  if (userIds.length === 0) return new Map();

  const conditions = Array.from(
    groupBy(userIds, (userId) => shardOf(userId, rules.shards)),
    ([shard, ids]) => `(shard = ${shard} AND user_id IN (${ids.map((id) => literal(id)).join()}))`,
  );
  const rows = await sql.rows<SeatRow>(
    `SELECT user_id, ${SEAT_COLUMNS.join()} FROM round_score FORCE INDEX (PRIMARY)
     WHERE round_key = ${literal(key)} AND (${conditions.join(" OR ")})`,
  );
  return new Map(rows.map((row) => [row.user_id, seatOf(row)]));
}
