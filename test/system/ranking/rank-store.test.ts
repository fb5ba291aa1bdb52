// The ranking store's scripts, straight on the server. Point LAUREL_REDIS_URL at another store, such
// as Lavik, to run them there.
import { redisSettings } from "@laurel/shared/config";
import { scoreKey, shardOf, sortKey, timeScaleFor } from "@laurel/shared/ranking";
import { NotWholeError, RankStore, shardKeys, ShardReader } from "@laurel/shared/rank-store";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { EntryIndex } from "../../../services/query-api/src/memory/entry-index.ts";
import { RankedRound } from "../../../services/query-api/src/read/ranked-round.ts";
import { RankWriter } from "../../../services/settlement/src/ranks/rank-writer.ts";
import { asStandings, modelStandings, system, uniqueId } from "../../support/index.ts";

const store = new RankStore(redisSettings(system.env));
const writers: RankWriter[] = [];

afterAll(async () => {
  await Promise.all(writers.map((writer) => writer.drop()));
  store.close();
});

async function newRound(more = {}) {
  const rules = {
    order: "desc",
    subscoreOrder: null,
    ties: "earliest",
    shards: 1,
    segments: [],
    ...more,
  };
  const round = { key: uniqueId("key"), rules, timeScale: timeScaleFor(0, 1000) };
  const shards = Array.from(
    { length: rules.shards },
    (_, shard) => new RankWriter(store, round, shard),
  );

  await Promise.all(shards.map((writer) => writer.create()));
  writers.push(...shards);
  const reader = new ShardReader(store, round);
  return { round, shards, reader, ranked: new RankedRound(reader, round) };
}

const entry = (score) => ({ score, subscore: 0, finishedAt: 0, attributes: null });
const listed = ({ entries }) => asStandings(entries.map((e) => ({ ...e, user_id: e.userId })));

const anyRules = fc
  .record({
    order: fc.constantFrom("asc", "desc"),
    subscoreOrder: fc.constantFrom(null, "asc", "desc"),
    ties: fc.constantFrom("earliest", "shared", "dense"),
    shards: fc.constantFrom(1, 2, 5, 16),
    segments: fc.constantFrom([], ["country"], ["platform", "country"]),
  })
  .map((rules) => (rules.ties === "dense" ? { ...rules, shards: 1 } : rules));

const anyAttributes = fc.option(
  fc
    .record(
      { country: fc.constantFrom("BR", "BR+", 12, "12", "", "🏅:%"), platform: fc.nat(40) },
      { requiredKeys: [] },
    )
    .map((attributes) => JSON.stringify(attributes)),
);

const MAX = Number.MAX_SAFE_INTEGER;
const anyScores = fc.constantFrom(
  [0],
  [-1, 0, 1, 2],
  [MAX, MAX - 1, MAX - 2, -MAX],
  [...Array(200).keys()],
);
const anyBatches = anyScores.chain((scores) => {
  const result = fc.record({
    score: fc.constantFrom(...scores),
    subscore: fc.nat(1),
    finishedAt: fc.constantFrom(0, 1, -9e12),
    attributes: anyAttributes,
  });
  const userId = fc
    .tuple(fc.constantFrom("a", "é", "ｚ", "😀"), fc.nat(80))
    .map((parts) => parts.join(""));
  return fc.array(fc.array(fc.tuple(userId, fc.option(result)), { maxLength: 200, size: "max" }), {
    maxLength: 4,
  });
});

test("every read across shards or from memory, of the board or of a segment, agrees with a plain sort", async () => {
  await fc.assert(
    fc.asyncProperty(anyRules, anyBatches, fc.nat(), async (rules, batches, pick) => {
      const { round, shards, reader } = await newRound(rules);
      const memory = new EntryIndex(rules);
      for (const [offset, batch] of batches.entries()) {
        const changesOf = (shard) =>
          new Map(batch.filter(([userId]) => shardOf(userId, rules.shards) === shard));
        await Promise.all(
          shards.map((writer, shard) => writer.apply(offset - 1, offset, changesOf(shard))),
        );
        for (const [userId, result] of batch) memory.set(userId, result);
      }

      const results = new Map(batches.flat());
      for (const index of [reader, memory]) await expectIndexOf(results, index, round, pick);

      const userIds = [...results.keys()];
      expect(await memory.players(userIds)).toEqual(await reader.players(userIds));
    }),
    { numRuns: 120 },
  );
});

async function expectIndexOf(results, index, round, pick) {
  const { rules } = round;
  await expectPlainSort(new RankedRound(index, round), rules, results, pick);
  if (rules.segments.length === 0) return;

  const countryOf = (result) => String(JSON.parse(result?.attributes ?? "{}").country ?? "");
  const names = ["BR", "BR+", "12", "🏅:%", "NO"];
  const name = names[pick % names.length];
  const members = [...results].map(([userId, r]) => [userId, countryOf(r) === name ? r : null]);
  const inSegment = new RankedRound(index, round, { grouping: "country", name });
  await expectPlainSort(inSegment, rules, new Map(members), pick);

  const countries = [...results.values()].map(countryOf);
  const sizes = names
    .map((name) => ({ name, total: countries.filter((other) => other === name).length }))
    .filter(({ total }) => total > 0);
  expect(new Set(await index.groupSizes("country"))).toEqual(new Set(sizes));
}

/** `results` has null for a player who must not be found. */
async function expectPlainSort(ranked, rules, results, pick) {
  const scores = [...results].flatMap(([user_id, r]) =>
    r ? { ...r, user_id, finished_at: new Date(r.finishedAt).toISOString() } : [],
  );
  const expected = modelStandings(scores, { ...rules, subscore_order: rules.subscoreOrder });
  const index = pick % (expected.length + 1);

  const found = await ranked.find([...results.keys()]);
  expect([found.total, listed(found)]).toEqual([expected.length, expected]);
  expect(listed(await ranked.pageAt(index, 7))).toEqual(expected.slice(index, index + 7));
  if (index === expected.length) return;

  const { user_id: userId, score } = expected[index];
  const key = sortKey(rules, { ...results.get(userId), userId });
  const first = expected.findIndex((other) => other.score === score);
  const start = Math.max(0, Math.min(index - 3, expected.length - 7));

  expect(listed(await ranked.pageFrom(`${key}\0`, 5))).toEqual(
    expected.slice(index + 1, index + 6),
  );
  expect(listed(await ranked.pageFrom(scoreKey(rules, score), 5))).toEqual(
    expected.slice(first, first + 5),
  );
  expect(listed(await ranked.around(userId, 3))).toEqual(expected.slice(start, start + 7));
}

describe("a shard that is not whole is never read", () => {
  test.each([0, 1, 2, 3, 4, 5, 6, 7, 8])("after losing its key number %i", async (lost) => {
    const { round, shards, ranked } = await newRound({ ties: "dense", segments: ["country"] });
    await shards[0].apply(-1, 0, [["a", { ...entry(1), attributes: '{"country":"BR"}' }]]);
    await store.use((redis) => redis.del(shardKeys(store.prefix, round, 0)[lost]));

    await expect(ranked.pageAt(0, 1)).rejects.toThrow(NotWholeError);
    expect(await shards[0].apply(0, 1, [["b", entry(2)]])).toBe(false);
  });

  test("after missing a batch, while a repeated batch does nothing", async () => {
    const { shards, ranked } = await newRound();
    await shards[0].apply(-1, 5, [["a", entry(2)]]);
    expect(await shards[0].apply(-1, 3, [["a", entry(1)]])).toBe(true);
    expect(listed(await ranked.pageAt(0, 9))).toEqual([{ rank: 1, user_id: "a", score: 2 }]);

    expect(await shards[0].apply(7, 9, [["b", entry(3)]])).toBe(false);
    await expect(ranked.pageAt(0, 1)).rejects.toThrow(NotWholeError);
  });

  test("during a refill, which takes live batches but no chunk older than them", async () => {
    const { shards, ranked } = await newRound();
    const overtaken = await shards[0].beginRefill(1);
    const refill = await shards[0].beginRefill(4);
    await refill.add(4, [["a", entry(1)]]);
    await shards[0].apply(4, 6, [["a", entry(9)]]);

    await expect(overtaken.finish(6)).rejects.toThrow("overtaken");
    await expect(ranked.pageAt(0, 1)).rejects.toThrow(NotWholeError);
    await refill.finish(6);
    expect(listed(await ranked.pageAt(0, 9))).toEqual([{ rank: 1, user_id: "a", score: 9 }]);

    const late = await shards[0].beginRefill(6);
    await shards[0].apply(6, 7, [["a", entry(10)]]);
    await expect(late.add(6, [["a", entry(9)]])).rejects.toThrow("overtaken");
  });
});
