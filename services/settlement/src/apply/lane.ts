import {
  APPLIED_SCORES,
  LedgerConsumer,
  markerOffset,
  queueTasks,
  type Batch,
  type Sql,
} from "@laurel/shared/ledger";
import { shardRecordSchema, type ShardRecord } from "@laurel/shared/log";
import { pause } from "@laurel/shared/runtime";
import { scoresApplied, visibleSeconds } from "../metrics.ts";
import { feedReaders } from "../ranks/feed-readers.ts";
import { RankWriter } from "../ranks/rank-writer.ts";
import type { Stores } from "../stores.ts";
import { applyBatch, roundKeysOf, ShardsMissing } from "./apply-batch.ts";
import type { KnownRounds } from "./known-rounds.ts";
import type { ShardBatch } from "./shard-batch.ts";

/** A transaction has a fixed cost, so batches start no closer than this, and grow under load. */
const MIN_CYCLE_MS = { quiet: 30, busy: 120 };
const BUSY_RECORDS = 8;
const BATCH_BYTES = 512 * 1024;

/** Applies some partitions of the scores topic: to MySQL first, then to the ranking store. */
export class Lane {
  private readonly consumer: LedgerConsumer<ShardRecord>;
  private ranking: Promise<void> = Promise.resolve();
  /** The keys of rounds that the ranking store may be behind on, until a refill is asked for. */
  private readonly behind = new Set<string>();

  constructor(
    private readonly stores: Stores,
    private readonly rounds: KnownRounds,
  ) {
    this.consumer = new LedgerConsumer({
      ...stores,
      ...APPLIED_SCORES,
      schema: shardRecordSchema,
      limits: { maxBytes: BATCH_BYTES },
      weigh: (record) => (record.type === "scores" ? record.scores.length : 0),
    });
  }

  async applyNext(partitions: number[]): Promise<void> {
    await this.askForRefills();
    const batch = await this.consumer.next(partitions);
    if (!batch) return;

    const startedAt = performance.now();
    const shards = await this.store(batch);
    if (!shards) return;
    scoresApplied.inc(batch.moves.reduce((sum, move) => sum + move.consumed, 0));

    // The ranking store takes this batch while MySQL takes the next. A crash here leaves it behind
    // MySQL, which starts a refill.
    await this.ranking;
    this.ranking = this.rank(shards, batch.records[0]?.record.at);

    const cycleMs = MIN_CYCLE_MS[batch.records.length < BUSY_RECORDS ? "quiet" : "busy"];
    const restMs = cycleMs - (performance.now() - startedAt);
    if (restMs > 1 && !batch.hasMore) await pause(restMs, this.stores.signal);
  }

  /** Waits for the last batch to reach the ranking store. */
  drain(): Promise<void> {
    return this.ranking;
  }

  private async store(batch: Batch<ShardRecord>): Promise<ShardBatch[] | undefined> {
    const roundOf = await this.rounds.load(batch.records.map(({ record }) => record));

    let applied: ShardBatch[] = [];
    const apply = async (sql: Sql): Promise<ShardBatch[]> =>
      (applied = await applyBatch(sql, batch, roundOf));

    try {
      return (await this.consumer.commit(batch, apply))?.stored;
    } catch (error) {
      // It may have committed, and then it will not come again.
      for (const roundKey of roundKeysOf(applied)) this.behind.add(roundKey);

      if (!(error instanceof ShardsMissing)) throw error;
      this.rounds.forget();
    }
  }

  private async rank(shards: ShardBatch[], loggedAt: number | undefined): Promise<void> {
    const { ranks, logger } = this.stores;
    // First, so that a reader who finds the ranking store ahead of the feed knows of a gap.
    await feedReaders(ranks, shards).catch(() => {});

    const written = await Promise.all(
      shards.map(({ round, progress, fromOffset, entries }) => {
        // A shard that has left the ranking store needs its keys dropped only if it left just now.
        if (!progress.ranked) return progress.erasedOffset <= fromOffset;

        const writer = new RankWriter(ranks, round, progress.shard);
        const from = markerOffset(progress, fromOffset);
        return writer.apply(from, markerOffset(progress), entries).catch(() => false);
      }),
    );

    const behind = roundKeysOf(shards.filter((_, index) => !written[index]));
    if (behind.length === 0 && loggedAt) visibleSeconds.observe((Date.now() - loggedAt) / 1000);

    for (const roundKey of behind) this.behind.add(roundKey);
    await this.askForRefills().catch((err: unknown) => {
      logger.warn({ err }, "could not ask for a refill yet");
    });
  }

  private async askForRefills(): Promise<void> {
    const roundKeys = [...this.behind];
    this.behind.clear();

    try {
      await queueTasks(this.stores.ledger, "refill", roundKeys);
    } catch (error) {
      for (const roundKey of roundKeys) this.behind.add(roundKey);
      throw error;
    }
  }
}
