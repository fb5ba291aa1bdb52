// A round in memory: a live one follows its feed, and a settled one never changes.
import { markerOffset, readListed, readShards } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import {
  cohortOfStanding,
  compareBytes,
  pagesOf,
  sortKey,
  type StandingTable,
} from "@laurel/shared/ranking";
import {
  entryChange,
  entryOfChange,
  roundFeed,
  ShardReader,
  type EntryChange,
} from "@laurel/shared/rank-store";
import { IndexReader } from "../read/index-reader.ts";
import type { RoundReader } from "../read/reader.ts";
import type { Stores } from "../stores.ts";
import { Dropped, type Copy } from "./copies.ts";
import { EntryIndex } from "./entry-index.ts";
import { Follower, type Page, type Progress } from "./follower.ts";

/** Requests wait while a page is put in order, which takes about 10 ms. */
export const PAGE_PLAYERS = 2000;

abstract class RoundCopy {
  protected readonly index: EntryIndex;
  readonly reader: RoundReader;

  constructor(protected readonly round: RoundDefinition) {
    this.index = new EntryIndex(round.rules);
    this.reader = new IndexReader(this.index, round, (userId) => this.index.attributesOf(userId));
  }

  get bytes(): number {
    return this.index.bytes;
  }
}

export class LiveCopy extends RoundCopy implements Copy {
  readonly kind = "live";
  readonly follower: Follower<EntryChange>;
  private readonly shards: ShardReader;

  constructor(
    private readonly stores: Pick<Stores, "ledger" | "ranks">,
    round: RoundDefinition,
  ) {
    super(round);
    this.shards = new ShardReader(stores.ranks, round);
    this.follower = new Follower({
      feed: roundFeed(stores.ranks, round.key),
      progress: () => this.progress(),
      readPage: (shard, after) => this.readPage(shard, after),
      apply: (change) => this.index.set(change[0], entryOfChange(change)),
    });
  }

  load(signal: AbortSignal): AsyncIterable<void> {
    return this.follower.load(signal);
  }

  check(): Promise<void> {
    return this.follower.check();
  }

  private async progress(): Promise<Progress> {
    const markers = await this.shards.markers();
    if (markers.some(({ state }) => state !== "whole")) {
      throw new Dropped("gap", "the round is not whole in the ranking store");
    }
    return {
      offsets: markers.map(({ offset }) => offset),
      edition: markers.map(({ refill }) => refill).join(),
    };
  }

  /** In one transaction, so that both answers are of the same MySQL. */
  private readPage(shard: number, after: string): Promise<Page<EntryChange>> {
    const { key } = this.round;

    return this.stores.ledger.transaction(async (sql) => {
      const progress = (await readShards(sql, key))[shard];
      if (!progress || progress.frozen) throw new Dropped("failure", "its scores have left MySQL");

      const { entries, next } = await readListed(sql, key, shard, after, PAGE_PLAYERS);
      const changes = entries.map((entry) => entryChange(entry.userId, entry));
      // A page may end at a player who holds no rank, and the next goes on from its last change.
      if (next !== undefined && next !== entries.at(-1)?.userId)
        changes.push(entryChange(next, null));
      return { offset: markerOffset(progress), changes };
    });
  }
}

export class SettledCopy extends RoundCopy implements Copy {
  readonly kind = "settled";

  constructor(
    round: RoundDefinition,
    private readonly standings: StandingTable,
    private readonly total: number,
  ) {
    super(round);
  }

  async *load(): AsyncGenerator<void> {
    const { rules } = this.round;
    let lastKey = "";

    for await (const page of pagesOf(this.standings, this.total, PAGE_PLAYERS)) {
      for (const standing of page) {
        const key = sortKey(rules, standing);
        // A pseudonym keeps the erased player's place in an exact tie, which its own key cannot.
        if (compareBytes(lastKey, key) > 0) throw new Dropped("unfit", "a pseudonym is in a tie");
        lastKey = key;

        const cohort = rules.league ? cohortOfStanding(rules, standing) : null;
        this.index.set(standing.userId, Object.assign(standing, { cohort }));
      }
      yield;
    }
  }
}
