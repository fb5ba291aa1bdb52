// The Kafka settings that Laurel's promises rest on: which values are safe, and which to pin.
// To pin a setting is to set it on the topic, where a change to the broker's default cannot reach.
import { TOPICS, type Topic } from "./topics.ts";

const FOR_EVER = "-1";
const MAX_COMPACTION_LAG_MS = 7 * 86_400_000;

/** A topic as Kafka describes it. */
export interface TopicState {
  topic: Topic;
  replicas: number;
  /** The values in force. Empty if the login may not read them. */
  settings: Map<string, { value: string; isPinned: boolean }>;
}

export interface TopicFault {
  /** The Kafka setting at fault, if it is one. */
  setting?: string;
  text: string;
  /** Laurel refuses to write to a topic with such a fault. The others are warnings. */
  isUnsafe: boolean;
}

interface Rule {
  setting: string;
  wanted: string;
  /** Which values will do. By default, only `wanted`. */
  accepts?(value: string): boolean;
  /** What another value leads to. */
  harm: string;
  /** Another value gets a warning, and stays if the operator pinned it. */
  isAdvice?: boolean;
}

function rulesOf(state: TopicState, maxMessageBytes: number): Rule[] {
  return [...retentionRules(state), ...replicaRules(state), ...formatRules(maxMessageBytes)];
}

function retentionRules({ topic, settings }: TopicState): Rule[] {
  const { compacted } = TOPICS[topic];
  const expires = !compacted || settings.get("cleanup.policy")?.value.includes("delete");
  // Only scores may be given a retention, and only on purpose.
  const isChosen = (setting: string): boolean =>
    topic === "scores" && settings.get(setting)?.isPinned === true;

  return [
    ...(compacted ? COMPACTION_RULES : [NO_COMPACTION_RULE]),
    {
      setting: "retention.ms",
      wanted: FOR_EVER,
      accepts: (value) => value === FOR_EVER || !expires || isChosen("retention.ms"),
      harm: "Kafka deletes old records that Laurel needs",
    },
    {
      setting: "retention.bytes",
      wanted: FOR_EVER,
      accepts: (value) => value === FOR_EVER || !expires,
      harm: "Kafka deletes records by size, even ones that no backup holds",
      isAdvice: isChosen("retention.bytes"),
    },
  ];
}

const NO_COMPACTION_RULE: Rule = {
  setting: "cleanup.policy",
  wanted: "delete",
  accepts: (value) => !value.includes("compact"),
  harm: "compaction drops records that count",
};

const COMPACTION_RULES: Rule[] = [
  {
    setting: "cleanup.policy",
    wanted: "compact",
    accepts: (value) => value.includes("compact"),
    harm: "an erased player's old records stay for ever",
  },
  {
    setting: "max.compaction.lag.ms",
    wanted: String(MAX_COMPACTION_LAG_MS),
    accepts: (value) => Number(value) <= MAX_COMPACTION_LAG_MS,
    harm: "an erased player's old records may stay for over 7 days",
    isAdvice: true,
  },
];

function replicaRules({ replicas }: TopicState): Rule[] {
  const inSync = Math.min(replicas, 2);
  const flushEachWrite: Rule = {
    setting: "flush.messages",
    wanted: "1",
    harm: "a power cut can take acknowledged records from the only replica",
    isAdvice: true,
  };

  return [
    {
      setting: "min.insync.replicas",
      wanted: String(inSync),
      accepts: (value) => Number(value) >= inSync,
      harm: "an acknowledged record may be on one broker alone",
    },
    {
      setting: "unclean.leader.election.enable",
      wanted: "false",
      accepts: (value) => value === "false" || replicas === 1,
      harm: "a replica that lacks acknowledged records may take over",
    },
    ...(replicas === 1 ? [flushEachWrite] : []),
  ];
}

function formatRules(maxMessageBytes: number): Rule[] {
  return [
    {
      setting: "compression.type",
      wanted: "producer",
      accepts: (value) => ["producer", "uncompressed", "gzip"].includes(value),
      harm: "Kafka stores records in a form that Laurel cannot read",
    },
    {
      setting: "max.message.bytes",
      wanted: String(maxMessageBytes),
      accepts: (value) => Number(value) >= maxMessageBytes,
      harm: "Kafka refuses batches that LAUREL_KAFKA_MAX_MESSAGE_BYTES allows",
    },
  ];
}

function follows({ wanted, accepts }: Rule, value: string): boolean {
  return accepts ? accepts(value) : value === wanted;
}

export function settingsOfNewTopic(
  topic: Topic,
  replicas: number,
  maxMessageBytes: number,
): Map<string, string> {
  const rules = rulesOf({ topic, replicas, settings: new Map() }, maxMessageBytes);
  return new Map(rules.map(({ setting, wanted }) => [setting, wanted]));
}

/** The settings that an existing topic takes from its broker, or has at an unsafe value. */
export function settingsToPin(state: TopicState, maxMessageBytes: number): Map<string, string> {
  const pins = new Map<string, string>();

  for (const rule of rulesOf(state, maxMessageBytes)) {
    const current = state.settings.get(rule.setting);
    if (!current) continue;

    const isAccepted = follows(rule, current.value);
    if (current.isPinned && (isAccepted || rule.isAdvice)) continue;

    // A broker's default may be stricter than ours. Its retention is accepted only where unused.
    const keepsValue = isAccepted && !rule.setting.startsWith("retention.");
    pins.set(rule.setting, keepsValue ? current.value : rule.wanted);
  }
  return pins;
}

export function faultsOf(state: TopicState, maxMessageBytes: number): TopicFault[] {
  const faults: TopicFault[] = [];
  const unknown: string[] = [];

  for (const rule of rulesOf(state, maxMessageBytes)) {
    const { setting, harm, isAdvice } = rule;
    const value = state.settings.get(setting)?.value;

    if (value === undefined) unknown.push(setting);
    else if (!follows(rule, value)) {
      faults.push({ setting, text: `${setting} is ${value}, so ${harm}.`, isUnsafe: !isAdvice });
    }
  }

  if (unknown.length > 0) {
    const text = `Kafka does not show ${unknown.join(", ")}, so Laurel cannot check them.`;
    faults.push({ text, isUnsafe: false });
  }
  return [...faults, ...restartFaults(state)];
}

function restartFaults({ replicas, settings }: TopicState): TopicFault[] {
  if (replicas === 1 || Number(settings.get("min.insync.replicas")?.value ?? 0) < replicas)
    return [];

  const text =
    `All ${replicas} replicas must be in sync, so writes fail whenever a broker restarts. ` +
    `Use ${replicas + 1} replicas.`;
  return [{ text, isUnsafe: false }];
}
