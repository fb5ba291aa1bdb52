import { formatDuration } from "@laurel/shared/display";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readDuration } from "./durations.ts";
import { markShownBy, readAttribute, readNumber } from "./numbers.ts";
import { Fault } from "./row.ts";
import { readTime } from "./times.ts";

const LOCALES = ["en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE"];
const formats = LOCALES.map((locale) => new Intl.NumberFormat(locale));

test("a number in any locale is read rightly or refused, and always read with its mark", () => {
  const thousandths = fc.oneof(
    fc.integer(),
    fc.integer({ min: -9999, max: 9999 }).map((n) => n * 1000),
  );

  fc.assert(
    fc.property(thousandths, fc.constantFrom(...formats), (scaled, format) => {
      const value = scaled / 1000;
      const text = format.format(value);
      const mark = format.format(0.5).includes(",") ? "," : ".";

      expect(readNumber(text, { mark })).toBe(value);
      expect([mark, undefined]).toContain(markShownBy(text));
      expect(readNumber(text, {})).toBeOneOf([value, expect.any(Fault)]);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ["1.2005E+03", 1200.5],
  ["１２", 12],
  ["(3.75)", -3.75],
  ["3.75-", -3.75],
  ["+7", 7],
  ["12.0", 12],
  ["0,125", 0.125],
  ["9007199254740991", Number.MAX_SAFE_INTEGER],
])("%s is %d", (text, value) => {
  expect(readNumber(text, {})).toBe(value);
});

test.each([
  ["1,234", /--decimal-mark/],
  ["1.000", /--decimal-mark/],
  ["9007199254740993", /too many digits/],
  ["0.10000000000000000001", /too many digits/],
  ["1e999", /too many digits/],
  ...["NaN", "0x10", "#DIV/0!", "1,2,3", "-", "12%", "1:23.4", "10²", "(-3)"].map((text) => [
    text,
    /not a number/,
  ]),
])("%s is refused", (text, cause) => {
  expect(readNumber(text, {}).message).toMatch(cause);
});

test("an attribute becomes a number only when nothing is lost", () => {
  const cells = ["12", "12.0", "-1.5", "TRUE", "007", "1.10", "1e5", "76561198000000001", "NaN"];

  expect(cells.map((cell) => readAttribute(cell, {}))).toEqual([
    12,
    12,
    -1.5,
    true,
    ...cells.slice(4),
  ]);
});

test.each([
  "2025-05-17T10:04:00Z",
  "2025-05-17 15:34:00+0530",
  "2025-05-17 05:04:00-05",
  "2025-05-17 10:04:00 UTC",
  "2025-05-17 12:04",
  "2025/5/17 12:04:00.000",
  "17.05.2025 12:04",
  "5/17/25, 12:04\u202fPM",
  "17-May-2025 12:04",
  "May 17, 2025 12:04 pm",
  "1747476240",
  "1747476240000",
])("%s is that minute", (text) => {
  expect(readTime(text, { zone: "Europe/Paris" })).toBe(Date.UTC(2025, 4, 17, 10, 4));
});

test.each([
  ["01/02/2025", /--date-order/],
  ["2025-02-30", /not a real date/],
  ["2025-03-30 02:30", /clocks change/],
  ["2025-10-26 02:30", /clocks change/],
  ["45794.5", /format the column as a date/],
  ["yesterday", /not a time/],
])("%s is refused", (text, cause) => {
  expect(readTime(text, { zone: "Europe/Paris" }).message).toMatch(cause);
});

test("any time that Laurel shows is read back exactly", () => {
  fc.assert(
    fc.property(fc.integer({ min: 60_000, max: 1e9 }), (ms) => {
      expect(readDuration(formatDuration(ms / 1000, 3), {})).toBe(ms / 1000);
    }),
  );
});

test.each([
  ["1:23,45", 83.45],
  ["1'23\"45", 83.45],
  ["1′23.45″", 83.45],
  ["1m 23.45s", 83.45],
  ["83.45s", 83.45],
  ["4h 12' 30\"", 15150],
  ["PT2H29M35S", 8975],
  ["0 days 00:01:23.450000", 83.45],
  ["1 day, 0:00:01", 86401],
  ...["1:60", "1:23:456", "3:1", "8.95m", "5'11\"", "10:04 AM", "1:23.45 PB"].map((text) => [
    text,
    undefined,
  ]),
])("the time %s is %s seconds", (text, seconds) => {
  expect(readDuration(text, { format: "m:ss" })).toBe(seconds);
});
