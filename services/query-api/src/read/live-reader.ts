import type { RoundDefinition } from "@laurel/shared/log";
import { scoreKey, shardOf } from "@laurel/shared/ranking";
import type { ShardReader } from "@laurel/shared/rank-store";
import { Coalescer } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";
import { RankedRound } from "./ranked-round.ts";
import type { EntryPage, FoundEntry, PageStart, RoundReader } from "./reader.ts";

/** Reads a round from the ranking store. Attributes are too large for it, and stay in MySQL. */
export class LiveReader implements RoundReader {
  private readonly ranked: RankedRound;
  private readonly attributes = new Coalescer((userIds: string[]) => this.readAttributes(userIds));
  readonly shards: ShardReader;

  constructor(
    private readonly stores: Stores,
    private readonly round: RoundDefinition,
  ) {
    this.ranked = new RankedRound(stores.ranks, round);
    this.shards = this.ranked.shards;
  }

  page(start: PageStart, limit: number): Promise<EntryPage> {
    if ("score" in start)
      return this.ranked.pageFrom(scoreKey(this.round.rules, start.score), limit);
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

  attributesOf(userId: string): Promise<string | null> {
    return this.attributes.ask(userId);
  }

  private async readAttributes(userIds: string[]): Promise<(string | null)[]> {
    const { key, rules } = this.round;
    const rows = await this.stores.ledger.rows<{ userId: string; attributes: string | null }>(
      `SELECT user_id AS userId, attributes FROM round_score FORCE INDEX (PRIMARY)
       WHERE round_key = ? AND (shard, user_id) IN (?)`,
      [key, userIds.map((userId) => [shardOf(userId, rules.shards), userId])],
    );
    const found = new Map(rows.map(({ userId, attributes }) => [userId, attributes]));
    return userIds.map((userId) => found.get(userId) ?? null);
  }
}
