// Reads the audit log's tables, which the round service writes.
import type { Actor } from "../contracts/index.ts";
import { auditRecordSchema, type AuditRecord } from "../log/index.ts";
import type { Sql } from "./ledger.ts";

/** `rest` follows the table's name, which it may call `e`. */
export async function selectAuditEntries(
  sql: Sql,
  rest: string,
  values: unknown[],
): Promise<AuditRecord[]> {
  const rows = await sql.rows<{ record: string }>(
    `SELECT e.record FROM audit_entry e ${rest}`,
    values,
  );
  return rows.map(({ record }) => auditRecordSchema.parse(JSON.parse(record)));
}

/** Oldest first. */
export function auditEntriesNaming(sql: Sql, userIds: string[]): Promise<AuditRecord[]> {
  return selectAuditEntries(
    sql,
    "WHERE entry_id IN (SELECT entry_id FROM audit_player WHERE user_id IN (?)) ORDER BY entry_id",
    [userIds],
  );
}

/** Who made each change, by its `changeIdOf`. */
export function actorsOfChanges(sql: Sql, changeIds: string[]): Promise<Map<string, Actor>> {
  const select = `SELECT change_id AS id, key_id, key_name AS name FROM audit_entry
    WHERE change_id IN (?) ORDER BY entry_id DESC`;
  return lastActors(sql, select, changeIds);
}

/** Who last banned each of these players from a board, by user id. */
export function actorsOfBans(
  sql: Sql,
  boardId: string,
  userIds: string[],
): Promise<Map<string, Actor>> {
  const select = `SELECT user_id AS id, key_id, key_name AS name
    FROM audit_player JOIN audit_entry USING (entry_id)
    WHERE user_id IN (?) AND board_id = ? AND action = 'ban.create' ORDER BY entry_id`;
  return lastActors(sql, select, userIds, boardId);
}

async function lastActors(
  sql: Sql,
  statement: string,
  ids: string[],
  ...values: unknown[]
): Promise<Map<string, Actor>> {
  if (ids.length === 0) return new Map();

  const rows = await sql.rows<Actor & { id: string }>(statement, [ids, ...values]);
  return new Map(rows.map(({ id, ...actor }) => [id, actor]));
}
