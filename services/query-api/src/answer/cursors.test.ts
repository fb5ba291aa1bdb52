import { sortKey } from "@laurel/shared/ranking";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cursorAfter, cursorIn, startOfCursor } from "./cursors.ts";

const rules = { order: "desc", subscoreOrder: "asc", ties: "earliest" };
const viewOf = (key: string, revision?: number) => ({
  round: { key, rules },
  result: revision ? { revision } : null,
});
const entry = { position: 3, score: 7, subscore: 0, finishedAt: 0, userId: "ana" };

test("a cursor leads to the place right after its page's last entry", () => {
  const anyEntry = fc.record({
    position: fc.integer({ min: 1, max: 1e9 }),
    score: fc.maxSafeInteger(),
    subscore: fc.maxSafeInteger(),
    finishedAt: fc.integer({ min: -1e13, max: 1e13 }),
    userId: fc.string({ unit: "grapheme", minLength: 1 }),
  });

  fc.assert(
    fc.property(anyEntry, (last) => {
      const cursor = cursorAfter(viewOf("r"), [entry, last], last.position + 1);
      expect(startOfCursor(viewOf("r"), cursor)).toEqual({
        offset: last.position,
        afterKey: sortKey(rules, last),
      });
    }),
  );
});

test("the last page and an empty one have no cursor", () => {
  expect(cursorAfter(viewOf("r"), [entry], 3)).toBeNull();
  expect(cursorAfter(viewOf("r"), [], 3)).toBeNull();
});

test.each([
  ["another round", viewOf("r", 1), viewOf("next", 1), 409],
  ["before the round settled", viewOf("r"), viewOf("r", 1), 409],
  ["an older revision", viewOf("r", 1), viewOf("r", 2), 409],
  ["a revision that this copy has yet to see", viewOf("r", 2), viewOf("r", 1), 503],
])("a cursor from %s is refused", (_, madeIn, usedIn, status) => {
  const cursor = cursorAfter(madeIn, [entry], 9);
  expect(() => startOfCursor(usedIn, cursor)).toThrow(expect.objectContaining({ status }));
});

test.each([
  ["other text", "page-2"],
  ["another route's cursor", cursorIn(viewOf("r"), [3, "ana"])],
  ["a position before the first", cursorIn(viewOf("r"), [-1, 0, 0, 0, "ana"])],
  ["a time that no sort key holds", cursorIn(viewOf("r"), [1, 0, 0, 9e15, "ana"])],
])("%s is bad input", (_, cursor) => {
  expect(() => startOfCursor(viewOf("r"), cursor)).toThrow(
    expect.objectContaining({ status: 400 }),
  );
});
