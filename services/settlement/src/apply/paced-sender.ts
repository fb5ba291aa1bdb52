import { APPLIED_SCORES, waitToReach } from "@laurel/shared/ledger";
import {
  shardMessage,
  type Positions,
  type RoundDefinition,
  type ShardRecordBody,
} from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { groupBy, upTo } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";

/** Less than this holds up no score, and waiting for it would only slow a small round's every step. */
const WORTH_WAITING_BYTES = 50_000;

/**
 * Logs a long run of records for a round's shards. Staying one chunk ahead of settlement keeps live
 * scores from queueing behind all of them.
 */
export class PacedSender {
  private unapplied: Positions = new Map();
  private unappliedBytes = 0;

  constructor(
    private readonly stores: Stores,
    private readonly round: RoundDefinition,
  ) {}

  async send(chunk: [shard: number, body: ShardRecordBody][]): Promise<void> {
    if (chunk.length === 0) return;
    this.stores.signal.throwIfAborted();

    const messages = chunk.map(([shard, body]) => shardMessage(this.round, shard, body));
    const offsets = await this.stores.log.append(messages);
    if (this.unappliedBytes >= WORTH_WAITING_BYTES) await this.waitUntilApplied();

    for (const [index, { partition, value }] of messages.entries()) {
      this.unapplied.set(partition, offsets[index]! + 1);
      this.unappliedBytes += value!.length;
    }
  }

  /** One record for each shard that has some of these players, with them in the order given. */
  sendByShard<Item>(
    items: Item[],
    userIdOf: (item: Item) => string,
    bodyOf: (own: Item[]) => ShardRecordBody,
  ): Promise<void> {
    const byShard = groupBy(items, (item) => shardOf(userIdOf(item), this.round.rules.shards));
    return this.send(Array.from(byShard, ([shard, own]) => [shard, bodyOf(own)]));
  }

  /** A record for every shard. It returns once they are applied. */
  async sendToAll(bodyOf: (shard: number) => ShardRecordBody): Promise<void> {
    await this.send(upTo(this.round.rules.shards).map((shard) => [shard, bodyOf(shard)]));
    await this.waitUntilApplied();
  }

  async waitUntilApplied(): Promise<void> {
    if (this.unapplied.size === 0) return;

    await waitToReach(this.stores.ledger, APPLIED_SCORES, this.unapplied, this.stores.signal);
    this.unapplied = new Map();
    this.unappliedBytes = 0;
  }
}
