import fc from "fast-check";
import { expect, test } from "vitest";
import {
  changedRules,
  clashingRules,
  fieldOfPath,
  fieldsOf,
  NEW_BOARD,
  pointsFault,
  rulesOf,
  withSource,
} from "./board-fields.ts";

const orNull = (arbitrary) => fc.option(arbitrary, { freq: 2 });
const orForever = fc.oneof(fc.nat(), fc.constant("forever"));
const score = fc.integer().map((hundredths) => hundredths / 100);
const tier = fc.constantFrom("gold", "silver");

const postedRules = fc
  .record({
    title: fc.constantFrom("Arena", "<b>Weekly cup</b>"),
    visibility: fc.constantFrom("private", "public"),
    order: fc.constantFrom("asc", "desc"),
    decimals: fc.nat(6),
    subscore_order: orNull(fc.constantFrom("asc", "desc")),
    keep: fc.constantFrom("best", "latest", "sum"),
    ties: fc.constantFrom("earliest", "shared"),
    shards: fc.integer({ min: 1, max: 64 }),
    score_range: orNull(fc.oneof(fc.record({ min: score }), fc.record({ min: score, max: score }))),
    schedule: orNull(
      fc.constantFrom(
        { every_seconds: 60 },
        { cron: "0 6 * * *" },
        {
          cron: "@daily",
          starts_at: "2027-01-10T00:00:00.500Z",
          ends_at: "2027-01-24T00:00:00.000Z",
        },
      ),
    ),
    league: fc.constantFrom(
      null,
      { divisions: ["bronze"], cohort_size: 2, promote: 0, relegate: 0 },
      {
        divisions: ["Wood, old", "iron"],
        cohort_size: 30,
        promote: 7,
        relegate: 5,
        idle_rounds: 2,
      },
    ),
    review: orNull(fc.record({ seconds: orNull(fc.nat()) })),
    protected: fc.boolean(),
    segments: fc.subarray(["country", "a, b"]),
    public_attributes: fc.subarray(["ghost"]),
    timezone: fc.constantFrom("UTC", "Asia/Tokyo"),
    grace_seconds: fc.nat(),
    finish_window: fc.constantFrom("any", "round"),
    score_format: fc.constantFrom("number", "duration"),
    rewards: fc.array(
      fc.oneof(
        fc.record({ tier, top: fc.nat() }),
        fc.record({ tier, top: fc.nat(), segment: fc.constant("country") }),
        fc.record({ tier, top_percent: score }),
        fc.record({ tier, score, prize: fc.constantFrom(0, "", "5", { coins: [1] }) }),
      ),
    ),
    hot_days: orForever,
    rank_ttl_seconds: orForever,
  })
  .filter(({ league, rewards }) => !league || rewards.every(({ segment }) => !segment));

const fieldsFor = (rules) => fieldsOf({ board_id: "arena", source: null, ...rules });

test("a board's rules come through the form unchanged", () => {
  fc.assert(
    fc.property(postedRules, (rules) => {
      expect(rulesOf(fieldsFor(rules))).toEqual(rules);
    }),
  );
});

test("an edit sends just the rules that differ", () => {
  fc.assert(
    fc.property(postedRules, postedRules, (before, after) => {
      const patch = changedRules(fieldsFor(before), fieldsFor(after));

      expect({ ...before, ...patch }).toEqual(after);
      for (const [name, value] of Object.entries(patch)) expect(value).not.toEqual(before[name]);
    }),
  );
});

test("two edits clash only where they give one rule different values", () => {
  const mine = { ...NEW_BOARD, title: "Mine", timezone: "Asia/Tokyo", shards: "2" };
  const theirs = { ...NEW_BOARD, title: "Theirs", timezone: "Asia/Tokyo", grace_seconds: "5" };

  expect(clashingRules(NEW_BOARD, mine, theirs)).toEqual(["title"]);
});

test("a season's rules come through the form unchanged", () => {
  const source = {
    board_id: "race",
    aggregate: "points",
    points: [25, 12.5],
    best_of: 3,
    min_rounds: 2,
  };
  const [rules] = fc.sample(postedRules, 1);

  expect(rulesOf(fieldsFor({ ...rules, source, decimals: 1 }))).toMatchObject({
    source,
    decimals: 1,
  });
});

test("a new board takes no late play if it has a schedule, unless that is chosen", () => {
  const windowOf = (fields) => rulesOf({ ...NEW_BOARD, ...fields }).finish_window;

  expect([{}, { schedule: "none" }, { finish_window: "any" }].map(windowOf)).toEqual([
    "round",
    "any",
    "any",
  ]);
});

test("points with a comma that may mark decimals or thousands are refused", () => {
  expect(["1,000, 750, 500", "1,000,750", "1 000, 750"].filter(pointsFault)).toHaveLength(3);
  expect(pointsFault("25 18 12,5 10")).toMatch(/12\.5/);
  expect(["25,18,15", "25, 12.5 10"].map(pointsFault)).toEqual([null, null]);
});

test("a season is monthly, unless a schedule was chosen", () => {
  const season = { ...NEW_BOARD, ...withSource(NEW_BOARD, "race") };

  expect(rulesOf(season).schedule).toEqual({ cron: "0 0 1 * *" });
  expect({ ...season, ...withSource(season, "") }).toEqual(NEW_BOARD);
  expect(withSource({ ...NEW_BOARD, schedule: "none" }, "race")).toEqual({ source_board: "race" });
});

test.each([
  ["source.best_of", "best_of"],
  ["rewards.0.score", "rewards.0.limit"],
  ["schedule.every_seconds", "every_seconds"],
  ["score_range.min", "min_score"],
  ["source.points.3", "points"],
  ["rewards.1.top_percent", "rewards.1.limit"],
  ["rewards.1.tier", "rewards.1.tier"],
  ["segments.1", "segments"],
  ["timezone", "timezone"],
])("a refusal of %s is shown at the field %s", (path, field) => {
  expect(fieldOfPath(path)).toBe(field);
});
