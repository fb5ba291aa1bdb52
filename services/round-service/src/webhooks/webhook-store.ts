import { selectDefinitions, type Sql } from "@laurel/shared/ledger";
import type { WebhookDefinition } from "@laurel/shared/log";

export const MAX_WEBHOOKS = 100;

function selectWebhooks(
  sql: Sql,
  where: string,
  values: unknown[] = [],
): Promise<WebhookDefinition[]> {
  return selectDefinitions(
    sql,
    ["webhook"],
    `SELECT definition FROM webhook WHERE ${where}`,
    values,
  );
}

/** In order of id. */
export function liveWebhooks(sql: Sql): Promise<WebhookDefinition[]> {
  return selectWebhooks(sql, "live = TRUE ORDER BY webhook_id");
}

/** With those that were deleted. */
export function publishedWebhooks(sql: Sql): Promise<WebhookDefinition[]> {
  return selectWebhooks(sql, "published = TRUE");
}

export async function findWebhook(sql: Sql, id: string): Promise<WebhookDefinition | undefined> {
  return (await selectWebhooks(sql, "webhook_id = ? AND live", [id]))[0];
}

/** Also finds one that was deleted. */
export async function lockWebhook(sql: Sql, id: string): Promise<WebhookDefinition | undefined> {
  return (await selectWebhooks(sql, "webhook_id = ? FOR UPDATE", [id]))[0];
}

/** Stores a version as unpublished. Fails with ER_DUP_ENTRY if `stored` was wrongly missing. */
export async function storeWebhook(
  sql: Sql,
  webhook: WebhookDefinition,
  stored: WebhookDefinition | undefined,
): Promise<void> {
  const live = webhook.deletedAt === null;
  const untidy = !live || webhook.createdAt !== stored?.createdAt;
  const values = [live, untidy, webhook.version, JSON.stringify(webhook), webhook.webhookId];

  await sql.run(
    stored
      ? `UPDATE webhook SET live = ?, untidy = untidy OR ?, version = ?, definition = ?,
           published = FALSE WHERE webhook_id = ?`
      : `INSERT INTO webhook (live, untidy, version, definition, webhook_id, published)
         VALUES (?, ?, ?, ?, ?, FALSE)`,
    values,
  );
}

export function untidyWebhooks(sql: Sql): Promise<WebhookDefinition[]> {
  return selectWebhooks(sql, "untidy = TRUE AND published LIMIT ?", [MAX_WEBHOOKS]);
}

export async function markTidy(sql: Sql, { webhookId, version }: WebhookDefinition): Promise<void> {
  await sql.run("UPDATE webhook SET untidy = FALSE WHERE webhook_id = ? AND version = ?", [
    webhookId,
    version,
  ]);
}
