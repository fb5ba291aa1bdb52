import fc from "fast-check";
import { expect, test } from "vitest";
import { readPage, readWhole, toCsv } from "./pages.ts";

const numbers = (count: number) => Array.from({ length: count }, (_, n) => n);
const reportOf =
  (count: number) =>
  async ({ offset, limit }) =>
    numbers(count).slice(offset, offset + limit);

test("pages give every row once, and the last is not empty", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(30), fc.integer({ min: 1, max: 10 }), async (count, limit) => {
      const pages = [];
      for (let cursor; cursor !== null; cursor = pages.at(-1).next_cursor) {
        pages.push(await readPage(reportOf(count), { cursor, limit }));
      }

      expect(pages.flatMap(({ items }) => items)).toEqual(numbers(count));
      expect(pages).toHaveLength(Math.max(Math.ceil(count / limit), 1));
    }),
  );
});

test("a file is whole or refused", async () => {
  expect((await readWhole(reportOf(50_000), { limit: 1 })).items).toHaveLength(50_000);
  await expect(readWhole(reportOf(50_001), { limit: 1 })).rejects.toThrow("over 50000 rows");
});

test("in CSV a player's text is no formula, and a negative number stays a number", () => {
  expect(toCsv(["value", "mean"], [{ value: "=1+1", mean: -2 }])).toBe("value,mean\n'=1+1,-2\n");
});
