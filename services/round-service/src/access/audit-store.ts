// The tables audit_entry and audit_player.
import type { BoardLimit } from "@laurel/shared/contracts";
import { literal, selectAuditEntries, type Sql } from "@laurel/shared/ledger";
import type { AuditRecord } from "@laurel/shared/log";
import { withinLimit } from "../board-limit.ts";

/** The later of two records with one id replaces the earlier, as it does in the topic. */
export async function storeEntries(
  sql: Sql,
  records: AuditRecord[],
  { published }: { published: boolean },
): Promise<void> {
  const latest = [...new Map(records.map((record) => [record.entryId, record])).values()];
  if (latest.length === 0) return;

  // In the order in which marking them as published locks them, or the two could deadlock.
  latest.sort((a, b) => (a.entryId < b.entryId ? -1 : 1));

  const rows = latest.map((record) => {
    const { entryId, boardId, keyId, keyName, action, changeId } = record;
    return [entryId, boardId, keyId, keyName, action, changeId, published, JSON.stringify(record)];
  });
  await sql.run(
    `INSERT INTO audit_entry (entry_id, board_id, key_id, key_name, action, change_id, published, record)
     VALUES ? ON DUPLICATE KEY UPDATE board_id = VALUES(board_id), key_id = VALUES(key_id),
       key_name = VALUES(key_name), action = VALUES(action), change_id = VALUES(change_id),
       published = VALUES(published), record = VALUES(record)`,
    [rows],
  );
  await storePlayers(
    sql,
    latest.filter(({ userIds }) => userIds.length > 0),
  );
}

async function storePlayers(sql: Sql, records: AuditRecord[]): Promise<void> {
  if (records.length === 0) return;
  await sql.run("DELETE FROM audit_player WHERE entry_id IN (?)", [
    records.map(({ entryId }) => entryId),
  ]);

  const rows = records.flatMap(({ entryId, userIds }) =>
    userIds.filter((userId) => userId !== null).map((userId) => [userId, entryId]),
  );
  if (rows.length === 0) return;
  await sql.run("INSERT IGNORE INTO audit_player (user_id, entry_id) VALUES ?", [rows]);
}

export function readUnpublishedEntries(sql: Sql, limit: number): Promise<AuditRecord[]> {
  return selectAuditEntries(sql, "WHERE published = FALSE ORDER BY entry_id LIMIT ?", [limit]);
}

export async function markEntriesPublished(sql: Sql, records: AuditRecord[]): Promise<void> {
  await sql.run("UPDATE audit_entry SET published = TRUE WHERE entry_id IN (?)", [
    records.map(({ entryId }) => entryId),
  ]);
}

export interface EntryFilter {
  boards: BoardLimit;
  boardId?: string;
  /** A key's id or name. */
  actor?: string;
  beforeId?: string;
  limit: number;
}

const IS_FIRST_OF_ITS_CHANGE = `NOT EXISTS (SELECT 1 FROM audit_entry earlier
  WHERE earlier.change_id = e.change_id AND earlier.entry_id < e.entry_id)`;

/** Newest first, without the repeats that changed nothing. */
export async function listEntries(sql: Sql, filter: EntryFilter): Promise<AuditRecord[]> {
  const { boards, boardId, actor, beforeId, limit } = filter;
  const conditions = [
    withinLimit("board_id", boards),
    boardId !== undefined && `board_id = ${literal(boardId)}`,
    actor !== undefined && `${await actorColumn(sql, actor)} = ${literal(actor)}`,
    beforeId !== undefined && `entry_id < ${literal(beforeId)}`,
    IS_FIRST_OF_ITS_CHANGE,
  ];

  // No placeholders, since a key's name may hold a question mark.
  const where = conditions.filter(Boolean).join(" AND ");
  return selectAuditEntries(sql, `WHERE ${where} ORDER BY entry_id DESC LIMIT ${limit}`, []);
}

/** An id comes first, so that no key can pass for another by taking that one's id as its name. */
async function actorColumn(sql: Sql, actor: string): Promise<string> {
  const found = await sql.rows("SELECT 1 FROM audit_entry WHERE key_id = ? LIMIT 1", [actor]);
  return found.length > 0 ? "key_id" : "key_name";
}
