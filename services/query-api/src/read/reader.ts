import type { Group, GroupSize, Places, RankedEntry } from "@laurel/shared/ranking";

export interface EntryPage<Entry extends RankedEntry = RankedEntry> {
  total: number;
  entries: Entry[];
}

export type PageStart =
  | { offset: number }
  /** Right after an entry of an earlier page, which had this sort key and position. */
  | { afterKey: string; offset: number }
  /** At the first entry that does not sort before this key, or this start of one. */
  | { fromKey: string }
  /** At the first entry that is no better than this scaled score. */
  | { score: number };

export type FoundEntry = RankedEntry & ({ attributes: string | null } | { hasAttributes: boolean });

/** The same reads on a live, settled or archived round. */
export interface RoundReader {
  page(start: PageStart, limit: number): Promise<EntryPage>;
  around(userId: string, radius: number): Promise<EntryPage>;
  /** In board order. Each id must be given once. */
  find(userIds: string[]): Promise<EntryPage<FoundEntry>>;
  /** For an entry that was found without them. */
  attributesOf(userId: string): Promise<string | null>;

  /** Its pages and `find` answer as if the round held only this group. The rest is unchanged. */
  within(group: Group): RoundReader;
  /** The places, in some of the round's groupings or on the whole board, of entries just read. */
  placesOf(entries: RankedEntry[], groupings: string[]): Promise<Places[]>;
  /** Null for a player who holds no rank, or is in none of the grouping's groups. */
  groupNameOf(userId: string, grouping: string): Promise<string | null>;
  /** Every group that has an entry, in any order. */
  groupSizes(grouping: string): Promise<GroupSize[]>;
}

const nothing = async (): Promise<EntryPage<never>> => ({ total: 0, entries: [] });

/** A round that has had no record yet. */
export const EMPTY_ROUND: RoundReader = {
  page: nothing,
  around: nothing,
  find: nothing,
  attributesOf: async () => null,
  within: () => EMPTY_ROUND,
  placesOf: async () => [],
  groupNameOf: async () => null,
  groupSizes: async () => [],
};
