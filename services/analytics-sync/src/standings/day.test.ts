import { expect, test } from "vitest";
import { dayOf, formatDay } from "./day.ts";

test.each([
  ["2026-01-01T23:59:59.999Z", "UTC", "2026-01-01"],
  ["2026-01-01T18:15:00.000Z", "Asia/Kathmandu", "2026-01-02"],
  ["2026-01-01T04:30:00.000Z", "America/New_York", "2025-12-31"],
  ["2026-07-01T04:30:00.000Z", "America/New_York", "2026-07-01"],
  ["1969-12-31T23:59:59.999Z", "UTC", "1969-12-31"],
])("%s in %s is on %s", (time, timezone, day) => {
  expect(formatDay(dayOf(Date.parse(time), timezone))).toBe(day);
});
