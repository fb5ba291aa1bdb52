// The table api_key: a copy of the `keys` topic, for lists and for starting a new log.
import type { Sql } from "@laurel/shared/ledger";
import { keyRecordSchema, type KeyRecord } from "@laurel/shared/log";

/** A key that has been revoked stays so. */
export async function storeKeys(sql: Sql, records: KeyRecord[]): Promise<void> {
  if (records.length === 0) return;

  await sql.run(
    `INSERT INTO api_key (key_id, revoked, record) VALUES ? ON DUPLICATE KEY UPDATE
       record = IF(revoked > VALUES(revoked), record, VALUES(record)),
       revoked = GREATEST(revoked, VALUES(revoked))`,
    [records.map((key) => [key.keyId, key.revokedAt !== null, JSON.stringify(key)])],
  );
}

export async function deleteKey(sql: Sql, keyId: string): Promise<void> {
  await sql.run("DELETE FROM api_key WHERE key_id = ?", [keyId]);
}

export async function findKey(sql: Sql, keyId: string): Promise<KeyRecord | undefined> {
  return (await selectKeys(sql, "key_id = ?", [keyId]))[0];
}

export function listKeys(
  sql: Sql,
  { afterId, limit, withRevoked }: { afterId: string; limit: number; withRevoked: boolean },
): Promise<KeyRecord[]> {
  const where = "key_id > ? AND (? OR NOT revoked) ORDER BY key_id LIMIT ?";
  return selectKeys(sql, where, [afterId, withRevoked, limit]);
}

export async function countUnrevokedKeys(sql: Sql): Promise<number> {
  const [row] = await sql.rows<{ n: number }>(
    "SELECT COUNT(*) AS n FROM api_key WHERE NOT revoked",
  );
  return row!.n;
}

async function selectKeys(sql: Sql, where: string, values: unknown[]): Promise<KeyRecord[]> {
  const rows = await sql.rows<{ record: string }>(
    `SELECT record FROM api_key WHERE ${where}`,
    values,
  );
  return rows.map(({ record }) => keyRecordSchema.parse(JSON.parse(record)));
}
