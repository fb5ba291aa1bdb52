// Reads the moderation tables, which settlement writes from the log.
import type { Sql } from "@laurel/shared/ledger";

export interface StoredBan {
  userId: string;
  reason: string | null;
  bannedAt: number;
  since: number | null;
  expiresAt: number | null;
}

export interface ErasureProgress {
  erasureId: string;
  requestedAt: number;
  doneAt: number | null;
  rounds: number;
}

export function readBans(
  sql: Sql,
  incarnation: string,
  page: { prefix: string; afterUserId: string; limit: number },
): Promise<StoredBan[]> {
  return sql.rows(
    `SELECT user_id AS userId, reason, changed_at AS bannedAt, since, expires_at AS expiresAt
     FROM ban WHERE incarnation = ? AND user_id > ? AND banned
       AND user_id >= ? AND user_id < CONCAT(CAST(? AS BINARY), x'FF') ORDER BY user_id LIMIT ?`,
    [incarnation, page.afterUserId, page.prefix, page.prefix, page.limit],
  );
}

const ERASURES = `SELECT erasure_id AS erasureId, requested_at AS requestedAt, done_at AS doneAt, rounds
  FROM erasure`;

export async function readErasure(sql: Sql, id: string): Promise<ErasureProgress | undefined> {
  return (await sql.rows<ErasureProgress>(`${ERASURES} WHERE erasure_id = ?`, [id]))[0];
}

/** Newest first. */
export function readErasures(
  sql: Sql,
  [requestedAt, erasureId]: [requestedAt: number, erasureId: string],
  limit: number,
): Promise<ErasureProgress[]> {
  return sql.rows(
    `${ERASURES} WHERE requested_at < ? OR (requested_at = ? AND erasure_id < ?)
     ORDER BY requested_at DESC, erasure_id DESC LIMIT ?`,
    [requestedAt, requestedAt, erasureId, limit],
  );
}
