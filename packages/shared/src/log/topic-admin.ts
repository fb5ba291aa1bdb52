// Makes topics and changes their settings, as far as the cluster's policy allows.
import kafkajs, { type Admin, type IResourceConfigEntry, type ITopicConfig } from "kafkajs";
import type { TopicState } from "./topic-settings.ts";

type Settings = Map<string, string>;

/** Kafka's answer when it will not do something, as opposed to a failure to reach it. */
export interface Refusal {
  /** Such as POLICY_VIOLATION. */
  type: string;
  message: string;
}

/** A refusal of these types may be due to a single setting. */
const SETTING_REFUSALS = ["POLICY_VIOLATION", "INVALID_CONFIG"];

/** Makes the topic with those of `settings` that Kafka takes. Gives the reason if it made none. */
export async function createTopic(
  admin: Admin,
  layout: ITopicConfig,
  settings: Settings,
): Promise<Refusal | undefined> {
  const create = (given: Settings, validateOnly = false): Promise<Refusal | undefined> => {
    const topics = [{ ...layout, configEntries: entriesOf(given) }];
    // The library's own wait for leaders races with KRaft.
    return refusalOf(admin.createTopics({ topics, validateOnly, waitForLeaders: false }));
  };

  const refusal = await create(settings);
  if (!refusal || !SETTING_REFUSALS.includes(refusal.type)) return refusal;

  const { taken } = await tryOneByOne(new Map(), settings, (given) => create(given, true));
  return create(taken);
}

/** All that is set on the topic itself, whether by Laurel or not. */
export function pinnedIn({ settings }: TopicState): Settings {
  const pinned = [...settings].filter(([, { isPinned }]) => isPinned);
  return new Map(pinned.map(([setting, { value }]) => [setting, value]));
}

/**
 * Makes those of `changes` that Kafka takes, and gives its reason for each of the others. A request
 * replaces all of a topic's own settings, so each one repeats the `pinned` ones.
 */
export async function changeSettings(
  admin: Admin,
  name: string,
  pinned: Settings,
  changes: Settings,
): Promise<Map<string, Refusal>> {
  const replace = (given: Settings): Promise<Refusal | undefined> => {
    const topic = {
      type: kafkajs.ConfigResourceTypes.TOPIC,
      name,
      configEntries: entriesOf(given),
    };
    return refusalOf(admin.alterConfigs({ resources: [topic], validateOnly: false }));
  };

  if (changes.size === 0 || !(await replace(new Map([...pinned, ...changes])))) return new Map();
  return (await tryOneByOne(pinned, changes, replace)).refused;
}

/** A refusal does not name its setting in any fixed form, so each setting is tried in turn. */
async function tryOneByOne(
  base: Settings,
  changes: Settings,
  attempt: (settings: Settings) => Promise<Refusal | undefined>,
): Promise<{ taken: Settings; refused: Map<string, Refusal> }> {
  const taken = new Map(base);
  const refused = new Map<string, Refusal>();

  for (const [setting, value] of changes) {
    const refusal = await attempt(new Map(taken).set(setting, value));
    if (refusal) refused.set(setting, refusal);
    else taken.set(setting, value);
  }
  return { taken, refused };
}

async function refusalOf(request: Promise<unknown>): Promise<Refusal | undefined> {
  try {
    await request;
  } catch (error) {
    // Each request is for one topic, so a list of errors holds one.
    const cause = (error as { errors?: unknown[] }).errors?.[0] ?? error;
    if (cause instanceof kafkajs.KafkaJSProtocolError && !cause.retriable) return cause;
    throw cause;
  }
}

function entriesOf(settings: Settings): IResourceConfigEntry[] {
  return [...settings].map(([name, value]) => ({ name, value }));
}
