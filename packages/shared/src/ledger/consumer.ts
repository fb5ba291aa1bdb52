import { setTimeout } from "node:timers/promises";
import { Counter } from "prom-client";
import type { z } from "zod";
import {
  decodeRecord,
  encodeRecord,
  noteHalt,
  RecordTooLarge,
  type Fetched,
  type Log,
  type LoggedMessage,
  type LogReader,
  type Positions,
  type ReadLimits,
} from "../log/index.ts";
import { groupBy, lullStretch, noteActivity, type Logger } from "../runtime/index.ts";
import {
  createCheckpoints,
  moveCheckpoint,
  readCheckpoints,
  type Move,
  type Subscription,
} from "./checkpoints.ts";
import { insertDeadLetter } from "./dead-letters.ts";
import type { Ledger, Sql } from "./ledger.ts";

const deadLetters = new Counter({
  name: "laurel_dead_letters_total",
  help: "Records that could not be used, and were parked",
  labelNames: ["topic"],
});

const PAUSE_MS = 5000;
const RELOAD_MS = 2000;
/** So 1.5 s in a long lull. A stop, and a partition that changes hands, each wait for a poll to end. */
const LULL_WAIT_MS = 250;

export interface Logged<Record> extends LoggedMessage {
  record: Record;
}

export interface Batch<Record> {
  records: Logged<Record>[];
  /** Messages to park when the batch commits. A handler may add those that it cannot use. */
  unusable: { message: LoggedMessage; reason: string }[];
  moves: Move[];
  /** The fetch was full, and left records behind. */
  hasMore: boolean;
}

export interface ConsumerOptions<Record> extends Subscription {
  ledger: Ledger;
  log: Log;
  logger: Logger;
  schema: z.ZodType<Record>;
  limits?: Partial<ReadLimits>;
  /** How much a record adds to the checkpoint's running total. By default, 1. */
  weigh?(record: Record): number;
}

class CheckpointMoved extends Error {}

/**
 * Reads a topic into MySQL, exactly once. The checkpoint moves in the transaction that stores a
 * batch, and only from where the batch began. So copies may run side by side, a stalled one does
 * no harm when it wakes, and a database restored from a backup catches up by itself.
 */
export class LedgerConsumer<Record> {
  private readonly reader: LogReader;
  private readonly pausedUntil = new Map<number, number>();
  private positions: Positions = new Map();
  private loadedAt = -Infinity;
  private clusterId: string | undefined;

  constructor(private readonly options: ConsumerOptions<Record>) {
    this.reader = options.log.reader(options.topic, options.limits);
  }

  /** Stores the next batch of a topic that has one partition. Call it in a loop. */
  async consume(
    store: (sql: Sql, records: Logged<Record>[], move: Move) => Promise<void>,
  ): Promise<void> {
    const batch = await this.next([0]);
    if (batch) await this.commit(batch, (sql) => store(sql, batch.records, batch.moves[0]!));
  }

  /** Waits a moment for the records after the checkpoints. They come again until committed. */
  async next(partitions: number[]): Promise<Batch<Record> | undefined> {
    const now = performance.now();
    const wanted = partitions.filter((partition) => (this.pausedUntil.get(partition) ?? 0) <= now);
    if (wanted.length === 0) return setTimeout(500, undefined);

    // Reload every 2 s: an idle consumer commits nothing, so it would not notice a restore.
    const isKnown = wanted.every((partition) => this.positions.has(partition));
    if (!isKnown || now - this.loadedAt > RELOAD_MS) await this.loadPositions(wanted);

    const { messages, next, ends } = await this.fetch(
      new Map(wanted.map((p) => [p, this.positions.get(p)!])),
    );
    const batch: Batch<Record> = { records: [], unusable: [], moves: [], hasMore: false };
    const byPartition = groupBy(messages, (message) => message.partition);
    for (const [partition, nextOffset] of next) {
      this.decodeInto(batch, partition, byPartition.get(partition) ?? [], nextOffset);
    }
    batch.hasMore = batch.moves.some(({ partition, to }) => to < ends.get(partition)!);
    if (batch.moves.length === 0) return undefined;

    noteActivity();
    return batch;
  }

  /** Runs `store` and moves the checkpoints. Undefined, with nothing stored, if they had moved. */
  async commit<T>(
    batch: Batch<Record>,
    store: (sql: Sql) => Promise<T>,
  ): Promise<{ stored: T } | undefined> {
    try {
      const stored = await this.options.ledger.transaction(async (sql) => {
        const result = await store(sql);
        await this.park(sql, batch);
        // Move the checkpoints last, because Vitess commits shards in the order first touched.
        // Sort them, or two copies could deadlock on each other's.
        for (const move of batch.moves.toSorted((a, b) => a.partition - b.partition)) {
          if (!(await moveCheckpoint(sql, this.options, move))) throw new CheckpointMoved();
        }
        return result;
      });
      for (const { partition, to } of batch.moves) this.positions.set(partition, to);
      return { stored };
    } catch (error) {
      this.positions.clear();
      if (error instanceof CheckpointMoved) return undefined;
      throw error;
    }
  }

  private async loadPositions(partitions: number[]): Promise<void> {
    const { ledger, log } = this.options;
    const clusterId = (this.clusterId ??= await log.clusterId());
    const checkpoints = await readCheckpoints(ledger, this.options);

    if (checkpoints.some((checkpoint) => checkpoint.clusterId !== clusterId)) {
      this.clusterId = undefined;
      noteHalt(this.options, "other_cluster");
      throw new Error(
        "MySQL was filled from another Kafka cluster. Point LAUREL_KAFKA_BROKERS at that one or, " +
          "if it is lost, run `laurel migrate --new-log`.",
      );
    }

    this.positions = new Map(
      checkpoints.map(({ partition, nextOffset }) => [partition, nextOffset]),
    );
    const missing = partitions.filter((partition) => !this.positions.has(partition));
    if (missing.length > 0) await createCheckpoints(ledger, this.options, missing, clusterId);
    for (const partition of missing) this.positions.set(partition, 0);
    this.loadedAt = performance.now();
  }

  private async fetch(positions: Positions): Promise<Fetched> {
    try {
      return await this.reader.fetch(positions, Math.round(LULL_WAIT_MS * lullStretch()));
    } catch (error) {
      this.positions.clear();
      this.clusterId = undefined;
      await this.explainGap(positions);
      throw error;
    }
  }

  private async explainGap(positions: Positions): Promise<void> {
    const { log, topic } = this.options;
    const [starts, ends] = [await log.starts(topic), await log.ends(topic)];

    for (const [partition, offset] of positions) {
      const where = `Partition ${partition} of ${topic}`;
      if (offset > (ends.get(partition) ?? 0)) {
        noteHalt(this.options, "lost_records");
        throw new Error(
          `${where} ends before offset ${offset}, which MySQL has read: Kafka has lost records. ` +
            "Restore Kafka, or run `laurel migrate --new-log` to go on from MySQL.",
        );
      }
      if (offset < (starts.get(partition) ?? 0)) {
        noteHalt(this.options, "expired_records");
        throw new Error(
          `${where} no longer holds offset ${offset}, which MySQL needs next. ` +
            "Restore a newer backup, or run `laurel replay --accept-expired` to go on without it.",
        );
      }
    }
  }

  private decodeInto(
    batch: Batch<Record>,
    partition: number,
    messages: LoggedMessage[],
    nextOffset: number,
  ): void {
    const { schema, weigh } = this.options;
    const from = this.positions.get(partition)!;
    const move = { partition, from, to: nextOffset, consumed: 0 };

    for (const message of messages) {
      const decoded = message.value && decodeRecord(schema, message.value);
      if (decoded?.status === "newer") {
        this.pauseAt(message, decoded.version);
        move.to = message.offset;
        break;
      }
      if (decoded?.status === "undecodable")
        batch.unusable.push({ message, reason: decoded.reason });
      if (decoded?.status === "ok") {
        batch.records.push({ ...message, record: decoded.record });
        move.consumed += weigh ? weigh(decoded.record) : 1;
      }
    }
    if (move.to > from) batch.moves.push(move);
  }

  private pauseAt({ partition, offset }: LoggedMessage, version: number): void {
    const { topic, logger } = this.options;
    this.pausedUntil.set(partition, performance.now() + PAUSE_MS);
    noteHalt(this.options, "newer_record");
    logger.error(
      { topic, partition, offset, version },
      "waiting at a record from a newer Laurel; upgrade this service",
    );
  }

  private async park(sql: Sql, { unusable }: Batch<Record>): Promise<void> {
    if (unusable.length === 0) return;

    const { logger, topic } = this.options;
    for (const { message, reason } of unusable) {
      const { partition, offset } = message;
      await this.logDeadLetter(message, reason);
      await insertDeadLetter(sql, { topic, partition, offset, reason });

      deadLetters.inc({ topic });
      logger.error({ topic, partition, offset, reason }, "parked a record that cannot be used");
    }
  }

  private async logDeadLetter(message: LoggedMessage, reason: string): Promise<void> {
    const { log, logger, topic } = this.options;
    const { partition, offset } = message;
    const key = `${topic}:${partition}:${offset}`;
    const copy = message.value?.toString("base64");
    const value = encodeRecord({ topic, partition, offset, reason, value: copy });

    try {
      await log.append([{ topic: "dead-letters", partition: 0, key, value }]);
    } catch (error) {
      // It was logged under a higher limit. Failing here would halt its partition for good.
      if (!(error instanceof RecordTooLarge)) throw error;
      logger.error({ topic, partition, offset }, "too large to copy; it stays in its own topic");
    }
  }
}
