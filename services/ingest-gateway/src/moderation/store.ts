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
  requestedAt: number;
  doneAt: number | null;
  rounds: number;
}

export function readBans(
  sql: Sql,
  incarnation: string,
  page: { afterUserId: string; limit: number },
): Promise<StoredBan[]> {
  return sql.rows(
    `SELECT user_id AS userId, reason, changed_at AS bannedAt, since, expires_at AS expiresAt
     FROM ban WHERE incarnation = ? AND user_id > ? AND banned ORDER BY user_id LIMIT ?`,
    [incarnation, page.afterUserId, page.limit],
  );
}

export async function readErasure(sql: Sql, id: string): Promise<ErasureProgress | undefined> {
  const [progress] = await sql.rows<ErasureProgress>(
    `SELECT requested_at AS requestedAt, done_at AS doneAt, rounds FROM erasure
     WHERE erasure_id = ?`,
    [id],
  );
  return progress;
}
