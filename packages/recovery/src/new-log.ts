// Replaces what Kafka has lost with a log that goes on from what MySQL holds. It may be cut short at
// any step, and run again.
import { setTimeout } from "node:timers/promises";
import * as rounds from "@laurel/round-service/repair";
import * as settlement from "@laurel/settlement/repair";
import { kafkaSettings, mysqlSettings, type Environment } from "@laurel/shared/config";
import {
  holdCheckpoints,
  Ledger,
  readAllCheckpoints,
  releaseCheckpoints,
  type Sql,
} from "@laurel/shared/ledger";
import { Log, migrateLog } from "@laurel/shared/log";
import { findBrokenCheckpoints, type LogStores, type LostPartitions } from "@laurel/shared/repair";

/** Gateways start their view again within this time, so none mistakes the new log for the old. */
const GATEWAYS_NOTICE_MS = 2000;

export interface NewLogProgress {
  found(topics: string[]): void;
  roundsPrepared(count: number): void;
  /** Only MySQL now holds the earlier scores of this many rounds. */
  prepared(outlived: number): void;
  definitionsLogged(): void;
}

/** Whether Kafka lacks records that MySQL has read. */
export async function hasLostLog(env: Environment): Promise<boolean> {
  const stores = { ledger: new Ledger(mysqlSettings(env)), log: new Log(kafkaSettings(env)) };

  try {
    const broken = await findBrokenCheckpoints(stores, await stores.log.missingTopics());
    return broken.some(({ fault }) => fault === "lost");
  } finally {
    await Promise.all([stores.ledger.close(), stores.log.close()]);
  }
}

/** False if nothing is lost. */
export async function replaceLostLog(
  stores: settlement.Stores,
  env: Environment,
  progress: NewLogProgress,
): Promise<boolean> {
  const { ledger, log } = stores;
  const lost = await holdConsumers(stores);
  if (lost.size === 0) return false;
  progress.found([...lost.keys()].sort());

  // MySQL is made ready first, since gateways answer again as soon as the topics exist.
  let outlived = 0;
  for await (const roundKeys of settlement.roundsOfLostLog(ledger, lost)) {
    await rounds.markOutlived(ledger, roundKeys);
    outlived += roundKeys.length;
  }
  await settlement.forgetOffsets(stores, lost, progress.roundsPrepared);
  await rounds.unpublishDefinitions(ledger, lost);
  progress.prepared(outlived);

  await migrateLog(kafkaSettings(env), env, await countScorePartitions(ledger));
  await rounds.relogKeys(stores, lost);
  await settlement.relogModeration(stores, lost);
  await rounds.relogDefinitions(stores);
  progress.definitionsLogged();

  await Promise.all([
    settlement.relogResults(stores, lost),
    settlement.relogProfiles(stores, lost),
    rounds.relogDeliveries(stores, lost),
    rounds.relogAuditLog(stores, lost),
    setTimeout(GATEWAYS_NOTICE_MS),
  ]);
  await releaseCheckpoints(ledger, await log.clusterId());
  return true;
}

/** Stops every consumer of a partition that has lost records, where its new records will begin. */
async function holdConsumers(stores: LogStores): Promise<LostPartitions> {
  const { ledger, log } = stores;
  // A partition that is only cut short still starts with old records, up to about these dates.
  const oldScoresEndAt = await settlement.lastAppliedDates(ledger);
  const missing = await log.missingTopics();
  const lost: LostPartitions = new Map();

  for (const { topic, partition, fault } of await findBrokenCheckpoints(stores, missing)) {
    if (fault !== "lost" || lost.get(topic)?.has(partition)) continue;

    const date = topic === "scores" ? oldScoresEndAt.get(partition) : Infinity;
    const offsets = missing.includes(topic)
      ? undefined
      : await (date === Infinity ? log.ends(topic) : log.offsetsAt(topic, date ?? 0));

    const resumeAt = await holdCheckpoints(ledger, topic, partition, offsets?.get(partition) ?? 0);
    lost.set(topic, (lost.get(topic) ?? new Map()).set(partition, resumeAt));
  }
  return lost;
}

/** How many partitions the scores topic had. Rounds that are under way need them all. */
async function countScorePartitions(sql: Sql): Promise<number> {
  const ofScores = (await readAllCheckpoints(sql)).filter(({ topic }) => topic === "scores");
  return Math.max(0, ...ofScores.map(({ partition }) => partition + 1));
}
