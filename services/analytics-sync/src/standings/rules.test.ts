import fc from "fast-check";
import { expect, test } from "vitest";
import { ROWS_PER_BATCH } from "../tables/standing-rows.ts";
import { batchesOf, canBeCopied, isStillGood, isWhole } from "./rules.ts";

const GOOD = { isComplete: true, digest: "published", hasPseudonyms: false };
const RENAMED = { isComplete: true, digest: "renamed", hasPseudonyms: true };

test("each round is in one batch, and only a round that is alone may pass the limit", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1.5 * ROWS_PER_BATCH)), (totals) => {
      const rounds = totals.map((total) => ({ result: { total } }));
      const batches = [...batchesOf(rounds)].map((batch) =>
        batch.map(({ result }) => result.total),
      );

      expect(batches.flat().sort()).toEqual(totals.toSorted());
      for (const batch of batches.filter(({ length }) => length !== 1)) {
        expect(batch.reduce((a, b) => a + b)).toBeLessThanOrEqual(ROWS_PER_BATCH);
      }
    }),
  );
  expect([...batchesOf(Array(200).fill({ result: { total: 100 } }))]).toHaveLength(1);
});

test("an archived round can be copied from MySQL only if its Top 100 is all of it", () => {
  expect(canBeCopied({ archived: false, total: 101 })).toBe(true);
  expect(canBeCopied({ archived: true, total: 100 })).toBe(true);
  expect(canBeCopied({ archived: true, total: 101 })).toBe(false);
});

test.each([
  ["as published", GOOD, {}, true],
  ["with MySQL's pseudonyms", RENAMED, { writtenDigest: "renamed" }, true],
  ["with other pseudonyms than MySQL's", RENAMED, { writtenDigest: "other" }, false],
  ["with a row missing or doubled", { ...GOOD, isComplete: false }, {}, false],
  ["of rows that MySQL has wrong", { ...GOOD, digest: "wrong" }, { writtenDigest: "wrong" }, false],
  ["that a newer revision cut short", GOOD, { writtenDigest: undefined }, false],
  ["made during an erasure", GOOD, { metErasure: true }, false],
])("a new copy %s is shown, or not", (_, contents, differences, isShown) => {
  const attempt = { publishedDigest: "published", writtenDigest: "published", metErasure: false };
  expect(isWhole(contents, { ...attempt, ...differences })).toBe(isShown);
});

test.each([
  ["as published", GOOD, false, true],
  ["with a row missing", { ...RENAMED, isComplete: false }, true, false],
  ["with another digest", { ...GOOD, digest: "wrong" }, true, false],
  ["with pseudonyms, while MySQL has the round", RENAMED, false, false],
  ["with pseudonyms, once the round is archived", RENAMED, true, true],
])("a copy on show %s is kept, or not", (_, contents, archived, isKept) => {
  expect(isStillGood(contents, { digest: "published", archived })).toBe(isKept);
});
