import type { BoardLimit } from "@laurel/shared/contracts";
import { selectBoards, type Sql } from "@laurel/shared/ledger";
import type { BoardDefinition } from "@laurel/shared/log";
import { withinLimit } from "../board-limit.ts";

/** Whatever makes rounds for a board, or depends on its settings, holds this lock. */
export async function lockBoard(sql: Sql, boardId: string): Promise<BoardDefinition | undefined> {
  for (;;) {
    const [found] = await sql.rows<{ incarnation: string }>(
      "SELECT incarnation FROM board WHERE live_id = ?",
      [boardId],
    );
    if (!found) return undefined;

    const [board] = await lockIncarnations(sql, [found.incarnation]);
    if (board?.deletedAt === null) return board;
  }
}

/** Every lock on a board is taken through its primary key, so that two never cross. */
export function lockIncarnations(sql: Sql, incarnations: string[]): Promise<BoardDefinition[]> {
  return selectBoards(sql, "incarnation IN (?) ORDER BY incarnation FOR UPDATE", [incarnations]);
}

export function listBoards(
  sql: Sql,
  boards: BoardLimit,
  afterId: string,
  limit: number,
): Promise<BoardDefinition[]> {
  const where = `live_id > ? AND ${withinLimit("live_id", boards)} ORDER BY live_id LIMIT ?`;
  return selectBoards(sql, where, [afterId, limit]);
}

/** When a board with this id was last made, or 0. */
export async function lastCreatedAt(sql: Sql, boardId: string): Promise<number> {
  const [row] = await sql.rows<{ createdAt: number | null }>(
    "SELECT MAX(created_at) AS createdAt FROM board WHERE board_id = ?",
    [boardId],
  );
  return row?.createdAt ?? 0;
}

/** Stores a version as unpublished. Fails with ER_DUP_ENTRY if another live board has its id. */
export async function storeBoard(sql: Sql, board: BoardDefinition): Promise<void> {
  const isLive = board.deletedAt === null;
  const row = {
    incarnation: board.incarnation,
    board_id: board.boardId,
    live_id: isLive ? board.boardId : null,
    source_incarnation: board.source?.incarnation ?? null,
    created_at: board.createdAt,
    hot_days: board.hotDays === "forever" ? null : board.hotDays,
    due_at: isLive && !board.schedule ? null : 0,
    version: board.version,
    published: false,
    definition: JSON.stringify(board),
  };

  // An upsert could match on live_id, and so overwrite another incarnation.
  const [names, values] = [Object.keys(row), Object.values(row)];
  const updated = await sql.run(
    `UPDATE board SET ${names.map((name) => `${name} = ?`).join()} WHERE incarnation = ?`,
    [...values, board.incarnation],
  );
  if (updated === 0) await sql.run(`INSERT INTO board (${names.join()}) VALUES (?)`, [values]);
}

/** Only published boards, so that nothing is removed for a deletion that the log might never see. */
export async function dueBoards(sql: Sql, now: number, limit: number): Promise<string[]> {
  const rows = await sql.rows<{ incarnation: string }>(
    `SELECT incarnation FROM board FORCE INDEX (by_due)
     WHERE due_at <= ? AND published ORDER BY due_at LIMIT ?`,
    [now, limit],
  );
  return rows.map((row) => row.incarnation);
}

export async function setBoardDue(
  sql: Sql,
  incarnation: string,
  dueAt: number | null,
): Promise<void> {
  await sql.run("UPDATE board SET due_at = ? WHERE incarnation = ?", [dueAt, incarnation]);
}
