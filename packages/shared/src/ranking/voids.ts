// Which scores a void takes back.
import { z } from "zod";
import type { PostedScore } from "./player.ts";

export const voidFilterSchema = z.object({
  /** It takes the scores with `from` ≤ `finishedAt` < `to`. */
  from: z.int(),
  to: z.int(),
  /** Attributes that a score must all have. */
  where: z.array(z.tuple([z.string(), z.union([z.string(), z.number(), z.boolean()])])),
  /** Null for everybody. It is empty once all whom it named have been erased. */
  userIds: z.array(z.string()).nullable(),
});
export type VoidFilter = z.output<typeof voidFilterSchema>;

export type VoidTest = (
  score: Pick<PostedScore, "userId" | "finishedAt" | "attributes">,
) => boolean;

/** Gives the test of whether any of these filters takes a score. */
export function voidTest(filters: VoidFilter[]): VoidTest {
  const tests = filters.map(testOfOne);
  const lastEnd = filters.reduce((end, { to }) => Math.max(end, to), -Infinity);

  // Nearly every score finishes after every void, however many a board has had.
  return (score) => score.finishedAt < lastEnd && tests.some((test) => test(score));
}

function testOfOne({ from, to, where, userIds }: VoidFilter): VoidTest {
  const players = userIds && new Set(userIds);

  return ({ userId, finishedAt, attributes }) =>
    finishedAt >= from &&
    finishedAt < to &&
    (players === null || players.has(userId)) &&
    (where.length === 0 || hasAll(attributes, where));
}

/** Values are compared as text, so 12 and "12" are one. */
function hasAll(attributes: string | null, where: VoidFilter["where"]): boolean {
  const own = JSON.parse(attributes ?? "{}") as Record<string, string | number | boolean>;
  return where.every(([name, value]) => Object.hasOwn(own, name) && `${own[name]}` === `${value}`);
}

export function filterWithout(filter: VoidFilter, userId: string): VoidFilter {
  if (!filter.userIds?.includes(userId)) return filter;
  return { ...filter, userIds: filter.userIds.filter((id) => id !== userId) };
}
