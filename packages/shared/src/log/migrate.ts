import type { Admin } from "kafkajs";
import pRetry from "p-retry";
import { z } from "zod";
import { readVariables, UserError, type Environment, type KafkaSettings } from "../config/index.ts";
import { groupBy } from "../runtime/index.ts";
import { newKafka, Renewable } from "./kafka.ts";
import { Log } from "./log.ts";
import { changeSettings, createTopic, pinnedIn, type Refusal } from "./topic-admin.ts";
import { faultsOf, settingsOfNewTopic, settingsToPin, type TopicState } from "./topic-settings.ts";
import { ALL_TOPICS, topicName, type Topic } from "./topics.ts";

const DAY_MS = 86_400_000;
/** A change takes a moment to reach every broker. */
const UNTIL_SPREAD = { retries: 150, factor: 1, minTimeout: 200 };

const layoutVariables = {
  LAUREL_KAFKA_PARTITIONS: z.coerce.number().int().min(1).max(4096).default(64),
  LAUREL_KAFKA_REPLICAS: z.coerce.number().int().min(1).default(3),
  LAUREL_KAFKA_RETENTION_DAYS: z.coerce.number().positive().optional(),
};

/** What to do when Kafka will not make a topic, by the type of its refusal. */
const CURES: Record<string, string> = {
  INVALID_REPLICATION_FACTOR: "Set LAUREL_KAFKA_REPLICAS to no more than the number of brokers.",
  INVALID_PARTITIONS: "Lower LAUREL_KAFKA_PARTITIONS.",
  POLICY_VIOLATION: "Set LAUREL_KAFKA_REPLICAS and LAUREL_KAFKA_PARTITIONS to what it allows.",
  TOPIC_AUTHORIZATION_FAILED: "Let LAUREL_KAFKA_USERNAME create topics under LAUREL_PREFIX.",
};

interface Migration {
  settings: KafkaSettings;
  log: Log;
  admin: Renewable<Admin>;
}

interface Note {
  topic: Topic;
  text: string;
  /** The migration fails. */
  isFatal?: boolean;
}

/**
 * Makes the topics that are missing, pins every topic's settings, and waits until all answer. Gives
 * lines for the operator: what it corrected, and warnings. Fails if a topic is still unsafe.
 */
export async function migrateLog(
  settings: KafkaSettings,
  env: Environment,
  minPartitions = 1,
): Promise<string[]> {
  const admin = new Renewable(() => newKafka(settings).admin());
  const migration = { settings, admin, log: new Log(settings) };

  try {
    const refusals: Note[] = [];
    for (const topic of await migration.log.missingTopics()) {
      refusals.push(...(await makeTopic(migration, topic, env, minPartitions)));
    }
    failIfFatal("Kafka refused to make these topics:", refusals, settings);

    const notes: Note[] = [];
    for (const topic of ALL_TOPICS) notes.push(...(await pinSettings(migration, topic)));
    failIfFatal("These topics are unsafe, and Laurel will not write to them:", notes, settings);

    return linesOf(notes, settings);
  } finally {
    await Promise.all([admin.close(), migration.log.close()]);
  }
}

async function makeTopic(
  { settings: { prefix, maxMessageBytes }, admin }: Migration,
  topic: Topic,
  env: Environment,
  minPartitions: number,
): Promise<Note[]> {
  const {
    LAUREL_KAFKA_PARTITIONS: partitions,
    LAUREL_KAFKA_REPLICAS: replicas,
    LAUREL_KAFKA_RETENTION_DAYS: days,
  } = readVariables(env, layoutVariables);

  const layout = {
    topic: topicName(prefix, topic),
    numPartitions: topic === "scores" ? Math.max(partitions, minPartitions) : 1,
    replicationFactor: replicas,
  };
  const wanted = settingsOfNewTopic(topic, replicas, maxMessageBytes);
  if (topic === "scores" && days) wanted.set("retention.ms", String(Math.round(days * DAY_MS)));

  const refusal = await admin.use((client) => createTopic(client, layout, wanted));
  if (!refusal) return [];

  return [{ topic, text: `${quote(refusal)} ${CURES[refusal.type] ?? ""}`.trim(), isFatal: true }];
}

async function pinSettings({ settings, log, admin }: Migration, topic: Topic): Promise<Note[]> {
  const { prefix, maxMessageBytes } = settings;
  await pRetry(() => log.ends(topic), UNTIL_SPREAD);

  const before = await pRetry(() => log.describe(topic), UNTIL_SPREAD);
  const changes = settingsToPin(before, maxMessageBytes);
  const refused = await admin.use((client) =>
    changeSettings(client, topicName(prefix, topic), pinnedIn(before), changes),
  );
  for (const setting of refused.keys()) changes.delete(setting);
  const after = changes.size > 0 ? await waitForChanges(log, topic, changes) : before;

  const corrections = faultsOf(before, maxMessageBytes).flatMap(({ setting = "", text }) =>
    changes.has(setting) ? { topic, text: `${text} Changed it to ${changes.get(setting)}.` } : [],
  );
  const faults = faultsOf(after, maxMessageBytes).map(({ setting = "", text, isUnsafe }) => {
    const refusal = refused.get(setting);
    const parts = [!isUnsafe && "Warning:", text, refusal && explain(setting, refusal)];
    return { topic, text: parts.filter(Boolean).join(" "), isFatal: isUnsafe };
  });
  return [...corrections, ...faults];
}

function waitForChanges(log: Log, topic: Topic, changes: Map<string, string>): Promise<TopicState> {
  return pRetry(async () => {
    const state = await log.describe(topic);
    for (const [setting, value] of changes) {
      if (state.settings.get(setting)?.value === value) continue;
      throw new Error(`Kafka took ${setting}=${value} for ${topic}, but does not show it`);
    }
    return state;
  }, UNTIL_SPREAD);
}

function explain(setting: string, refusal: Refusal): string {
  const cure =
    setting === "max.message.bytes"
      ? "Set LAUREL_KAFKA_MAX_MESSAGE_BYTES to what it allows."
      : "Have the cluster's owner change it.";
  return `Kafka refused to change it: ${quote(refusal)} ${cure}`;
}

function quote({ message }: Refusal): string {
  return message.replace(/\.?$/, ".");
}

function failIfFatal(title: string, notes: Note[], settings: KafkaSettings): void {
  const fatal = notes.filter(({ isFatal }) => isFatal);
  if (fatal.length > 0) throw new UserError([title, ...linesOf(fatal, settings)].join("\n  "));
}

/** Topics with the same note share a line. */
function linesOf(notes: Note[], { prefix }: KafkaSettings): string[] {
  return [...groupBy(notes, ({ text }) => text)].map(
    ([text, same]) => `${same.map(({ topic }) => topicName(prefix, topic)).join(", ")}: ${text}`,
  );
}
