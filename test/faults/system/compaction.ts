// Makes a real broker compact now, in place of within a week.
import type { KafkaSettings } from "@laurel/shared/config";
import { Log, topicName, type Topic } from "@laurel/shared/log";
import { newKafka } from "../../../packages/shared/src/log/kafka.ts";
import { changeSettings, pinnedIn } from "../../../packages/shared/src/log/topic-admin.ts";
import { eventually } from "../time.ts";

/** For the broker, whose cleaner otherwise looks for work every 15 s. */
export const QUICK_CLEANER = { "log.cleaner.backoff.ms": 250 };

const AT_ONCE = new Map([["max.compaction.lag.ms", "100"]]);

/** Resolves once Kafka has compacted all that these topics hold. */
export async function compact(settings: KafkaSettings, topics: Topic[]): Promise<void> {
  const [log, admin] = [new Log(settings), newKafka(settings).admin()];

  async function compactOne(topic: Topic): Promise<void> {
    const name = topicName(settings.prefix, topic);
    const pinned = pinnedIn(await log.describe(topic));

    await changeSettings(admin, name, pinned, AT_ONCE);
    await waitForCleaner(log, topic);
    await changeSettings(admin, name, new Map(), pinned);
  }

  try {
    await admin.connect();
    await Promise.all(topics.map(compactOne));
  } finally {
    await Promise.all([log.close(), admin.disconnect()]);
  }
}

/**
 * Logs one key, with no value so that readers skip it, until its first record is gone. The repeats
 * also make Kafka start new segments, and it compacts only those that it has finished.
 */
async function waitForCleaner(log: Log, topic: Topic): Promise<void> {
  const mark = () => log.append([{ topic, partition: 0, key: "compaction mark", value: null }]);
  const [first] = await mark();
  const reader = log.reader(topic);

  await eventually(30_000, async () => {
    await mark();
    const { messages } = await reader.fetch(new Map([[0, first!]]));
    if (messages[0]?.offset === first) throw new Error(`${topic} has not been compacted`);
  });
}
