import { readPositions, type Sql, type Subscription } from "@laurel/shared/ledger";
import type { Log } from "@laurel/shared/log";
import { LRUCache } from "lru-cache";

const KEPT_MS = 1000;

/** How long a consumer's oldest unread record has waited. The log says so even if it is frozen. */
async function measure(sql: Sql, log: Log, subscription: Subscription): Promise<number> {
  const { topic } = subscription;
  const ends = await log.ends(topic);
  const positions = await readPositions(sql, subscription);

  const now = Date.now();
  const sentAt = [...ends].map(async ([partition, end]) => {
    const next = positions.get(partition) ?? 0;
    return (next < end ? await log.sentAt(topic, partition, next) : undefined) ?? now;
  });
  return (now - Math.min(now, ...(await Promise.all(sentAt)))) / 1000;
}

/** Gives the lag in seconds. Every open console asks, so they share one measurement. */
export function lagMeter(sql: Sql, log: Log): (subscription: Subscription) => Promise<number> {
  const recent = new LRUCache<Subscription, number>({
    max: 10,
    ttl: KEPT_MS,
    fetchMethod: (subscription) => measure(sql, log, subscription),
  });
  return (subscription) => recent.forceFetch(subscription);
}
