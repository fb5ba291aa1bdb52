import { expect, test } from "vitest";
import { zoneFault, zoneOf, zonesMatching } from "./zones.ts";

test.each([
  [" New York", "America/New_York"],
  ["america/new york", "America/New_York"],
  ["utc", "UTC"],
  ["York", "York"],
  ["US/Eastern", "US/Eastern"],
])("%j is the zone %s", (typed, zone) => {
  expect(zoneOf(typed)).toBe(zone);
});

test("a search takes spaces for underscores", () => {
  expect(zonesMatching("new y")).toEqual(["America/New_York"]);
});

test("an abbreviation is refused, but for those of universal time", () => {
  const refused = ["BST", "est ", "UTC", "GMT", "Lima"].filter((text) => zoneFault(text));
  expect(refused).toEqual(["BST", "est "]);
});
