import type { Cluster, Producer } from "kafkajs";
import type { KafkaSettings } from "../config/index.ts";
import { Coalescer, groupBy, StoreError } from "../runtime/index.ts";
import { newCluster, newKafka, newProducer, readTopicSettings, Renewable } from "./kafka.ts";
import { batchesOf, splitToFit } from "./message-size.ts";
import { LogReader, type ReadLimits } from "./reader.ts";
import { faultsOf, type TopicState } from "./topic-settings.ts";
import {
  ALL_TOPICS,
  topicName,
  type LoggedMessage,
  type OutgoingMessage,
  type Positions,
  type Topic,
} from "./topics.ts";

const DEFAULT_LIMITS: ReadLimits = { waitMs: 500, maxBytes: 2 ** 20 };

/** An audit entry that leads its change is sent alone, so that no change is logged without one. */
function afterAuditEntry(messages: OutgoingMessage[]): OutgoingMessage[][] {
  return messages[0]?.topic === "audit" ? [messages.slice(0, 1), messages.slice(1)] : [messages];
}

/** Kafka, as Laurel uses it. It connects when first used. Kafka's failures are `StoreError`s. */
export class Log {
  private readonly producer: Renewable<Producer>;
  private readonly cluster: Renewable<Cluster>;
  private readonly readers = new Set<LogReader>();
  /** The checks of topics' settings that have passed, or are under way. */
  private readonly checks = new Map<Topic, Promise<void>>();
  private readonly endReads = new Map(ALL_TOPICS.map((topic) => [topic, this.endReader(topic)]));

  constructor(private readonly settings: KafkaSettings) {
    this.producer = new Renewable(() => newProducer(newKafka(this.settings)));
    this.cluster = new Renewable(() => newCluster(newKafka(this.settings)));
  }

  /**
   * Gives each message's offset once every replica has it. After a failure, any may be logged.
   * A record that is too large is split, and its offset is that of its last piece. If one cannot be
   * split, this fails with `RecordTooLarge` and logs nothing.
   */
  async append(messages: OutgoingMessage[]): Promise<number[]> {
    const { maxMessageBytes } = this.settings;
    const pieces = messages.map((message) => splitToFit(message, maxMessageBytes));
    await this.checkTopics(new Set(messages.map(({ topic }) => topic)));

    let offsets: number[] = [];
    for (const run of afterAuditEntry(pieces.flat())) {
      for (const batch of batchesOf(run, maxMessageBytes)) {
        offsets = offsets.concat(await this.send(batch));
      }
    }

    let count = 0;
    return pieces.map(({ length }) => offsets[(count += length) - 1]!);
  }

  /** Fails while a topic has an unsafe setting. A topic that has passed is not checked again. */
  async checkTopics(topics: Iterable<Topic> = ALL_TOPICS): Promise<void> {
    for (const topic of topics) {
      if (!this.checks.has(topic)) this.checks.set(topic, this.checkTopic(topic));

      await this.checks.get(topic)!.catch((error: unknown) => {
        this.checks.delete(topic);
        throw error;
      });
    }
  }

  describe(topic: Topic): Promise<TopicState> {
    return this.cluster.use(async (cluster) => {
      await this.partitionsIn(cluster, topic);
      const partitions = cluster.findTopicPartitionMetadata(this.nameOf(topic));
      const replicas = Math.min(...partitions.map((partition) => partition.replicas.length));

      return { topic, replicas, settings: await readTopicSettings(cluster, this.nameOf(topic)) };
    });
  }

  /** Each reader has its own connections, because a long poll blocks its connection. */
  reader(topic: Topic, limits: Partial<ReadLimits> = {}): LogReader {
    const cluster = new Renewable(() => newCluster(newKafka(this.settings)));
    const reader = new LogReader(cluster, this.nameOf(topic), { ...DEFAULT_LIMITS, ...limits });
    this.readers.add(reader);
    return reader;
  }

  /** Reads a topic, from its start or from `from`, up to where it ends now. A page may be empty. */
  async *scan(topic: Topic, from?: Positions): AsyncGenerator<LoggedMessage[]> {
    const ends = await this.ends(topic);
    const positions = new Map(from ?? (await this.starts(topic)));
    const reader = this.reader(topic);

    try {
      for (;;) {
        const unread = [...positions].filter(
          ([partition, offset]) => offset < ends.get(partition)!,
        );
        if (unread.length === 0) return;

        const { messages, next } = await reader.fetch(new Map(unread));
        for (const [partition, offset] of next) positions.set(partition, offset);
        yield messages;
      }
    } finally {
      this.readers.delete(reader);
      await reader.close();
    }
  }

  partitions(topic: Topic): Promise<number[]> {
    return this.cluster.use((cluster) => this.partitionsIn(cluster, topic));
  }

  /** The oldest offset that each partition still holds. */
  starts(topic: Topic): Promise<Positions> {
    return this.edge(topic, { fromBeginning: true });
  }

  /** The offset that each partition will give to its next message. */
  ends(topic: Topic): Promise<Positions> {
    return this.endReads.get(topic)!.ask();
  }

  /** Where each partition has its first message of this date or later, or else its end. */
  async offsetsAt(topic: Topic, dateMs: number): Promise<Positions> {
    const ends = await this.ends(topic);
    const found = await this.edge(topic, { fromTimestamp: Math.max(dateMs, 0) });
    return new Map([...found].map(([p, offset]) => [p, offset < 0 ? ends.get(p)! : offset]));
  }

  /** When the message at an offset was sent. Undefined if the partition ends before it. */
  async sentAt(topic: Topic, partition: number, offset: number): Promise<number | undefined> {
    // It does not wait, so it can share the connections of the other short requests.
    const reader = new LogReader(this.cluster, this.nameOf(topic), { waitMs: 0, maxBytes: 1 });
    const { messages } = await reader.fetch(new Map([[partition, offset]]));
    return messages[0]?.at;
  }

  missingTopics(): Promise<Topic[]> {
    return this.cluster.use(async (cluster) => {
      const { topicMetadata } = await cluster.metadata();
      const existing = topicMetadata.map(({ topic }) => topic);
      return ALL_TOPICS.filter((topic) => !existing.includes(this.nameOf(topic)));
    });
  }

  /** For lag monitors only: Laurel never reads these offsets back. */
  reportPositions(consumer: string, topic: Topic, positions: Positions): Promise<void> {
    const groupId = `${this.settings.prefix}.${consumer}`;
    const partitions = [...positions].map(([partition, offset]) => ({
      partition,
      offset: String(offset),
    }));

    return this.cluster.use(async (cluster) => {
      await this.partitionsIn(cluster, topic);
      const coordinator = await cluster.findGroupCoordinator({ groupId });
      const topics = [{ topic: this.nameOf(topic), partitions }];
      await coordinator.offsetCommit({ groupId, groupGenerationId: -1, memberId: "", topics });
    });
  }

  clusterId(): Promise<string> {
    return this.cluster.use(async (cluster) => {
      const metadata: object | null = await cluster.metadata();
      if (!metadata) throw new Error("no broker answered");

      return (metadata as { clusterId: string }).clusterId;
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.producer, this.cluster, ...this.readers].map((part) => part.close()));
  }

  private async checkTopic(topic: Topic): Promise<void> {
    const faults = faultsOf(await this.describe(topic), this.settings.maxMessageBytes);
    const unsafe = faults.filter(({ isUnsafe }) => isUnsafe).map(({ text }) => text);
    if (unsafe.length === 0) return;

    const reason = `${this.nameOf(topic)} is unsafe: ${unsafe.join(" ")} Run \`laurel migrate\`.`;
    throw new StoreError("Kafka", reason);
  }

  private async send(messages: OutgoingMessage[]): Promise<number[]> {
    const byTopic = groupBy(messages, (message) => this.nameOf(message.topic));
    const topicMessages = [...byTopic].map(([topic, messages]) => ({ topic, messages }));
    const written = await this.producer.use((producer) =>
      producer.sendBatch({ acks: -1, timeout: 5000, topicMessages }),
    );

    const next = new Map(
      written.map((w) => [`${w.topicName}/${w.partition}`, Number(w.baseOffset)]),
    );
    return messages.map(({ topic, partition }) => {
      const place = `${this.nameOf(topic)}/${partition}`;
      const offset = next.get(place);
      // kafkajs silently drops a message for a partition that does not exist.
      if (offset === undefined) throw new Error(`Kafka did not acknowledge ${place}`);

      next.set(place, offset + 1);
      return offset;
    });
  }

  private nameOf(topic: Topic): string {
    return topicName(this.settings.prefix, topic);
  }

  private async partitionsIn(cluster: Cluster, topic: Topic): Promise<number[]> {
    await cluster.addMultipleTargetTopics([this.nameOf(topic)]);
    await cluster.refreshMetadataIfNecessary();

    const partitions = cluster.findTopicPartitionMetadata(this.nameOf(topic));
    return partitions.map((partition) => partition.partitionId).sort((a, b) => a - b);
  }

  private endReader(topic: Topic): Coalescer<void, Positions> {
    return new Coalescer(async (callers) => {
      const ends = await this.edge(topic, { fromBeginning: false });
      return callers.map(() => new Map(ends));
    });
  }

  private edge(
    topic: Topic,
    where: { fromBeginning: boolean } | { fromTimestamp: number },
  ): Promise<Positions> {
    return this.cluster.use(async (cluster) => {
      const partitions = (await this.partitionsIn(cluster, topic)).map((partition) => ({
        partition,
      }));
      const answers = await cluster.fetchTopicsOffset([
        { topic: this.nameOf(topic), partitions, ...where },
      ]);
      const offsets = [answers].flat().flatMap((answer) => answer.partitions);
      return new Map(offsets.map(({ partition, offset }) => [partition, Number(offset)]));
    });
  }
}
