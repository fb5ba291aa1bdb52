import {
  scoreKey,
  type Group,
  type GroupSize,
  type Places,
  type RankedEntry,
} from "@laurel/shared/ranking";
import type { StoredRules } from "@laurel/shared/rank-store";
import { RankedRound, type RankIndex } from "./ranked-round.ts";
import type { EntryPage, FoundEntry, PageStart, RoundReader } from "./reader.ts";

/** Reads a round from an index of its sort keys: the ranking store's, or one in memory. */
export class IndexReader implements RoundReader {
  private readonly ranked: RankedRound;

  constructor(
    private readonly index: RankIndex,
    private readonly round: StoredRules,
    readonly attributesOf: RoundReader["attributesOf"],
    group?: Group,
  ) {
    this.ranked = new RankedRound(index, round, group);
  }

  page(start: PageStart, limit: number): Promise<EntryPage> {
    if ("score" in start)
      return this.ranked.pageFrom(scoreKey(this.round.rules, start.score), limit);
    if ("fromKey" in start) return this.ranked.pageFrom(start.fromKey, limit);
    // Nothing sorts between a key and that key with a zero byte added.
    if ("afterKey" in start) return this.ranked.pageFrom(`${start.afterKey}\0`, limit);
    return this.ranked.pageAt(start.offset, limit);
  }

  around(userId: string, radius: number): Promise<EntryPage> {
    return this.ranked.around(userId, radius);
  }

  find(userIds: string[]): Promise<EntryPage<FoundEntry>> {
    return this.ranked.find(userIds);
  }

  within(group: Group): RoundReader {
    return new IndexReader(this.index, this.round, this.attributesOf, group);
  }

  placesOf(entries: RankedEntry[], groupings: string[]): Promise<Places[]> {
    return this.ranked.placesOf(entries, groupings);
  }

  groupNameOf(userId: string, grouping: string): Promise<string | null> {
    return this.ranked.groupNameOf(userId, grouping);
  }

  groupSizes(grouping: string): Promise<GroupSize[]> {
    return this.index.groupSizes(grouping);
  }
}
