import {
  compareResults,
  covers,
  groupPlacesOf,
  rankedScore,
  Ranker,
  rulesSchema,
} from "@laurel/shared/ranking";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ShardPlayers } from "../shard/shard-players.ts";
import { GroupLists } from "./group-lists.ts";

const rulesWith = (ties) =>
  rulesSchema.parse({
    ...{ order: "desc", decimals: 0, subscoreOrder: null, keep: "best", shards: 1, derived: false },
    ...{ ties, segments: ["country"] },
  });

const anyStep = fc.record({
  kind: fc.constantFrom(
    "score",
    "score",
    "score",
    "repeat",
    "replace",
    "remove",
    "hide",
    "restore",
  ),
  userId: fc.constantFrom(..."abcdefghij"),
  score: fc.nat(4),
  country: fc.constantFrom("BR", "NO", 12, "12", "", "a\nb", undefined),
});

/** Plays the steps on a shard and on a plain model. A repeat is an earlier score, sent again. */
function play(rules, steps) {
  const shard = new ShardPlayers(rules);
  const [model, hidden, sent] = [new Map(), new Set(), []];

  for (const [finishedAt, { kind, userId, score, country }] of steps.entries()) {
    const attributes = JSON.stringify({ country });
    const change = { kind, userId, score, subscore: 0, finishedAt, attributes, banStamp: 0 };
    if (kind === "score") sent.push({ ...change, version: 0, eventId: null });

    if (kind === "repeat" && sent.length > 0) shard.apply(sent[score % sent.length]);
    else if (kind !== "repeat") shard.apply(kind === "score" ? sent.at(-1) : change);

    const isBest = kind === "score" && score > (model.get(userId)?.score ?? -1);
    if (isBest || kind === "replace") model.set(userId, { userId, score, finishedAt, country });
    if (kind === "remove") model.delete(userId);
    if (kind === "hide") hidden.add(userId);
    if (kind === "restore") hidden.delete(userId);
  }

  const contenders = [...shard.byId.values()]
    .flatMap(({ player }) => (rankedScore(player) ? { ...player, ...player.counted } : []))
    .sort((a, b) => compareResults(rules, a, b));
  return { contenders, listed: [...model.values()].filter(({ userId }) => !hidden.has(userId)) };
}

function plainRanks(players, ties) {
  const sorted = players.toSorted((a, b) => b.score - a.score || a.finishedAt - b.finishedAt);
  return sorted.map(({ userId, score }, index) => {
    const better = sorted.filter((other) => other.score > score).map((other) => other.score);
    const ahead = { earliest: index, shared: better.length, dense: new Set(better).size }[ties];
    return [userId, index + 1, ahead + 1];
  });
}

function rowsOf(rules, standings) {
  const lists = new GroupLists(rules);
  return [...lists.add(standings), ...[...lists.finish()].flat()];
}

test("after any scores, moves, corrections and repeats, a segment is a plain sort of its players", () => {
  const anyTies = fc.constantFrom("earliest", "shared", "dense");

  fc.assert(
    fc.property(anyTies, fc.array(anyStep, { maxLength: 60, size: "max" }), (ties, steps) => {
      const rules = rulesWith(ties);
      const { contenders, listed } = play(rules, steps);
      const standings = new Ranker(rules).add(contenders);

      const stored = rowsOf(rules, standings).map(({ name, total, positions }) => {
        const members = positions.map((position) => {
          const standing = standings[position - 1];
          const place = groupPlacesOf(rules, standing).get("country");
          return [standing.userId, place.position, place.rank];
        });
        return { name, total, members };
      });
      const expected = ["12", "BR", "NO"].flatMap((name) => {
        const players = listed.filter(({ country }) => String(country) === name);
        const members = plainRanks(players, ties);
        return members.length > 0 ? { name, total: members.length, members } : [];
      });
      expect(stored).toEqual(expected);
    }),
    { numRuns: 400 },
  );
});

test.each([499, 500, 501, 1000, 1001])("a group of %i is listed whole, in order", (size) => {
  const rules = rulesWith("earliest");
  const contenders = Array.from({ length: size }, (_, index) => ({
    ...{ userId: `p${index}`, score: -index, subscore: 0, finishedAt: 0, tieIndex: null },
    attributes: '{"country":"BR"}',
  }));
  const rows = rowsOf(rules, new Ranker(rules).add(contenders)).sort((a, b) => a.chunk - b.chunk);

  expect(rows.map(({ chunk }) => chunk)).toEqual([...Array(Math.ceil(size / 500)).keys()]);
  expect(rows.flatMap(({ total }) => total ?? [])).toEqual([size]);
  expect(rows.flatMap(({ positions }) => positions)).toEqual(contenders.map((_, at) => at + 1));
});

test("a tier by rank hides no tier that is judged in other groups", () => {
  const inCountry = (goal) => ({ ...goal, segment: "country" });

  expect(covers({ top: 10 }, inCountry({ top: 1 }))).toBe(false);
  expect(covers(inCountry({ topPercent: 100 }), { top: 1 })).toBe(false);
  expect(covers(inCountry({ top: 10 }), inCountry({ top: 1 }))).toBe(true);
  expect(covers({ minScore: 5 }, inCountry({ minScore: 6 }))).toBe(true);
});

test("a season of best results puts a player in the segment of their latest, in any order", () => {
  const rules = { ...rulesWith("earliest"), derived: true };
  const results = [
    { eventId: "first", score: 9, finishedAt: 1, attributes: '{"country":"BR","ghost":1}' },
    { eventId: "second", score: 2, finishedAt: 2, attributes: '{"country":"NO","ghost":2}' },
  ].map((result) => ({ kind: "score", userId: "a", subscore: 0, version: 1, ...result }));

  for (const order of [results, results.toReversed()]) {
    const shard = new ShardPlayers(rules);
    for (const result of order) shard.apply({ ...result, banStamp: 0 });

    const { score, attributes } = shard.rowsOf("a").player.counted;
    expect([score, JSON.parse(attributes)]).toEqual([9, { country: "NO", ghost: 1 }]);
  }
});
