// The tables erasure and erasure_step. A step is kept only while its erasure is pending.
import type { Ledger, Sql } from "@laurel/shared/ledger";
import type { ErasureDefinition } from "@laurel/shared/log";
import { groupBy } from "@laurel/shared/runtime";
import { PAGE_ROWS } from "./bulk.ts";

/** The one step that is not the key of a round. */
const LEFT_LEDGER = "left ledger";

export interface PendingErasure {
  erasureId: string;
  userId: string;
  requestedAt: number;
  /** The keys of the rounds that the player has been erased from, or is just being. */
  cleared: Set<string>;
  /** Done with MySQL, it waits for ClickHouse. What the player posts now is a new player's. */
  hasLeftLedger: boolean;
}

export async function writeErasure(sql: Sql, erasure: ErasureDefinition): Promise<void> {
  const { erasureId, userId, requestedAt, doneAt, rounds } = erasure;

  await sql.run(
    `INSERT INTO erasure (erasure_id, user_id, requested_at, done_at, rounds) VALUES (?)
     ON DUPLICATE KEY UPDATE user_id = IF(VALUES(done_at) IS NULL, user_id, NULL),
       done_at = COALESCE(done_at, VALUES(done_at)), rounds = GREATEST(rounds, VALUES(rounds))`,
    [[erasureId, userId, requestedAt, doneAt, rounds]],
  );
  if (doneAt !== null) await sql.run("DELETE FROM erasure_step WHERE erasure_id = ?", [erasureId]);
}

export async function deleteErasure(sql: Sql, erasureId: string): Promise<void> {
  await sql.run("DELETE FROM erasure WHERE erasure_id = ?", [erasureId]);
}

/** In a replay the step may be read after its erasure's end, or before its request. */
export async function noteClearedRound(sql: Sql, erasureId: string, step: string): Promise<void> {
  const done = "SELECT 1 FROM erasure WHERE erasure_id = ? AND done_at IS NOT NULL";
  if ((await sql.rows(done, [erasureId])).length > 0) return;

  await sql.run("INSERT IGNORE INTO erasure_step (erasure_id, step) VALUES (?)", [
    [erasureId, step],
  ]);
}

/** Not logged: a MySQL that is restored to before this must be searched again. */
export function noteLeftLedger(sql: Sql, erasureId: string): Promise<void> {
  return noteClearedRound(sql, erasureId, LEFT_LEDGER);
}

/** Oldest first, from just after another. */
export async function readPendingErasures(
  sql: Sql,
  after: PendingErasure | undefined,
  limit: number,
): Promise<PendingErasure[]> {
  const { requestedAt = -1, erasureId = "" } = after ?? {};
  const pending = await sql.rows<Omit<PendingErasure, "cleared" | "hasLeftLedger">>(
    `SELECT erasure_id AS erasureId, user_id AS userId, requested_at AS requestedAt FROM erasure
     WHERE done_at IS NULL AND (requested_at > ? OR (requested_at = ? AND erasure_id > ?))
     ORDER BY requested_at, erasure_id LIMIT ?`,
    [requestedAt, requestedAt, erasureId, limit],
  );
  if (pending.length === 0) return [];

  const steps = await sql.rows<{ erasureId: string; step: string }>(
    "SELECT erasure_id AS erasureId, step FROM erasure_step WHERE erasure_id IN (?)",
    [pending.map((erasure) => erasure.erasureId)],
  );
  const stepsOf = groupBy(steps, (row) => row.erasureId);

  return pending.map((erasure) => {
    const cleared = new Set(stepsOf.get(erasure.erasureId)?.map(({ step }) => step));
    return { ...erasure, hasLeftLedger: cleared.delete(LEFT_LEDGER), cleared };
  });
}

/** Whether any erasure is pending, or ended at or after this time. */
export async function hasErasureSince(sql: Sql, at: number): Promise<boolean> {
  const select = "SELECT 1 FROM erasure WHERE done_at IS NULL OR done_at >= ? LIMIT 1";
  return (await sql.rows(select, [at])).length > 0;
}

export function allErasures(ledger: Ledger): AsyncIterable<ErasureDefinition[]> {
  return ledger.pages(
    `SELECT 'erasure' AS type, erasure_id AS erasureId, user_id AS userId,
       requested_at AS requestedAt, done_at AS doneAt, rounds FROM erasure`,
    [],
    PAGE_ROWS,
  );
}
