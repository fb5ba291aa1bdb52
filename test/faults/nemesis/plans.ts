import { upTo } from "@laurel/shared/runtime";
import type { Random } from "../random.ts";
import { SERVICES } from "../system/cluster.ts";
import {
  keyLost,
  mysqlEmptied,
  mysqlRestored,
  redisRolledBack,
  redisWiped,
} from "./data-faults.ts";
import type { Fault } from "./fault.ts";
import {
  newerRecord,
  scoresRedelivered,
  topicsCompacted,
  topicsLost,
  undecodableRecord,
} from "./log-faults.ts";
import { harmReplies, receiverFailing } from "./network-faults.ts";
import { PHASES } from "./phases.ts";
import {
  killService,
  killStore,
  pauseService,
  roundServiceAway,
  stepClock,
} from "./process-faults.ts";
import { shardRolledBack } from "./shard-rollback.ts";
import type { Wave } from "./wave.ts";

/** Gives the next wave, knowing how many faults have fired so far. */
export type Plan = (random: Random, firedSoFar: () => number) => Iterable<Wave>;

const LINKS = ["client", "kafka", "mysql", "redis"] as const;

const KILLS = [
  ...SERVICES.map(killService),
  ...(["kafka", "mysql", "redis"] as const).map(killStore),
];

const QUICK = [
  ...LINKS.flatMap((link) => [harmReplies(link, "cut"), harmReplies(link, "delayed")]),
  harmReplies("clickhouse", "cut"),
  harmReplies("clickhouse", "delayed"),
  keyLost,
  keyLost,
  shardRolledBack,
  redisWiped,
  redisRolledBack,
  stepClock("forwards"),
  stepClock("back"),
  scoresRedelivered,
  undecodableRecord,
  topicsCompacted,
  receiverFailing,
];

/** Each of these holds a wave up for many seconds, so they come together, in every other wave. */
const SLOW = [
  ...SERVICES.map(pauseService),
  ...LINKS.map((link) => harmReplies(link, "silenced")),
  pauseService("settlement"),
  harmReplies("mysql", "silenced"),
  mysqlRestored,
  mysqlRestored,
];

/** Each strikes once, when this share of the faults has fired. */
const RARE: [share: number, fault: Fault][] = [
  [0.15, newerRecord],
  [0.3, mysqlEmptied],
  [0.5, roundServiceAway],
  [0.65, mysqlEmptied],
];

const LOG_LOST_AT_SHARE = 0.88;

/** Deals every card before it deals any again. */
function deck<Card>(cards: Card[], random: Random): () => Card {
  let left: Card[] = [];
  return () => (left.length > 0 ? left : (left = random.sample(cards))).pop()!;
}

/** Every kind of fault. From about 200 on, each process is also killed in each phase. */
export function longPlan(count: number): Plan {
  return function* (random, firedSoFar) {
    const kills = PHASES.map(() => deck(KILLS, random));
    const [quick, slow] = [deck(QUICK, random), deck(SLOW, random)];
    const rare = [...RARE];
    let hasLog = true;

    for (let number = 0; firedSoFar() < count; number++) {
      const share = firedSoFar() / count;

      if (hasLog && share >= LOG_LOST_AT_SHARE) {
        hasLog = false;
        yield { phase: "ingest", aimed: [topicsLost], others: [] };
      }

      const others = upTo(5).map(quick);
      if (number % 2 === 1) others.push(slow(), slow());
      if (rare[0] && share >= rare[0][0]) others.push(rare.shift()![1]);

      const index = number % PHASES.length;
      yield {
        phase: PHASES[index]!,
        aimed: upTo(2).map(kills[index]!),
        // A backup is of no use without the log that follows it.
        others: others.filter((fault) => hasLog || fault !== mysqlRestored),
      };
    }
  };
}

/** Each kind of fault once, in about three minutes. */
export const everyKindPlan: Plan = function* (random) {
  const [kills, quick] = [random.sample(KILLS), random.sample(QUICK)];
  const slow = [...new Map(SLOW.map((fault) => [fault.name, fault])).values()];
  const last = [[newerRecord], random.sample(slow), [mysqlEmptied, roundServiceAway], []];

  for (const [index, phase] of (["sealing", "folding", "archive", "refill"] as const).entries()) {
    if (index === 3) yield { phase: "ingest", aimed: [topicsLost], others: [] };
    const others = [...quick.splice(0, Math.ceil(QUICK.length / 4)), ...last[index]!];
    yield { phase, aimed: kills.splice(0, 2), others };
  }
};

/** A few waves that touch every store. The first wave leaves Kafka and the gateways alone. */
export const shortPlan: Plan = () => [
  {
    phase: "settling",
    aimed: [killService("settlement"), killStore("mysql"), killStore("redis")],
    others: [stepClock("forwards"), harmReplies("redis", "cut"), undecodableRecord],
  },
  {
    phase: "refill",
    aimed: [killService("settlement"), killService("ingest-gateway")],
    others: [mysqlRestored, harmReplies("client", "cut"), harmReplies("kafka", "cut"), keyLost],
  },
  {
    phase: "folding",
    aimed: [killStore("kafka"), pauseService("settlement")],
    others: [killService("round-service"), harmReplies("mysql", "cut"), redisRolledBack],
  },
  { phase: "ingest", aimed: [scoresRedelivered], others: [] },
  // Alone and last, so that no refill for another reason can hide it.
  { phase: "ingest", aimed: [shardRolledBack], others: [] },
];

/** Leaves out the faults whose names hold this text, to narrow a failure down. */
export function without(text: string, plan: Plan): Plan {
  const keep = (faults: Fault[]) => faults.filter(({ name }) => !name.includes(text));

  return function* (random, firedSoFar) {
    for (const { phase, aimed, others } of plan(random, firedSoFar)) {
      const wave = { phase, aimed: keep(aimed), others: keep(others) };
      if (wave.aimed.length + wave.others.length > 0) yield wave;
    }
  };
}
