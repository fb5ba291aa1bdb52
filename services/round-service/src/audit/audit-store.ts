// Writes the tables audit_entry and audit_player.
import type { Sql } from "@laurel/shared/ledger";
import type { AuditRecord } from "@laurel/shared/log";

/** The later of two records with one id replaces the earlier, as it does in the topic. */
export async function storeEntries(
  sql: Sql,
  records: AuditRecord[],
  { published }: { published: boolean },
): Promise<void> {
  const latest = [...new Map(records.map((record) => [record.entryId, record])).values()];
  if (latest.length === 0) return;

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
