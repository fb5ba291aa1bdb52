// A feed passes changes from settlement to the readers that hold a copy in memory. Its keys:
//
//   feed:1:NAME:wanted       set while a reader follows it; without it nothing is written
//   feed:1:NAME:PART:OFFSET  a link: the changes to one part, such as a shard, from that offset on
import type { Grouped, Result } from "../ranking/index.ts";
import type { RankStore } from "./rank-store.ts";

/** How long a key may name a player who has been erased. An erasure waits for this. */
export const ERASED_TTL_SECONDS = 3;

/** What a player now has. */
export type Change = [userId: string, ...unknown[]];

export interface Link<C extends Change> {
  to: number;
  changes: C[];
}

export class Feed<C extends Change> {
  private readonly base: string;

  constructor(
    private readonly store: RankStore,
    name: string,
  ) {
    this.base = `${store.prefix}:feed:1:${name}`;
  }

  /** Those of the feeds that somebody follows. */
  static async wanted<F extends Feed<Change>>(feeds: F[]): Promise<F[]> {
    const marks = await feeds[0]?.store.getAll(feeds.map(({ base }) => `${base}:wanted`));
    return feeds.filter((_, index) => marks![index] !== null);
  }

  /** Lasts for a few seconds. */
  want(): Promise<void> {
    return this.set("wanted", "");
  }

  publish(part: number, from: number, link: Link<C>): Promise<void> {
    return this.set(`${part}:${from}`, JSON.stringify(link));
  }

  /** For each part, the JSON of the link that starts at its offset, if there is one. */
  linksFrom(offsets: number[]): Promise<(string | null)[]> {
    return this.store.getAll(offsets.map((from, part) => `${this.base}:${part}:${from}`));
  }

  private async set(key: string, value: string): Promise<void> {
    await this.store.use((redis) =>
      redis.set(`${this.base}:${key}`, value, "EX", ERASED_TTL_SECONDS),
    );
  }
}

/** With only the id, it takes the player off the board. */
export type EntryChange =
  | [userId: string]
  | [
      userId: string,
      score: number,
      subscore: number,
      finishedAt: number,
      attributes: string | null,
      cohort: number | null,
    ];

/** Its parts are the round's shards, and its offsets those of their markers. */
export function roundFeed(store: RankStore, roundKey: string): Feed<EntryChange> {
  return new Feed(store, roundKey);
}

export function entryChange(userId: string, entry: (Result & Grouped) | null): EntryChange {
  if (!entry) return [userId];

  const { score, subscore, finishedAt, attributes, cohort = null } = entry;
  return [userId, score, subscore, finishedAt, attributes, cohort];
}

export function entryOfChange(change: EntryChange): (Result & Grouped) | null {
  if (change.length === 1) return null;

  const [, score, subscore, finishedAt, attributes, cohort] = change;
  return { score, subscore, finishedAt, attributes, cohort };
}
