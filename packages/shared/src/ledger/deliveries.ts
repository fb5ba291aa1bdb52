import type { Sql } from "./ledger.ts";

/** The webhook deliveries that have not succeeded yet, and how long the oldest has waited. */
export async function measurePendingDeliveries(
  sql: Sql,
): Promise<{ count: number; waitSeconds: number }> {
  const [pending] = await sql.rows<{ count: number; firstSettledAt: number | null }>(
    `SELECT COUNT(*) AS count, MIN(settled_at) AS firstSettledAt
     FROM webhook_delivery WHERE next_attempt_at IS NOT NULL`,
  );
  const waitMs = Date.now() - (pending!.firstSettledAt ?? Infinity);
  return { count: pending!.count, waitSeconds: Math.max(waitMs, 0) / 1000 };
}
