// Every write to a shard in the ranking store.
import {
  groupingsOf,
  resultKeyLength,
  seekFraction,
  seekValue,
  tieKeyLength,
  type Grouped,
  type Result,
} from "@laurel/shared/ranking";
import {
  playerValue,
  shardKeys,
  type RankStore,
  type StoredRules,
} from "@laurel/shared/rank-store";
import { APPLY, BEGIN_REFILL, CREATE, REFILL } from "./write-scripts.ts";

/** What each player's entry now is. Null takes them off the board. */
export type EntryChanges = Iterable<[userId: string, entry: (Result & Grouped) | null]>;

export class RefillOvertaken extends Error {}

/** Writes one shard of a round. */
export class RankWriter {
  private readonly keys: string[];

  constructor(
    private readonly store: RankStore,
    private readonly round: StoredRules,
    shard: number,
  ) {
    this.keys = shardKeys(store.prefix, round, shard);
  }

  /** Marks a shard that has had no record yet as whole and empty. */
  async create(): Promise<void> {
    await this.store.run(CREATE, this.keys, []);
  }

  /** Moves the shard from one offset to another. False if it was not there, and needs a refill. */
  async apply(from: number, to: number, changes: EntryChanges): Promise<boolean> {
    return (await this.store.run(APPLY, this.keys, this.withEntries([from, to], changes))) === 1;
  }

  /** Empties the shard and marks it incomplete. Live batches after `offset` go on being applied. */
  async beginRefill(offset: number): Promise<Refill> {
    const name = crypto.randomUUID();
    await this.store.run(BEGIN_REFILL, this.keys, [offset, name]);

    let chunk = 0;
    const add = async (asOf: number, changes: EntryChanges): Promise<void> => {
      const args = this.withEntries([`${name}:${chunk++}`, asOf], changes);
      if ((await this.store.run(REFILL, this.keys, args)) !== 1)
        throw new RefillOvertaken("the refill was overtaken");
    };
    return { add, finish: (asOf) => add(asOf, []) };
  }

  async drop(): Promise<void> {
    await this.store.use((redis) => redis.unlink(this.keys));
  }

  private withEntries(args: (string | number)[], changes: EntryChanges): (string | number)[] {
    const { rules, timeScale } = this.round;
    args.push(resultKeyLength(rules), tieKeyLength(rules));

    const [isDense, isGrouped] = [rules.ties === "dense", groupingsOf(rules).length > 0];

    for (const [userId, entry] of changes) {
      const value = entry ? playerValue(rules, entry) : "";
      const seek = entry ? seekValue(rules, timeScale, value) : 0;
      const tieSeek =
        entry && isDense ? seekValue(rules, timeScale, value.slice(0, tieKeyLength(rules))) : 0;

      args.push(userId, value, seek);
      if (isDense) args.push(tieSeek);
      if (isGrouped) args.push(seekFraction(seek));
      if (isGrouped && isDense) args.push(seekFraction(tieSeek));
    }
    return args;
  }
}

export interface Refill {
  /** Adds at least one entry, as it stood at the offset `asOf`. */
  add(asOf: number, changes: EntryChanges): Promise<void>;
  finish(asOf: number): Promise<void>;
}
