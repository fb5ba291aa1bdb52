import { expect, test } from "vitest";
import { midnightOf, returnRate, todayIn, withEveryDay } from "./days.ts";

const cohort = { cohort: "2026-05-01", players: 3, day_1: 2, day_7: 0, day_30: null };

test.each([
  [1, "2026-05-02", null],
  [1, "2026-05-03", 66.7],
  [7, "2026-05-08", null],
  [7, "2026-05-09", 0],
  [30, "2026-07-01", null],
])("day %i, seen on %s, has the rate %s", (day, today, rate) => {
  expect(returnRate(cohort, day, today)).toBe(rate);
});

test("today is written as a report's day", () => {
  expect(todayIn("Asia/Tokyo")).toMatch(/^\d{4}-\d\d-\d\d$/);
});

test.each([
  ["2026-05-17", "Asia/Tokyo", "2026-05-16T15:00:00.000Z"],
  // The clocks went forward on 8 March.
  ["2026-03-08", "America/New_York", "2026-03-08T05:00:00.000Z"],
  ["2026-03-09", "America/New_York", "2026-03-09T04:00:00.000Z"],
])("%s in %s began at %s", (day, zone, start) => {
  expect(midnightOf(day, zone).toISOString()).toBe(start);
});

test("a range has each of its days up to yesterday, and no part of the day before", () => {
  const played = ["2026-02-26", "2026-02-28"].map((period) => ({ period, players: 4 }));
  const days = (firstDay) => withEveryDay(played, firstDay, "2026-03-02");

  expect(days(undefined)).toEqual([played[0], { period: "2026-02-27" }, played[1]]);
  expect(days("2026-02-27")).toEqual([
    { period: "2026-02-27" },
    played[1],
    { period: "2026-03-01" },
  ]);
});
