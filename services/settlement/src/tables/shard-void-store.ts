// The table round_void: the voids that each shard has had.
import type { Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import type { ShardVoid } from "../shard/voids.ts";
import type { ShardName } from "./bulk.ts";

export async function readShardVoids(
  sql: Sql,
  { roundKey, shard }: ShardName,
): Promise<ShardVoid[]> {
  const rows = await sql.rows<ShardVoid>(
    `SELECT void_id AS id, definition AS filter, is_open AS isOpen FROM round_void
     WHERE round_key = ? AND shard = ? ORDER BY void_id`,
    [roundKey, shard],
  );
  return rows.map((row) => ({ ...row, isOpen: Boolean(row.isOpen) }));
}

export async function saveShardVoids(
  sql: Sql,
  { roundKey, shard }: ShardName,
  voids: ShardVoid[],
): Promise<void> {
  for (const { id, filter, isOpen } of voids) {
    await sql.run(
      `INSERT INTO round_void (round_key, shard, void_id, definition, is_open) VALUES (?)
       ON DUPLICATE KEY UPDATE definition = VALUES(definition), is_open = VALUES(is_open)`,
      [[roundKey, shard, id, JSON.stringify(filter), isOpen]],
    );
  }
}

export async function deleteShardVoids(sql: Sql, { roundKey, shard }: ShardName): Promise<void> {
  await sql.run("DELETE FROM round_void WHERE round_key = ? AND shard = ?", [roundKey, shard]);
}

/**
 * In a replay, a void may have ended in one shard before it reaches the next. Where the log was
 * lost, it never will.
 */
export async function readOpenVoidIds(sql: Sql, round: RoundDefinition): Promise<string[]> {
  const open = await sql.rows<{ id: string }>(
    `SELECT void_id AS id FROM round_void WHERE round_key = ?
     GROUP BY void_id HAVING MAX(is_open) = 1 OR COUNT(*) < ?`,
    [round.key, round.outlivedLog ? 0 : round.rules.shards],
  );
  return open.map(({ id }) => id);
}

export async function hasOpenVoid(sql: Sql, round: RoundDefinition): Promise<boolean> {
  return (await readOpenVoidIds(sql, round)).length > 0;
}

export async function hasHadVoid(sql: Sql, roundKey: string, voidId: string): Promise<boolean> {
  const select = "SELECT 1 FROM round_void WHERE round_key = ? AND void_id = ? LIMIT 1";
  return (await sql.rows(select, [roundKey, voidId])).length > 0;
}

/** For a round whose log was lost, from which no void can be finished. */
export async function closeVoids(sql: Sql, roundKey: string): Promise<void> {
  await sql.run("UPDATE round_void SET is_open = FALSE WHERE round_key = ?", [roundKey]);
}

/** The rounds in which one of these voids names the player. */
export async function roundsVoidingPlayer(
  sql: Sql,
  voidIds: string[],
  userId: string,
): Promise<string[]> {
  if (voidIds.length === 0) return [];

  const rows = await sql.rows<{ roundKey: string }>(
    `SELECT DISTINCT round_key AS roundKey FROM round_void
     WHERE void_id IN (?) AND JSON_CONTAINS(definition, ?, '$.userIds')`,
    [voidIds, JSON.stringify(userId)],
  );
  return rows.map((row) => row.roundKey);
}
