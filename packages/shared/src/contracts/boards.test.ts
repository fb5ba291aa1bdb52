import { expect, test } from "vitest";
import { boardRequest, withBoardDefaults } from "./boards.ts";
import { parseInput } from "./problems.ts";

const settingsFrom = (body: unknown) => withBoardDefaults("arena", parseInput(boardRequest, body));

test("a body parses to the fields given, without the read-only ones", () => {
  const body = { board_id: "other", created_at: "then", warnings: [], title: null, shards: 2 };

  expect(parseInput(boardRequest, body)).toStrictEqual({ title: null, shards: 2 });
});

test("null means the default, in every field", () => {
  const defaults = settingsFrom({});
  const nulls = Object.fromEntries(Object.keys(defaults).map((name) => [name, null]));

  expect(settingsFrom(nulls)).toEqual(defaults);
  expect(settingsFrom(defaults)).toEqual(defaults);
});

test("a dense board has one shard unless it asks for more, which is refused", () => {
  expect(settingsFrom({ ties: "dense" }).shards).toBe(1);
  expect(() => settingsFrom({ ties: "dense", shards: 2 })).toThrow(/^shards: must be 1/);
});

const tiers = (...limits: object[]) => ({
  rewards: limits.map((limit, index) => ({ tier: `tier-${index}`, ...limit })),
});

test.each([
  [{ titel: "x" }, /^titel: is not a known field/],
  [{ schedule: {} }, /^schedule: must have either/],
  [{ schedule: { every_seconds: 60, cron: "* * * * *" } }, /^schedule: must have either/],
  [{ schedule: { every_seconds: 70 } }, /must divide a day/],
  [{ score_range: { min: 2, max: 1 } }, /^score_range: min must not exceed max/],
  [{ source: { board_id: "a", aggregate: "points" } }, /^source.points/],
  [{ source: { board_id: "a", aggregate: "sum", points: [1] } }, /^source.points/],
  [{ hot_days: "never" }, /^hot_days: must be a whole number/],
  [tiers({}), /^rewards.0: must have either/],
  [tiers({ top: 1, top_percent: 1 }), /^rewards.0: must have either/],
  [tiers({ top_percent: 0 }), /^rewards.0.top_percent/],
  [tiers({ top: 1, prize: { items: [2 ** 56] } }), /^rewards.0.prize: holds a number too large/],
  [tiers({ top: 1, score: 1 }), /^rewards.0: must have either/],
  [tiers({ top: 1, prize: "é".repeat(128) }), /^rewards.0.prize: must take at most 256 bytes/],
  [{ source: { board_id: "a", aggregate: "best", best_of: 2 } }, /^source.best_of: needs/],
  [{ source: { board_id: "a", aggregate: "sum", best_of: 101 } }, /^source.best_of/],
  [{ source: { board_id: "a", aggregate: "sum", min_rounds: 0 } }, /^source.min_rounds/],
])("%j is refused", (body, cause) => {
  expect(() => settingsFrom(body)).toThrow(cause);
});

test("tiers by rank and by percent can be mixed", () => {
  const body = tiers({ top: 3 }, { top_percent: 1 }, { top: 100 }, { top_percent: 100 });

  expect(settingsFrom(body).rewards).toEqual(body.rewards);
});
