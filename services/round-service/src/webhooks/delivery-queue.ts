// The pending rows of webhook_delivery, as a queue that several copies share.
import type { Sql } from "@laurel/shared/ledger";
import type { WebhookDefinition } from "@laurel/shared/log";
import { selectDeliveries, type StoredDelivery } from "./delivery-store.ts";
import type { Outcome } from "./post.ts";

const IN_MS = "NOW(3) + INTERVAL ? * 1000 MICROSECOND";

export async function webhooksWithDue(sql: Sql): Promise<string[]> {
  const rows = await sql.rows<{ webhookId: string }>(
    `SELECT DISTINCT webhook_id AS webhookId FROM webhook_delivery FORCE INDEX (by_due)
     WHERE next_attempt_at <= NOW(3)`,
  );
  return rows.map((row) => row.webhookId);
}

/** Takes due deliveries for `leaseMs`. If this process dies, they come due again after that. */
export async function claimDue(
  sql: Sql,
  { webhookId, createdAt }: WebhookDefinition,
  limit: number,
  leaseMs: number,
): Promise<StoredDelivery[]> {
  const due = await selectDeliveries(
    sql,
    `webhook_id = ? AND next_attempt_at <= NOW(3) AND webhook_created_at + 0 = ?
     ORDER BY next_attempt_at LIMIT ?`,
    [webhookId, createdAt, limit],
  );

  const claimed: StoredDelivery[] = [];
  for (const delivery of due) {
    const matched = await sql.run(
      `UPDATE webhook_delivery SET next_attempt_at = ${IN_MS}
       WHERE delivery_id = ? AND next_attempt_at <= NOW(3)`,
      [leaseMs, delivery.deliveryId],
    );
    if (matched === 1) claimed.push(delivery);
  }
  return claimed;
}

/** Keeps a success that another attempt had meanwhile, and a request to try again at once. */
export async function storeFailure(
  sql: Sql,
  deliveryId: string,
  { status, error }: Outcome,
  retryMs: number,
): Promise<void> {
  await sql.run(
    `UPDATE webhook_delivery SET attempts = attempts + 1, last_status = ?, last_error = ?,
       next_attempt_at = IF(next_attempt_at <= NOW(3), next_attempt_at, ${IN_MS})
     WHERE delivery_id = ? AND next_attempt_at IS NOT NULL`,
    [status, error?.slice(0, 255) ?? null, retryMs, deliveryId],
  );
}
