import { readSeats, type Seat } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import {
  scoreKey,
  shardOf,
  type Group,
  type GroupSize,
  type Places,
  type RankedEntry,
} from "@laurel/shared/ranking";
import { ShardReader } from "@laurel/shared/rank-store";
import { Coalescer } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";
import { RankedRound } from "./ranked-round.ts";
import type { EntryPage, FoundEntry, PageStart, RoundReader } from "./reader.ts";

/** Reads a round from the ranking store. Attributes are too large for it, and stay in MySQL. */
export class LiveReader implements RoundReader {
  private readonly ranked: RankedRound;
  private readonly attributes: Coalescer<string, string | null>;
  private seats: Coalescer<string, Seat | undefined> | undefined;
  readonly shards: ShardReader;

  /** The reader of a group shares the calls of the whole round's. */
  constructor(
    private readonly stores: Stores,
    private readonly round: RoundDefinition,
    part?: { group: Group; of: LiveReader },
  ) {
    this.shards = part?.of.shards ?? new ShardReader(stores.ranks, round);
    this.attributes = part?.of.attributes ?? new Coalescer((ids) => this.readAttributes(ids));
    this.ranked = new RankedRound(this.shards, round, part?.group);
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

  attributesOf(userId: string): Promise<string | null> {
    return this.attributes.ask(userId);
  }

  /** From MySQL, which also knows a league's players who hold no rank. */
  seatOf(userId: string): Promise<Seat | undefined> {
    this.seats ??= new Coalescer(async (userIds) => {
      const found = await readSeats(this.stores.ledger, this.round, userIds);
      return userIds.map((id) => found.get(id));
    });
    return this.seats.ask(userId);
  }

  within(group: Group): RoundReader {
    return new LiveReader(this.stores, this.round, { group, of: this });
  }

  placesOf(entries: RankedEntry[], groupings: string[]): Promise<Places[]> {
    return this.ranked.placesOf(entries, groupings);
  }

  groupNameOf(userId: string, grouping: string): Promise<string | null> {
    return this.ranked.groupNameOf(userId, grouping);
  }

  groupSizes(grouping: string): Promise<GroupSize[]> {
    return this.shards.groupSizes(grouping);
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
