// Takes a void's scores out of one shard, while the shard goes on taking others.
import { APPLIED_SCORES, readShards, StillCatchingUp, waitToReach } from "@laurel/shared/ledger";
import {
  shardMessage,
  type RoundDefinition,
  type ShardRecordBody,
  type VoidDefinition,
} from "@laurel/shared/log";
import { mayHoldScoresOf, storedExtentOf } from "../shard/extent.ts";
import type { Stores } from "../stores.ts";
import { readShardVoids } from "../tables/shard-void-store.ts";
import type { Rework } from "./rework.ts";
import { ShardHistory } from "./shard-history.ts";
import { ShardLog } from "./shard-log.ts";
import type { VoidTally } from "./tally.ts";

/** Well within the smallest limit that Kafka may have on a record. */
const RESULT_BYTES = 500_000;

export class ShardVoiding {
  private readonly log: ShardLog;
  /** The offset of the last record that this has logged. */
  private loggedAt = -1;

  constructor(
    private readonly stores: Stores,
    private readonly request: VoidDefinition,
    private readonly round: RoundDefinition,
    private readonly shard: number,
  ) {
    this.log = new ShardLog(stores, round, shard);
  }

  /** Unless it is a dry run, the shard must have had the `void` record. It may have ended before. */
  async run(tally: VoidTally): Promise<void> {
    const progress = (await readShards(this.stores.ledger, this.round.key))[this.shard];
    if (!progress || !mayHoldScoresOf(storedExtentOf(progress), this.request.filter)) {
      return this.end(progress?.voidStep ?? 0);
    }

    const history = new ShardHistory(this.round.rules);
    try {
      await this.rework(history, tally);
    } finally {
      history.remove();
    }
  }

  /** Lets the round settle again. It fails if a record came first that the caller had not seen. */
  async end(step: number): Promise<void> {
    if (this.request.isDryRun || !(await this.isOpen())) return;

    await this.append({ type: "void-end", id: this.request.voidId, step });
    await this.waitUntilApplied();
    if (await this.isOpen()) throw new Overtaken();
  }

  private async rework(history: ShardHistory, tally: VoidTally): Promise<void> {
    const { voidId: id, filter, isDryRun } = this.request;

    for await (const records of this.log.readApplied()) await history.add(records);
    if (isDryRun) history.voids.push({ id, filter, offset: Infinity });
    const isOpen = history.state.voids.some((each) => each.id === id && each.isOpen);

    for await (const rework of history.reworks()) {
      await tally.add(this.round, this.shard, rework.takenBy(id));
      if (isOpen) await this.logResults(history, rework);
    }
    if (isOpen) await this.follow(history);
    await this.end(history.state.voidStep);
  }

  /**
   * Results replace what a player has, and so undo a score that slipped in just before them. Reading
   * the log back shows that, and the next results put it right.
   */
  private async logResults(history: ShardHistory, rework: Rework): Promise<void> {
    for (;;) {
      // Staying one record ahead of settlement keeps live scores from queueing behind a whole round.
      await this.follow(history);
      const changes = rework.nextResults(RESULT_BYTES);
      if (changes.length === 0) return;

      const previous = this.loggedAt;
      const { voidStep: step } = history.state;
      await this.append({ type: "void-results", id: this.request.voidId, step, changes });
      await this.waitUntilApplied(previous);
    }
  }

  /** Another copy's records may have changed players whom this one has done with. */
  private async follow(history: ShardHistory): Promise<void> {
    for await (const records of this.log.readNew()) {
      const ofVoids = await history.add(records);
      if (ofVoids.some(({ offset }) => offset !== this.loggedAt)) throw new Overtaken();
    }
  }

  private async isOpen(): Promise<boolean> {
    const name = { roundKey: this.round.key, shard: this.shard };
    const voids = await readShardVoids(this.stores.ledger, name);
    const known = voids.find(({ id }) => id === this.request.voidId);
    if (!known) throw new StillCatchingUp("a shard lacks the void that was sent to it");

    return known.isOpen;
  }

  private async append(body: ShardRecordBody): Promise<void> {
    const [offset] = await this.stores.log.append([shardMessage(this.round, this.shard, body)]);
    this.loggedAt = offset!;
  }

  private waitUntilApplied(offset = this.loggedAt): Promise<void> {
    const { ledger, signal } = this.stores;
    return waitToReach(ledger, APPLIED_SCORES, new Map([[this.log.partition, offset + 1]]), signal);
  }
}

/** The shard changed in a way that calls for reading it again. */
export class Overtaken extends Error {}
