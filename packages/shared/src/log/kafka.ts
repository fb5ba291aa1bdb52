// The only file that makes kafkajs clients. The library is unmaintained, and its consumer keeps
// offsets in Kafka where Laurel keeps them in MySQL, so reading uses its broker layer instead.
import { randomInt } from "node:crypto";
import kafkajs, { type Cluster, type Kafka, type SASLOptions } from "kafkajs";
import type { KafkaSettings } from "../config/index.ts";
import { storeFailure } from "../runtime/index.ts";
import type { TopicState } from "./topic-settings.ts";

/** kafkajs tries only the first two brokers, so in a fixed order it could never reach a third. */
function fromRandomStart(brokers: string[]): string[] {
  const start = randomInt(brokers.length);
  return [...brokers.slice(start), ...brokers.slice(0, start)];
}

export function newKafka(settings: KafkaSettings): Kafka {
  return new kafkajs.Kafka({
    clientId: settings.prefix,
    brokers: fromRandomStart(settings.brokers),
    ssl: settings.tls && { ca: settings.ca },
    sasl: settings.sasl as SASLOptions | undefined,
    connectionTimeout: 3000,
    requestTimeout: 8000,
    // Callers retry or answer 503, so a long wait here would only hide an outage.
    retry: { retries: 1, initialRetryTime: 100 },
    logLevel: kafkajs.logLevel.NOTHING,
  });
}

/** Not idempotent: that mode can lose an acknowledged message, and duplicates do no harm. */
export function newProducer(kafka: Kafka): kafkajs.Producer {
  return kafka.producer({
    allowAutoTopicCreation: false,
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
}

export function newCluster(kafka: Kafka): Cluster {
  // `cluster` is added by patches/kafkajs@2.2.4.patch.
  return kafka.cluster({
    allowAutoTopicCreation: false,
    metadataMaxAge: 30_000,
    isolationLevel: 0,
  });
}

/** The settings in force on a topic. None, if the login may not read them. */
export async function readTopicSettings(
  cluster: Cluster,
  name: string,
): Promise<TopicState["settings"]> {
  const broker = await cluster.findControllerBroker();
  const topic = { type: kafkajs.ConfigResourceTypes.TOPIC, name };

  try {
    const { resources } = await broker.describeConfigs({ resources: [topic] });
    return new Map(
      resources[0]!.configEntries.map(({ configName, configValue, configSource }) => [
        configName,
        { value: configValue, isPinned: configSource === kafkajs.ConfigSource.TOPIC_CONFIG },
      ]),
    );
  } catch (error) {
    if ((error as { type?: string }).type === "TOPIC_AUTHORIZATION_FAILED") return new Map();
    throw error;
  }
}

interface Connectable {
  connect(): Promise<void>;
  disconnect(): Promise<void>;
}

/** Connects on first use. After a failure it makes a new client, which has no stale metadata. */
export class Renewable<Client extends Connectable> {
  private current: { client: Client; connected: Promise<void> } | undefined;

  constructor(private readonly create: () => Client) {}

  async use<T>(work: (client: Client) => Promise<T>): Promise<T> {
    const session = (this.current ??= this.open());
    try {
      await session.connected;
      return await work(session.client);
    } catch (error) {
      if (this.current === session) void this.close();
      throw storeFailure("Kafka", error);
    }
  }

  async close(): Promise<void> {
    const session = this.current;
    this.current = undefined;
    await session?.client.disconnect().catch(() => {});
  }

  private open(): { client: Client; connected: Promise<void> } {
    const client = this.create();
    return { client, connected: client.connect() };
  }
}
