import {
  type Ledger,
  measurePendingDeliveries,
  selectBoards,
  type Sql,
} from "@laurel/shared/ledger";
import type { DeliveryRecord } from "@laurel/shared/log";
import { Gauge } from "prom-client";
import { removeDeadDeliveries, storeDelivered } from "./delivery-store.ts";
import { liveWebhooks, markTidy, untidyWebhooks } from "./webhook-store.ts";

const backlog = new Gauge({
  name: "laurel_webhook_backlog",
  help: "Deliveries that no receiver has taken yet. Every copy reports the same total.",
});

const waitSeconds = new Gauge({
  name: "laurel_webhook_wait_seconds",
  help: "How long ago the revision of the oldest of those deliveries settled",
});

/** Removes the deliveries of deleted webhooks, and measures the backlog. */
export async function keepUpDeliveries(ledger: Ledger, signal: AbortSignal): Promise<void> {
  for (const webhook of await untidyWebhooks(ledger)) {
    while ((await removeDeadDeliveries(ledger, webhook)) > 0) signal.throwIfAborted();
    await markTidy(ledger, webhook);
  }

  const pending = await measurePendingDeliveries(ledger);
  backlog.set(pending.count);
  waitSeconds.set(pending.waitSeconds);
}

/** Takes successes back from the log, but for those of webhooks and boards that are deleted. */
export async function restoreDeliveries(sql: Sql, records: DeliveryRecord[]): Promise<void> {
  if (records.length === 0) return;

  const incarnations = records.map((record) => record.incarnation);
  const boards = await selectBoards(sql, "incarnation IN (?) AND live_id IS NOT NULL", [
    incarnations,
  ]);
  const webhooks = await liveWebhooks(sql);

  const liveBoards = new Set(boards.map((board) => board.incarnation));
  const createdAt = new Map(webhooks.map((webhook) => [webhook.webhookId, webhook.createdAt]));
  const isLive = (record: DeliveryRecord): boolean =>
    liveBoards.has(record.incarnation) &&
    createdAt.get(record.webhookId) === record.webhookCreatedAt;

  await storeDelivered(sql, records.filter(isLive));
}
