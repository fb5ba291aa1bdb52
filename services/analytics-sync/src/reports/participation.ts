import type { ParticipationItem, ParticipationQuery } from "@laurel/shared/contracts";
import { formatDay } from "../standings/day.ts";
import { IN_SCOPE, OF_SOME_PLAYERS, ROUNDS, SLICE, type Scope, type Slice } from "./scope.ts";

const DIRECTIONS = { oldest: "ASC", newest: "DESC" };
type First = ParticipationQuery["first"];

/** A player has one result in a round, so its total is both counts. */
export function participationByRound(
  scope: Scope,
  slice: Slice,
  first: First,
): Promise<ParticipationItem[]> {
  return scope.rows(
    `SELECT round_id AS period, total AS players, total AS scores FROM (${ROUNDS})
     ORDER BY (ends_at, round_id) ${DIRECTIONS[first]} ${SLICE}`,
    slice,
  );
}

export async function participationByDay(
  scope: Scope,
  slice: Slice,
  first: First = "oldest",
): Promise<ParticipationItem[]> {
  const days = await scope.rows<{ day: number; scores: number }>(
    `SELECT day, sum(total) AS scores FROM (${ROUNDS}) GROUP BY day
     ORDER BY day ${DIRECTIONS[first]} ${SLICE}`,
    slice,
  );
  if (days.length === 0) return [];

  const ends = [days[0]!.day, days.at(-1)!.day];
  const counts = await scope.rowsByPlayers<{ day: number; players: number }>(
    `SELECT day, uniqExact(user_hash) AS players FROM standing_rows
     WHERE ${OF_SOME_PLAYERS} AND ${IN_SCOPE} GROUP BY day`,
    { ...(await scope.extent()), firstDay: Math.min(...ends), lastDay: Math.max(...ends) },
  );

  const players = new Map<number, number>();
  for (const count of counts) players.set(count.day, (players.get(count.day) ?? 0) + count.players);

  return days.map(({ day, scores }) => ({
    period: formatDay(day),
    players: players.get(day) ?? 0,
    scores,
  }));
}
