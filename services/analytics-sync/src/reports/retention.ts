import type { Cohort } from "@laurel/shared/contracts";
import { groupBy } from "@laurel/shared/runtime";
import { formatDay } from "../standings/day.ts";
import { BOARD_ROUNDS, OF_SOME_PLAYERS, ROUNDS, type Scope, type Slice } from "./scope.ts";

const GAPS = [1, 7, 30] as const;
type Counts = Record<"first" | "players" | `day_${(typeof GAPS)[number]}`, number>;

const DAYS_IN_A_MASK = 64;

/** Who is new can be told only from the rounds before the report's, too. */
const ROUNDS_SO_FAR = `${BOARD_ROUNDS} AND day <= {lastDay:Int32}`;
const IS_REPORTED = `copy_id IN (SELECT copy_id FROM (${ROUNDS}))`;

// A shift may not be negative, even in a row that is left out.
const bitOf = (day: string): string => `greatest(${day} - {firstDay:Int32}, 0)`;

/** Two ways to gather the reported days on which a player played, and to ask about one of them. */
const AS_MASK = {
  days: `groupBitOrIf(bitShiftLeft(toUInt64(1), ${bitOf("day")}), ${IS_REPORTED})`,
  has: (day: string) => `bitAnd(bitShiftRight(days, ${bitOf(day)}), 1) = 1`,
};
const AS_SET = {
  days: `groupUniqArrayIf(day, ${IS_REPORTED})`,
  has: (day: string) => `has(days, ${day})`,
};

export async function retention(scope: Scope, slice: Slice): Promise<Cohort[]> {
  const reported = await scope.rows<{ day: number }>(`SELECT DISTINCT day FROM (${ROUNDS})`);
  const daysWithRounds = new Set(reported.map(({ day }) => day));
  const cohorts = [...groupBy(await countReturns(scope), (row) => row.first)];

  return cohorts
    .sort(([a], [b]) => a - b)
    .slice(slice.offset, slice.offset + slice.limit)
    .map(([first, parts]) => {
      const sum = (name: keyof Counts): number => parts.reduce((n, part) => n + part[name], 0);
      const backAfter = (gap: (typeof GAPS)[number]): number | null =>
        daysWithRounds.has(first + gap) ? sum(`day_${gap}`) : null;

      const returns = { day_1: backAfter(1), day_7: backAfter(7), day_30: backAfter(30) };
      return { cohort: formatDay(first), players: sum("players"), ...returns };
    });
}

/** A row for each first day in each range of players. */
async function countReturns(scope: Scope): Promise<Counts[]> {
  const extent = await scope.extent();
  const { days, has } = extent.lastDay - extent.firstDay < DAYS_IN_A_MASK ? AS_MASK : AS_SET;
  const returns = GAPS.map((gap) => `countIf(${has(`first + ${gap}`)}) AS day_${gap}`);
  const [soFar] = await scope.rows<{ results: number }>(
    `SELECT sum(total) AS results FROM (${ROUNDS_SO_FAR})`,
    extent,
  );

  return scope.rowsByPlayers<Counts>(
    `SELECT first, count() AS players, ${returns.join(", ")}
     FROM (
       SELECT min(day) AS first, ${days} AS days FROM standing_rows
       WHERE ${OF_SOME_PLAYERS} AND day <= {lastDay:Int32}
         AND copy_id IN (SELECT copy_id FROM (${ROUNDS_SO_FAR}))
       GROUP BY user_hash)
     WHERE first >= {firstDay:Int32} AND ${has("first")}
     GROUP BY first`,
    { ...extent, ...soFar },
  );
}
