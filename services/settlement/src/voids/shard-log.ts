import { APPLIED_SCORES, readPositions, readShards } from "@laurel/shared/ledger";
import {
  decodeRecord,
  shardRecordSchema,
  type RoundDefinition,
  type ShardRecord,
} from "@laurel/shared/log";
import { partitionOf } from "@laurel/shared/ranking";
import { earliestRecordAt } from "@laurel/shared/repair";
import { faultOf } from "../apply/apply-batch.ts";
import { storedExtentOf, type Span } from "../shard/extent.ts";
import type { Stores } from "../stores.ts";

export interface RecordAt {
  record: ShardRecord;
  offset: number;
}

/** Reads one shard's records, and passes over the parts of the log that MySQL says have none. */
export class ShardLog {
  readonly partition: number;
  private readonly key: Buffer;
  /** Where `readNew` goes on from. */
  private position = 0;

  constructor(
    private readonly stores: Stores,
    private readonly round: RoundDefinition,
    private readonly shard: number,
  ) {
    this.partition = partitionOf(round, shard);
    this.key = Buffer.from(`${round.key}:${shard}`);
  }

  /** The records that MySQL has applied. */
  async *readApplied(): AsyncGenerator<RecordAt[]> {
    const { ledger } = this.stores;
    // First, so that the shard is known to have had all of its records before this.
    const passed = (await readPositions(ledger, APPLIED_SCORES)).get(this.partition) ?? 0;
    const progress = (await readShards(ledger, this.round.key))[this.shard];
    const last = progress?.appliedOffset ?? -1;
    const spans = progress && (storedExtentOf(progress)?.offsets ?? [await this.spanByDate(last)]);

    for (const span of spans ?? []) yield* this.read(span);
    this.position = Math.max(passed, last + 1);
  }

  /** The records after those that have been read, up to the end of the log. */
  readNew(): AsyncGenerator<RecordAt[]> {
    return this.read([this.position, Infinity]);
  }

  private async spanByDate(last: number): Promise<Span> {
    const firsts = await this.stores.log.offsetsAt("scores", earliestRecordAt(this.round));
    return [firsts.get(this.partition)!, last];
  }

  private async *read([first, last]: Span): AsyncGenerator<RecordAt[]> {
    const { log, signal } = this.stores;
    const { partition } = this;

    for await (const messages of log.scan("scores", new Map([[partition, first]]))) {
      signal.throwIfAborted();
      const own = messages.filter(({ key, offset }) => offset <= last && key?.equals(this.key));

      // Without those that settlement parks.
      yield own.flatMap(({ value, offset }) => {
        const decoded = value && decodeRecord(shardRecordSchema, value);
        if (decoded?.status === "newer") throw new Error("a record is from a newer Laurel");
        if (decoded?.status !== "ok") return [];

        const { record } = decoded;
        return faultOf(this.round, { record, partition }) ? [] : { record, offset };
      });

      this.position = (messages.at(-1)?.offset ?? this.position - 1) + 1;
      if (this.position > last) return;
    }
  }
}
