import { kafkaSettings } from "@laurel/shared/config";
import { APPLIED_SCORES } from "@laurel/shared/ledger";
import {
  ALL_TOPICS,
  packScore,
  profileMessage,
  shardMessage,
  TOPICS,
  type OutgoingMessage,
} from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { upTo } from "@laurel/shared/runtime";
import { check } from "../check/check.ts";
import type { Run } from "../run.ts";
import { compact } from "../system/compaction.ts";
import { eventually, now, seconds, sleep } from "../time.ts";
import type { Fault } from "./fault.ts";

/** Kafka may just have come back. The suite's own producer has the proxy to itself meanwhile. */
const NEEDS_KAFKA = ["kafka", "kafka link"];

async function append({ cluster }: Run, message: OutgoingMessage): Promise<number> {
  await eventually(30_000, () => cluster.log.ends(message.topic));

  const [offset] = await eventually(30_000, () => cluster.log.append([message]));
  return offset!;
}

/** No crash causes this on one MySQL, where a checkpoint commits with its batch. One on Vitess can. */
export const scoresRedelivered: Fault = {
  name: "scores delivered again",
  needs: ["mysql", "mysql link"],
  async strike({ cluster }, random) {
    const rewind = () =>
      cluster.ledger.run(
        `UPDATE log_checkpoint SET next_offset = GREATEST(0, next_offset - ?)
         WHERE consumer = ? AND topic = ? AND next_offset > 0`,
        [random.between(50, 500), APPLIED_SCORES.consumer, APPLIED_SCORES.topic],
      );
    return (await eventually(30_000, rewind)) > 0;
  },
};

export const undecodableRecord: Fault = {
  name: "an undecodable record",
  needs: NEEDS_KAFKA,
  async strike(run, random) {
    const topic = random.pick(["scores", "scores", "definitions", "revisions"] as const);
    const partition = topic === "scores" ? random.between(0, 3) : 0;
    const value = random.pick(["\u0000not JSON", '{"v":1,"type":"scores"', '{"v":1,"type":"?"}']);

    const offset = await append(run, { topic, partition, key: crypto.randomUUID(), value });
    run.planted.add(`${topic}:${partition}:${offset}`);
    return true;
  },
};

/** Whoever reads a topic from further back meets it: a gateway that starts, a restore, `verify`. */
export const topicsCompacted: Fault = {
  name: "every compacted topic compacted",
  needs: NEEDS_KAFKA,
  async strike({ cluster }) {
    const settings = kafkaSettings(cluster.env);
    const topics = ALL_TOPICS.filter((topic) => TOPICS[topic].compacted);

    // Two batches too large to share a fetch. The first will lose its last record.
    const [first, second] = [bulkProfiles("first"), bulkProfiles("second")];
    for (const batch of [first, second, first.slice(-1)]) {
      await eventually(30_000, () => cluster.log.append(batch));
    }

    await eventually(30_000, () => compact(settings, topics));
    return true;
  },
};

function bulkProfiles(name: string): OutgoingMessage[] {
  const profile = JSON.stringify({ avatar: "a".repeat(1000) });
  return upTo(600).map((number) => profileMessage({ userId: `bulk-${name}-${number}`, profile }));
}

/** A score that only the next release can read. It must wait for the upgrade, and then count. */
export const newerRecord: Fault = {
  name: "a record from a newer version",
  needs: [...NEEDS_KAFKA, "settlement", "analytics-sync"],
  async strike(run) {
    const { cluster, history, openRounds } = run;
    const release = cluster.commandControls.release + 1;
    const [userId, finishedAt] = [`steady-release-${release}`, history.nextFinish()];

    const rest = { subscore: 0, version: 0, attributes: null, eventId: "match", banStamp: 0 };
    const scores = [packScore({ userId, score: 7, finishedAt, ...rest })];
    const shard = shardOf(userId, openRounds.marathon.rules.shards);
    const message = shardMessage(openRounds.marathon, shard, { type: "scores", scores });

    const value = JSON.stringify({ ...JSON.parse(String(message.value)), v: release });
    await append(run, { ...message, value });

    const score = { user_id: userId, score: 7, finished_at: new Date(finishedAt).toISOString() };
    history.round("marathon", "r1").record(userId, { kind: "score", score, outcome: "accepted" });

    await sleep(2000);
    await upgrade(run, release);
    return true;
  },
};

async function upgrade({ cluster }: Run, release: number): Promise<void> {
  const consumers = [...cluster.copiesOf("settlement"), ...cluster.copiesOf("analytics-sync")];
  cluster.commandControls.set({ release });

  await Promise.all(
    consumers.map(async ({ controls, process }) => {
      controls.set({ release });
      await process.end("SIGTERM");
      process.start();
    }),
  );
}

/** What MySQL had not read yet is lost with the log, so the clients rest meanwhile. */
export const topicsLost: Fault = {
  name: "kafka's topics lost",
  needs: NEEDS_KAFKA,
  disturbsIngest: true,
  async strike(run) {
    const { cluster, workload } = run;

    await workload.stop();

    // The last chance to compare the stores with this log.
    for await (const problem of check(run)) run.http.faults.push(problem);
    run.say(`${seconds(now())}: ${run.http.faults.length} problems before the log is lost`);

    await cluster.stores.loseKafkaDisk();
    await cluster.migrate("--new-log");

    workload.start();
    return true;
  },
};
