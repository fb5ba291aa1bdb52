import { readPositions, type Subscription } from "../ledger/index.ts";
import type { Positions } from "../log/index.ts";
import type { Check, Finding } from "./findings.ts";
import { findBrokenCheckpoints, type LogStores } from "./log-fit.ts";

const FAULTS = {
  lost: { what: "lacks records that MySQL has read", cure: "laurel migrate --new-log" },
  expired: {
    what: "has expired records that MySQL has not read",
    cure: "restore a newer backup, or laurel replay --accept-expired",
  },
};

export function checkLogFit(stores: LogStores): Check {
  return {
    name: "the log with MySQL's place in it",
    async *run(): AsyncGenerator<Finding> {
      const missing = await stores.log.missingTopics();
      const broken = await findBrokenCheckpoints(stores, missing);

      for (const [fault, { what, cure }] of Object.entries(FAULTS)) {
        const topics = broken
          .filter((checkpoint) => checkpoint.fault === fault)
          .map(({ topic }) => topic);
        for (const topic of new Set(topics)) {
          const text = `the ${topic} topic ${what}`;
          yield { state: "differs", store: "Kafka", what: text, cure, isFatal: true };
        }
      }
      if (broken.length === 0 && missing.length > 0) {
        const what = `these topics are missing: ${missing.join(", ")}`;
        yield { state: "differs", store: "Kafka", what, cure: "laurel migrate", isFatal: true };
      }
    },
  };
}

/** Waits for consumers to read what the log held when this first ran. */
export function checkCatchUp({ ledger, log }: LogStores, subscriptions: Subscription[]): Check {
  const goals = new Map<Subscription, Positions>();

  return {
    name: "the log with its readers",
    async *run(_scope, advance): AsyncGenerator<Finding> {
      for (const subscription of subscriptions) {
        const { consumer, topic } = subscription;
        if (!goals.has(subscription)) goals.set(subscription, await log.ends(topic));
        const positions = await readPositions(ledger, subscription);

        let unread = 0;
        for (const [partition, end] of goals.get(subscription)!) {
          unread += Math.max(end - (positions.get(partition) ?? 0), 0);
        }
        advance(1);
        if (unread === 0) continue;

        yield {
          state: "behind",
          store: consumer === "analytics-sync" ? "ClickHouse" : "MySQL",
          what: `${consumer} has yet to read ${unread} of the ${topic} topic's records`,
          cure: `start ${consumer}, or read its log`,
        };
      }
    },
  };
}
