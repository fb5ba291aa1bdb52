import type { Logged } from "@laurel/shared/ledger";
import {
  decodeRecord,
  shardRecordSchema,
  type Log,
  type RoundDefinition,
  type ShardRecord,
} from "@laurel/shared/log";
import { roundKeyOf } from "@laurel/shared/ranking";
import { earliestRecordAt, Spool } from "@laurel/shared/repair";
import { faultOf } from "../apply/apply-batch.ts";

/** Some rounds' records in one partition of the scores topic, sorted into their shards. */
export class PartitionCopy {
  private readonly spool = new Spool<string>();
  private readonly rounds: Map<string, RoundDefinition>;
  private readonly changes = new Map<string, number>();
  private position: number | undefined;

  constructor(
    private readonly log: Log,
    readonly partition: number,
    rounds: RoundDefinition[],
    private readonly advance: (count: number) => void,
  ) {
    this.rounds = new Map(rounds.map((round) => [round.key, round]));
  }

  /** Reads on until the copy has every record up to and including `offset`. */
  async readTo(offset: number): Promise<void> {
    const { log, partition } = this;
    const earliest = Math.min(...[...this.rounds.values()].map(earliestRecordAt));
    this.position ??= (await log.offsetsAt("scores", earliest)).get(partition)!;
    if (this.position > offset) return;

    for await (const messages of log.scan("scores", new Map([[partition, this.position]]))) {
      for (const message of messages) {
        const decoded = message.value && decodeRecord(shardRecordSchema, message.value);
        if (decoded?.status === "ok") this.keep({ ...message, record: decoded.record });
        this.position = message.offset + 1;
      }
      await this.spool.spill();
      this.advance(messages.length);
    }
  }

  /** About how many changes to players a shard's records hold. */
  changesIn(round: RoundDefinition, shard: number): number {
    return this.changes.get(`${round.key}:${shard}`) ?? 0;
  }

  /** A shard's records after one offset, up to and including another. */
  async *records(
    round: RoundDefinition,
    shard: number,
    after: number,
    last: number,
  ): AsyncGenerator<{ offset: number; record: ShardRecord }> {
    await this.readTo(last);

    for await (const lines of this.spool.read(`${round.key}:${shard}`)) {
      for (const line of lines) {
        const offset = parseInt(line);
        if (offset > last) return;
        if (offset > after) yield { offset, record: JSON.parse(line.slice(line.indexOf(" "))) };
      }
    }
  }

  remove(): void {
    this.spool.remove();
  }

  /** Leaves out what settlement parks. */
  private keep(logged: Logged<ShardRecord>): void {
    const { record, offset } = logged;
    const round = this.rounds.get(roundKeyOf(record.incarnation, record.roundId));
    if (!round || faultOf(round, logged)) return;

    const name = `${round.key}:${record.shard}`;
    const lists = Object.values(record).filter((value) => Array.isArray(value));
    this.changes.set(
      name,
      lists.reduce((sum, { length }) => sum + length, this.changesIn(round, record.shard) + 1),
    );
    this.spool.add(name, `${offset} ${JSON.stringify(record)}`);
  }
}
