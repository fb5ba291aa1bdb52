import type { Cluster } from "kafkajs";
import type { Renewable } from "./kafka.ts";
import type { LoggedMessage, Positions } from "./topics.ts";

export interface Fetched {
  /** In order within each partition. */
  messages: LoggedMessage[];
  /**
   * Where to go on from, for each partition that moved. After compaction this may be further than
   * the last message's offset plus one, and a partition may move with no message at all.
   */
  next: Positions;
  /** The end of each partition that answered, at some moment after the fetch was called. */
  ends: Positions;
}

export interface ReadLimits {
  /** How long a fetch waits for a first message. */
  waitMs: number;
  /** About how much one fetch takes from each broker. */
  maxBytes: number;
}

/** Reads one topic from offsets that the caller keeps. One fetch at a time. */
export class LogReader {
  /** Open long polls, by broker. They outlive a fetch, so an idle broker never delays a busy one. */
  private readonly polls = new Map<string, { asked: string; answer: Promise<Fetched> }>();

  constructor(
    private readonly cluster: Renewable<Cluster>,
    private readonly topic: string,
    private readonly limits: ReadLimits,
  ) {}

  /** It waits for a first message as long as its limits say, or for `atLeastMs`. */
  fetch(positions: Positions, atLeastMs: number = 0): Promise<Fetched> {
    const waitMs = Math.max(this.limits.waitMs, atLeastMs);
    return this.cluster.use(async (cluster) => {
      try {
        return await this.firstAnswer(cluster, positions, waitMs);
      } catch (error) {
        this.polls.clear();
        throw error;
      }
    });
  }

  close(): Promise<void> {
    return this.cluster.close();
  }

  private async firstAnswer(
    cluster: Cluster,
    positions: Positions,
    waitMs: number,
  ): Promise<Fetched> {
    await cluster.addMultipleTargetTopics([this.topic]);
    await cluster.refreshMetadataIfNecessary();

    const leaders = Object.entries(
      cluster.findLeaderForPartitions(this.topic, [...positions.keys()]),
    );
    if (leaders.length === 0) throw new Error(`${this.topic} has none of the partitions asked for`);

    for (const [nodeId, partitions] of leaders) {
      const wanted = partitions.map((partition): [number, number] => [
        partition,
        positions.get(partition)!,
      ]);
      const asked = wanted.join(" ");
      if (this.polls.get(nodeId)?.asked === asked) continue;

      this.polls.delete(nodeId);
      this.polls.set(nodeId, {
        asked,
        answer: this.poll(cluster, nodeId, new Map(wanted), waitMs),
      });
    }

    // Oldest poll first, so that brokers take turns when several have answered.
    const open = [...this.polls].filter(([nodeId]) => leaders.some(([id]) => id === nodeId));
    const [nodeId, fetched] = await Promise.race(
      open.map(async ([id, { answer }]) => [id, await answer] as const),
    );
    this.polls.delete(nodeId);
    return fetched;
  }

  private async poll(
    cluster: Cluster,
    nodeId: string,
    positions: Positions,
    waitMs: number,
  ): Promise<Fetched> {
    const { maxBytes } = this.limits;
    const broker = await cluster.findBroker({ nodeId });
    const partitions = [...positions].map(([partition, offset]) => ({
      partition,
      fetchOffset: String(offset),
      maxBytes: Math.ceil(maxBytes / Math.min(positions.size, 4)),
    }));
    const { responses } = await broker.fetch({
      maxWaitTime: waitMs,
      maxBytes,
      isolationLevel: 0,
      topics: [{ topic: this.topic, partitions }],
    });

    const fetched: Fetched = { messages: [], next: new Map(), ends: new Map() };
    for (const { partition, highWatermark, messages } of responses.flatMap((r) => r.partitions)) {
      const from = positions.get(partition)!;
      // Records in the format from before Kafka 0.11 come in no batch.
      const { nextOffset = Number(messages.at(-1)?.offset ?? -1) + 1 } = messages;
      fetched.ends.set(partition, Number(highWatermark));
      if (nextOffset > from) fetched.next.set(partition, nextOffset);

      for (const { offset, timestamp, key, value } of messages) {
        // Kafka sends whole batches, which may start before the offset asked for.
        if (Number(offset) < from) continue;
        fetched.messages.push({
          partition,
          offset: Number(offset),
          at: Number(timestamp),
          key,
          value,
        });
      }
    }
    return fetched;
  }
}
