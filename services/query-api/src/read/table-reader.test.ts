import fc from "fast-check";
import { expect, test } from "vitest";
import { archivedTable } from "./archived-reader.ts";
import { TableReader } from "./table-reader.ts";

function tableOf(scores: number[]) {
  const standings = scores.map((score, i) => ({ position: i + 1, userId: `p${i}`, score }));
  return {
    standings,
    range: async (offset, limit) => standings.slice(offset, offset + limit),
    find: async (userIds) => standings.filter(({ userId }) => userIds.includes(userId)).reverse(),
  };
}

const descending = (count: number) => Array.from({ length: count }, (_, i) => count - i);
const readerOf = (table, total: number, order = "desc") => new TableReader(table, { order }, total);

test("a page from a score starts at the first entry that is no better", async () => {
  const order = fc.constantFrom("asc", "desc");

  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(9)), fc.nat(10), order, async (scores, score, order) => {
      const sign = order === "asc" ? 1 : -1;
      const table = tableOf(scores.toSorted((a, b) => sign * (a - b)));
      const { entries } = await readerOf(table, scores.length, order).page({ score }, 3);

      expect(entries).toEqual(
        table.standings.filter((s) => sign * (s.score - score) >= 0).slice(0, 3),
      );
    }),
  );
});

test("players who are asked for at once go to their own callers, in board order", async () => {
  const reader = readerOf(tableOf(descending(5)), 5);
  const pages = await Promise.all([reader.find(["p3", "nobody", "p1"]), reader.find(["p1", "p0"])]);

  expect(pages.map(({ entries }) => entries.map(({ position }) => position))).toEqual([
    [2, 4],
    [1, 2],
  ]);
});

test("standings that vanish under a read give a 503, not a short page", async () => {
  const page = readerOf(tableOf(descending(3)), 5).page({ offset: 0 }, 5);
  await expect(page).rejects.toMatchObject({ status: 503 });
});

test("an archived round's Top 100 is read without ClickHouse, and the rest is not", async () => {
  const table = archivedTable(tableOf(descending(100)), () => {
    throw new Error("ClickHouse is down");
  });
  const reader = readerOf(table, 150);

  expect((await reader.page({ offset: 90 }, 10)).entries).toHaveLength(10);
  await expect(reader.page({ offset: 90 }, 11)).rejects.toThrow("down");
});
