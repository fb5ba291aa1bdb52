// The rows of webhook_delivery. Taking them out to send is in delivery-queue.ts.
import type { BoardLimit } from "@laurel/shared/contracts";
import type { Sql } from "@laurel/shared/ledger";
import type { DeliveryRecord, WebhookDefinition } from "@laurel/shared/log";
import { withinLimit } from "../board-limit.ts";
import { chunksOf } from "@laurel/shared/runtime";

const ROWS_PER_STATEMENT = 1000;

/** One event of one revision, owed to one webhook. Its `settledAt` is when the event happened. */
export type Owed = Omit<DeliveryRecord, "attempts" | "status" | "deliveredAt">;

export interface StoredDelivery extends Owed {
  attempts: number;
  lastStatus: number | null;
  lastError: string | null;
  nextAttemptAt: Date | null;
  deliveredAt: number | null;
}

const OWED_COLUMNS = `delivery_id, webhook_id, webhook_created_at, incarnation, board_id, round_id,
  revision, settled_at`;

function owedValues(owed: Owed): unknown[] {
  const { deliveryId, webhookId, webhookCreatedAt, incarnation, boardId, roundId } = owed;
  const names = [deliveryId, webhookId, webhookCreatedAt, incarnation, boardId, roundId];
  return [...names, owed.revision, owed.settledAt];
}

export function selectDeliveries(
  sql: Sql,
  where: string,
  values: unknown[],
): Promise<StoredDelivery[]> {
  return sql.rows(
    `SELECT delivery_id AS deliveryId, webhook_id AS webhookId,
       webhook_created_at AS webhookCreatedAt, incarnation, board_id AS boardId,
       round_id AS roundId, revision, settled_at AS settledAt, attempts, last_status AS lastStatus,
       last_error AS lastError, next_attempt_at AS nextAttemptAt, delivered_at AS deliveredAt
     FROM webhook_delivery WHERE ${where}`,
    values,
  );
}

/** Adds those that have no row yet, as due now. */
export async function addPending(sql: Sql, owed: Owed[]): Promise<void> {
  for (const chunk of chunksOf(owed, ROWS_PER_STATEMENT)) {
    await sql.run(
      `INSERT IGNORE INTO webhook_delivery (${OWED_COLUMNS}, next_attempt_at)
       VALUES ${chunk.map(() => "(?, NOW(3))").join()}`,
      chunk.map(owedValues),
    );
  }
}

/** Safe to repeat: a success that the row has seen does not cancel a later request to resend. */
export async function storeDelivered(sql: Sql, records: DeliveryRecord[]): Promise<void> {
  const isNews = "delivered_at IS NULL OR VALUES(delivered_at) > delivered_at";

  for (const chunk of chunksOf(records, ROWS_PER_STATEMENT)) {
    await sql.run(
      `INSERT INTO webhook_delivery (${OWED_COLUMNS}, attempts, last_status, delivered_at) VALUES ?
       ON DUPLICATE KEY UPDATE
         next_attempt_at = IF(${isNews}, NULL, next_attempt_at),
         last_error = IF(${isNews}, NULL, last_error),
         last_status = IF(${isNews}, VALUES(last_status), last_status),
         attempts = GREATEST(attempts, VALUES(attempts)),
         delivered_at = IF(${isNews}, VALUES(delivered_at), delivered_at)`,
      [chunk.map((r) => [...owedValues(r), r.attempts, r.status, r.deliveredAt])],
    );
  }
}

export interface DeliveriesFilter {
  boardId: string | undefined;
  roundId: string | undefined;
  boards: BoardLimit;
  isPendingOnly: boolean;
  after: [settledAt: number, deliveryId: string] | undefined;
  limit: number;
}

/** Latest revision first. */
export function listDeliveries(
  sql: Sql,
  { webhookId, createdAt }: WebhookDefinition,
  { boards, boardId, roundId, isPendingOnly, after, limit }: DeliveriesFilter,
): Promise<StoredDelivery[]> {
  const [settledAt, deliveryId] = after ?? [Number.MAX_SAFE_INTEGER, ""];
  const filters = [
    `AND ${withinLimit("board_id", boards)}`,
    boardId && "AND incarnation = (SELECT incarnation FROM board WHERE live_id = ?)",
    roundId && "AND round_id = ?",
    isPendingOnly ? "AND next_attempt_at IS NOT NULL" : "",
  ];
  const names = [boardId, roundId].filter(Boolean);

  return selectDeliveries(
    sql,
    `webhook_id = ? AND webhook_created_at = ? ${filters.join(" ")}
     AND settled_at <= ? AND (settled_at < ? OR delivery_id < ?)
     ORDER BY settled_at DESC, delivery_id DESC LIMIT ?`,
    [webhookId, createdAt, ...names, settledAt, settledAt, deliveryId, limit],
  );
}

/** Makes a delivery due now, delivered or not. Undefined if the webhook has no such delivery. */
export async function resend(
  sql: Sql,
  { webhookId, createdAt }: WebhookDefinition,
  deliveryId: string,
): Promise<StoredDelivery | undefined> {
  const where = "delivery_id = ? AND webhook_id = ? AND webhook_created_at = ?";
  const values = [deliveryId, webhookId, createdAt];

  await sql.run(`UPDATE webhook_delivery SET next_attempt_at = NOW(3) WHERE ${where}`, values);
  return (await selectDeliveries(sql, where, values))[0];
}

/** Cuts short the longest waits of a webhook's pending deliveries. */
export async function hurryPending(sql: Sql, webhookId: string): Promise<void> {
  await sql.run(
    `UPDATE webhook_delivery SET next_attempt_at = NOW(3)
     WHERE webhook_id = ? AND next_attempt_at > NOW(3) ORDER BY next_attempt_at DESC LIMIT 10000`,
    [webhookId],
  );
}

export async function removeDelivery(sql: Sql, deliveryId: string): Promise<void> {
  await sql.run("DELETE FROM webhook_delivery WHERE delivery_id = ?", [deliveryId]);
}

export function removeBoardDeliveries(
  sql: Sql,
  incarnation: string,
  limit: number,
): Promise<number> {
  return sql.run("DELETE FROM webhook_delivery WHERE incarnation = ? LIMIT ?", [
    incarnation,
    limit,
  ]);
}

/** Removes some deliveries of the deleted webhooks that have had this one's id, and counts them. */
export function removeDeadDeliveries(sql: Sql, webhook: WebhookDefinition): Promise<number> {
  const { webhookId, createdAt, deletedAt } = webhook;
  return sql.run(
    "DELETE FROM webhook_delivery WHERE webhook_id = ? AND webhook_created_at < ? LIMIT ?",
    [webhookId, deletedAt === null ? createdAt : createdAt + 1, ROWS_PER_STATEMENT],
  );
}
