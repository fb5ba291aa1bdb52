import { groupBy } from "../runtime/lists.ts";
import type { Group, GroupSize } from "./groups.ts";
import type { RankedEntry } from "./ranks.ts";

/** One line of a settled round. */
export interface Standing extends RankedEntry {
  attributes: string | null;
  /** Read it with `groupPlacesOf`. Null in a round with no grouping. */
  groupPlaces: string | null;
}

/** One revision of a settled round, as MySQL or ClickHouse holds it. */
export interface StandingTable {
  /** Up to `limit` standings in board order, after skipping `offset`. */
  range(offset: number, limit: number): Promise<Standing[]>;
  /** The standings of those players who have one, in any order. */
  find(userIds: string[]): Promise<Standing[]>;
  /** The standings at these positions, in board order. */
  at(positions: number[]): Promise<Standing[]>;
  /** As `range`, over the members of a group. They keep their places on the whole board. */
  rangeIn(group: Group, offset: number, limit: number): Promise<Standing[]>;
  /** All the groups that have an entry, or those of them that are named, in any order. */
  groupSizes(grouping: string, names?: string[]): Promise<GroupSize[]>;
}

/** Some standings in board order: all of a table's, or a choice of them. */
export type StandingList = Pick<StandingTable, "range">;

/** Reads a whole table, a page at a time. It fails rather than end early. */
export async function* pagesOf(
  table: StandingList,
  total: number,
  pageSize = 5000,
): AsyncGenerator<Standing[]> {
  for (let offset = 0; offset < total; offset += pageSize) {
    const wanted = Math.min(pageSize, total - offset);
    const page = await table.range(offset, wanted);
    if (page.length !== wanted) throw new Error("the standings were replaced while being read");
    yield page;
  }
}

/** A player's result in one settled round. History is ordered by `endsAt`, then `roundKey`. */
export interface HistoryEntry {
  roundKey: string;
  boardId: string;
  roundId: string;
  endsAt: number;
  score: number;
  decimals: number;
  rank: number;
  total: number;
}

/** How many standings come before the first one that is not `isBefore`, by bisection. */
export async function countBefore(
  table: StandingList,
  total: number,
  isBefore: (standing: Standing) => boolean,
): Promise<number> {
  let [low, high] = [0, total];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [standing] = await table.range(middle, 1);
    if (!standing) throw new Error("the standings were replaced while being read");

    if (isBefore(standing)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The players at the positions where two runs of standings are not the very same. */
export function differingPlaces(expected: Standing[], actual: Standing[]): string[] {
  const byPosition = groupBy(actual, ({ position }) => position);
  const wrong = expected.filter((standing) => {
    const found = byPosition.get(standing.position);
    byPosition.delete(standing.position);
    return found?.length !== 1 || FIELDS.some((field) => found[0]![field] !== standing[field]);
  });
  return [...wrong, ...[...byPosition.values()].flat()].map(({ userId }) => userId);
}

const FIELDS = [
  "rank",
  "ahead",
  "userId",
  "score",
  "subscore",
  "finishedAt",
  "attributes",
  "groupPlaces",
] as const;
