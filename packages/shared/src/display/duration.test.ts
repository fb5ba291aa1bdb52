import { expect, test } from "vitest";
import { formatDuration } from "./duration.ts";

test.each([
  [0, 0, "0"],
  [59.99, 2, "59.99"],
  [83.45, 2, "1:23.45"],
  [60.5, 3, "1:00.500"],
  [59.996, 2, "1:00.00"],
  [3600, 0, "1:00:00"],
  [8975, 0, "2:29:35"],
  [360_061, 0, "100:01:01"],
  [-61.5, 1, "-1:01.5"],
])("%d s with %i decimals reads %s", (seconds, decimals, text) => {
  expect(formatDuration(seconds, decimals)).toBe(text);
});
