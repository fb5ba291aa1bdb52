import { formatDuration } from "@laurel/shared/display";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBoardScore, parseScore } from "./score-text.ts";

test("a score within the board's limits reads as it was typed", () => {
  const scaled = fc.integer({ min: 1 - 10 ** 15, max: 10 ** 15 - 1 });

  fc.assert(
    fc.property(scaled, fc.nat(6), (units, decimals) => {
      const typed = (units / 10 ** decimals).toFixed(decimals);
      expect(parseScore(` ${typed} `, decimals)?.toFixed(decimals)).toBe(typed);
    }),
  );
});

test("a duration reads back as it is shown, on a board of durations alone", () => {
  fc.assert(
    fc.property(fc.integer(), fc.nat(3), (units, decimals) => {
      const seconds = units / 10 ** decimals;
      const shown = formatDuration(seconds, decimals);
      expect(parseBoardScore(shown, { decimals, score_format: "duration" })).toBe(seconds);
    }),
  );
  expect(parseBoardScore("1:60", { decimals: 0, score_format: "duration" })).toBeUndefined();
  expect(parseBoardScore("1:23", { decimals: 0, score_format: "number" })).toBeUndefined();
});

test.each([
  ["", 0],
  ["1,500", 3],
  ["1.5", 0],
  ["1.0000000000000001", 6],
  ["0x10", 0],
  ["9007199254740993", 0],
  ["10000000000000", 2],
])("%j with %i decimals is refused, not rounded", (text, decimals) => {
  expect(parseScore(text, decimals)).toBeUndefined();
});
