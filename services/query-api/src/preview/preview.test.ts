import {
  compareBytes,
  groupPlacesOf,
  Ranker,
  rulesSchema,
  sortKey,
  tierFinder,
} from "@laurel/shared/ranking";
import fc from "fast-check";
import { expect, test } from "vitest";
import { TableReader } from "../read/table-reader.ts";
import { preview } from "./preview.ts";

const PLAIN = { decimals: 0, keep: "best", shards: 1, derived: false, segments: ["country"] };

/** Settles the entries, as settlement would. */
function settle(rules, entries) {
  const ranker = new Ranker(rules);
  const sorted = entries.toSorted((a, b) => compareBytes(sortKey(rules, a), sortKey(rules, b)));
  const standings = ranker.add(sorted.map((entry) => ({ ...entry, tieIndex: null })));
  const membersOf = ({ grouping, name }) =>
    standings.filter((standing) => groupPlacesOf(rules, standing).get(grouping)?.name === name);

  const table = {
    reads: 0,
    range: async (offset, limit) => (
      (table.reads += limit),
      standings.slice(offset, offset + limit)
    ),
    find: async (userIds) => standings.filter(({ userId }) => userIds.includes(userId)),
    rangeIn: async (group, offset, limit) => membersOf(group).slice(offset, offset + limit),
    groupSizes: async (grouping, names) =>
      names.map((name) => ({ name, total: ranker.groups.totalOf({ grouping, name }) })),
  };

  function placesBy(tiers) {
    const tierOf = tierFinder(rules, tiers, standings.length);
    return new Map(
      standings.map((standing) => {
        const places = new Map(
          Array.from(groupPlacesOf(rules, standing), ([grouping, place]) => [
            grouping,
            { ...place, total: ranker.groups.totalOf({ grouping, name: place.name }) },
          ]),
        );
        const { userId, rank, score } = standing;
        return [userId, { rank, score, tier: tierOf({ ...standing, places }) }];
      }),
    );
  }
  return { table, reader: new TableReader(table, rules, standings.length), placesBy };
}

const rules = fc
  .record({
    order: fc.constantFrom("asc", "desc"),
    subscoreOrder: fc.constantFrom(null, "asc"),
    ties: fc.constantFrom("earliest", "shared", "dense"),
  })
  .map((chosen) => rulesSchema.parse({ ...PLAIN, ...chosen }));

const result = fc.record({
  score: fc.nat(12),
  subscore: fc.nat(1),
  finishedAt: fc.nat(2),
  attributes: fc.constantFrom(null, '{"country":"BR"}', '{"country":"SE"}'),
});

const tiers = fc.array(
  fc.tuple(
    fc.oneof(
      fc.record({ top: fc.integer({ min: 1, max: 50 }) }),
      fc.record({ topPercent: fc.integer({ min: 1, max: 100 }) }),
      fc.record({ score: fc.nat(12) }),
    ),
    fc.constantFrom({}, {}, { segment: "country" }),
  ),
  { maxLength: 3 },
);

const storedTiers = ({ order }, given) =>
  given.map(([{ score, ...goal }, within], index) => ({
    tier: `tier ${index}`,
    ...(score === undefined ? goal : { [order === "desc" ? "minScore" : "maxScore"]: score }),
    ...within,
  }));

test("a preview equals what the correction, or the other tiers, then do", async () => {
  const results = fc.oneof(fc.array(result), fc.array(result, { maxLength: 150, size: "max" }));
  const edits = fc.array(
    fc.tuple(fc.oneof(fc.nat(12), fc.nat(160)), fc.option(result, { freq: 3 })),
  );

  await fc.assert(
    fc.asyncProperty(
      rules,
      results,
      edits,
      tiers,
      fc.option(tiers, { freq: 2 }),
      async (rules, results, edits, own, other) => {
        const entries = results.map((each, index) => ({ ...each, userId: `p${index}` }));
        const named = new Map(
          edits.map(([index, each]) => [`p${index}`, each && { ...each, userId: `p${index}` }]),
        );
        const judged = { before: storedTiers(rules, own), after: storedTiers(rules, other ?? own) };

        const round = settle(rules, entries);
        const answer = await preview(rules, round.reader, named, judged);

        const others = entries.filter(({ userId }) => !named.has(userId));
        const before = round.placesBy(judged.before);
        const after = settle(rules, [...others, ...named.values()].filter(Boolean)).placesBy(
          judged.after,
        );
        const lineOf = (id) => ({
          user_id: id,
          before: before.get(id) ?? null,
          after: after.get(id) ?? null,
        });
        const changes = (line) => (line.before?.tier ?? null) !== (line.after?.tier ?? null);
        const expected = [
          ...[...named.keys()].map(lineOf),
          ...others.map(({ userId }) => lineOf(userId)).filter(changes),
        ];

        const byId = (a, b) => compareBytes(a.user_id, b.user_id);
        expect(answer.players.toSorted(byId)).toEqual(expected.toSorted(byId));
        expect(answer.tiers_changed).toBe(expected.filter(changes).length);
      },
    ),
    { numRuns: 300 },
  );
});

const LARGE = rulesSchema.parse({ ...PLAIN, order: "asc", subscoreOrder: null, ties: "earliest" });
const large = () =>
  settle(
    LARGE,
    Array.from({ length: 5000 }, (_, score) => ({
      userId: `p${score}`,
      score,
      subscore: 0,
      finishedAt: 0,
      attributes: null,
    })),
  );

test("a preview of one player reads only the edges of the tiers", async () => {
  const { reader, table } = large();
  const before = [
    { tier: "gold", top: 10 },
    { tier: "silver", topPercent: 50 },
  ];
  const answer = await preview(LARGE, reader, new Map([["p0", null]]), { before, after: before });

  expect(answer.players.map(({ user_id }) => user_id)).toEqual(["p0", "p10", "p2500"]);
  expect(table.reads).toBeLessThan(200);
});

test("it lists the best placed thousand whose tier changes, and counts them all", async () => {
  const after = [{ tier: "gold", top: 2500 }];
  const { players, tiers_changed } = await preview(LARGE, large().reader, new Map(), {
    before: [],
    after,
  });

  expect([players.length, players.at(-1).user_id, tiers_changed]).toEqual([1000, "p999", 2500]);
});
