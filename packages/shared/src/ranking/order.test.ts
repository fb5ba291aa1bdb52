import fc from "fast-check";
import { expect, test } from "vitest";
import {
  compareBytes,
  compareResults,
  entryOfKey,
  tieKey,
  partitionOf,
  Ranker,
  roundKeyOf,
  scaleScore,
  scoreKey,
  seekFraction,
  seekValue,
  shardOf,
  sortKey,
  tierFinder,
  timeScaleFor,
  unscaleScore,
} from "./index.ts";

const rules = fc.record({
  order: fc.constantFrom("asc", "desc"),
  subscoreOrder: fc.constantFrom(null, "asc", "desc"),
  ties: fc.constantFrom("earliest", "shared", "dense"),
  segments: fc.constant([]),
});
const number = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.maxSafeInteger());
const userId = fc.string({
  unit: fc.constantFrom("a", "B", "é", "ｚ", "😀", "😁", " "),
  minLength: 1,
  maxLength: 3,
});
const entry = fc.record({
  userId,
  score: number,
  subscore: number,
  finishedAt: fc.oneof(fc.nat(2), fc.integer({ min: -62e12, max: 254e12 })),
});

const byBytes = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const signed = (order, a, b) => ({ asc: 1, desc: -1 })[order] * Math.sign(a - b) || 0;
const boardOrder = (rules) => (a, b) =>
  signed(rules.order, a.score, b.score) ||
  signed(rules.subscoreOrder, a.subscore, b.subscore) ||
  Math.sign(a.finishedAt - b.finishedAt) ||
  byBytes(a.userId, b.userId);

test("sort keys order as the board does, as bytes and in JavaScript, and read back whole", () => {
  fc.assert(
    fc.property(rules, entry, entry, (rules, a, b) => {
      const [first, second] = [sortKey(rules, a), sortKey(rules, b)];

      expect(byBytes(first, second)).toBe(boardOrder(rules)(a, b));
      expect(Math.sign(compareBytes(first, second))).toBe(boardOrder(rules)(a, b));
      expect(entryOfKey(rules, first)).toEqual({
        ...a,
        subscore: rules.subscoreOrder ? a.subscore : 0,
      });
    }),
    { numRuns: 3000 },
  );
});

test("seek values never decrease along whole keys and their starts", () => {
  const scale = timeScaleFor(0, 300_000);
  fc.assert(
    fc.property(rules, fc.array(entry), (rules, entries) => {
      const keys = entries.flatMap((e) => [
        scoreKey(rules, e.score),
        tieKey(rules, e),
        sortKey(rules, e),
      ]);
      const values = keys.sort(byBytes).map((key) => seekValue(rules, scale, key));

      const inGroup = values.map((value) => Number(`99999${seekFraction(value)}`));

      expect(values).toEqual(values.toSorted((a, b) => a - b));
      expect(inGroup).toEqual(inGroup.toSorted((a, b) => a - b));
      expect(inGroup.filter((score) => score <= 99_999 || score >= 100_000)).toEqual([]);
    }),
    { numRuns: 1000 },
  );
});

test("pseudonyms keep their places among equal results", () => {
  const tied = fc.record({
    userId,
    score: fc.nat(1),
    subscore: fc.constant(0),
    finishedAt: fc.nat(1),
    erased: fc.boolean(),
  });
  fc.assert(
    fc.property(
      rules,
      fc.uniqueArray(tied, { selector: (e) => e.userId }),
      fc.nat(10),
      (rules, entries, split) => {
        const sorted = entries.toSorted(boardOrder(rules));
        const stored = sorted.map((e, index) => {
          const tieIndex =
            index - sorted.findIndex((other) => compareResults(rules, other, e) === 0);
          return e.erased
            ? { ...e, userId: `erased ${index}`, tieIndex }
            : { ...e, tieIndex: null };
        });
        const asRead = stored.toSorted(
          (a, b) => compareResults(rules, a, b) || (a.tieIndex ?? 99) - (b.tieIndex ?? 99),
        );

        const ranker = new Ranker(rules);
        const standings = [
          ...ranker.add(asRead.slice(0, split)),
          ...ranker.add(asRead.slice(split)),
          ...ranker.finish(),
        ];
        expect(standings.map((s) => [s.position, s.userId])).toEqual(
          stored.map((s, index) => [index + 1, s.userId]),
        );
      },
    ),
    { numRuns: 500 },
  );
});

test("every score of 15 digits scales exactly, and one more decimal is refused", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: -999_999_999_999_999, max: 999_999_999_999_999 }),
      fc.nat(6),
      (digits, decimals) => {
        const value = Number(`${digits}e-${decimals}`);

        expect(scaleScore(value, decimals)).toBe(digits);
        expect(unscaleScore(digits, decimals)).toBe(value);
        expect(scaleScore(Number(`${digits % 1e9}5e-${decimals + 1}`), decimals)).toBeUndefined();
      },
    ),
    { numRuns: 3000 },
  );
  expect(scaleScore(2 ** 53, 0)).toBeUndefined();
  expect(scaleScore(1e13, 2)).toBeUndefined();
});

test("a percent tier takes that share of the players, rounded up", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 10_000 }),
      fc.integer({ min: 1, max: 2000 }),
      (hundredths, total) => {
        const tierOf = tierFinder({}, [{ tier: "gold", topPercent: hundredths / 100 }], total);
        const players = Math.ceil((hundredths * total) / 10_000);

        expect(tierOf({ rank: players, ahead: players - 1 })).toBe("gold");
        expect(tierOf({ rank: players + 1, ahead: players })).toBeNull();
      },
    ),
    { numRuns: 2000, examples: [[700, 100]] },
  );
});

test("the names that stored data depends on never change", () => {
  const key = roundKeyOf("0123456789abcdef", "202605170001");

  expect([key, partitionOf({ key, partitions: 64 }, 3), shardOf("42", 64), shardOf("é😀", 7)])
    .toMatchInlineSnapshot(`
    [
      "8gQIQ8fPm2GGRBeZ",
      3,
      8,
      0,
    ]
  `);
});
