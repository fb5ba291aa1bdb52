// The reports' days, which are those of the board's time zone, written as 2026-05-17.
import type { Cohort, Participation } from "@laurel/client";
import { DateTime } from "luxon";

export type ReturnDay = 1 | 7 | 30;

export function daysAfter(day: string, days: number): string {
  return DateTime.fromISO(day, { zone: "UTC" }).plus({ days }).toISODate()!;
}

export function todayIn(zone: string): string {
  return DateTime.now().setZone(zone).toISODate()!;
}

export function midnightOf(day: string, zone: string): Date {
  return DateTime.fromISO(day, { zone }).toJSDate();
}

/** A day with no settled round has no counts. */
export type DayCounts = Pick<Participation, "period"> & Partial<Participation>;

/**
 * Takes days in order, and gives each day of the range once. A round that ended in the range may
 * have begun the day before, of which it is only a part.
 */
export function withEveryDay(
  items: Participation[],
  firstDay: string | undefined,
  today: string,
): DayCounts[] {
  const known = new Map(items.map((item) => [item.period, item]));
  const lastDay = [items.at(-1)?.period ?? "", firstDay ? daysAfter(today, -1) : ""].sort()[1]!;
  const all: DayCounts[] = [];

  for (let day = firstDay ?? items[0]?.period; day && day <= lastDay; day = daysAfter(day, 1)) {
    all.push(known.get(day) ?? { period: day });
  }
  return all;
}

/** The percentage of a cohort that came back. It is not known until that day is over. */
export function returnRate(cohort: Cohort, day: ReturnDay, today: string): number | null {
  const returned = cohort[`day_${day}`];
  if (returned === null || daysAfter(cohort.cohort, day) >= today) return null;

  return Math.round((1000 * returned) / cohort.players) / 10;
}
