// The table round_cause: the records behind a shard's seal that changed its standings.
import type { Cause, Sql } from "@laurel/shared/ledger";
import type { ShardName } from "./bulk.ts";

export async function addCause(
  sql: Sql,
  { roundKey, shard }: ShardName,
  offset: number,
  { kind, id, version, userId, reason }: Cause,
): Promise<void> {
  await sql.run(
    `INSERT IGNORE INTO round_cause (round_key, shard, kafka_offset, kind, cause_id, version,
       user_id, reason) VALUES (?)`,
    [[roundKey, shard, offset, kind, id, version, userId, reason]],
  );
}

export async function deleteCause(
  sql: Sql,
  { roundKey, shard }: ShardName,
  offset: number,
): Promise<void> {
  await sql.run("DELETE FROM round_cause WHERE round_key = ? AND shard = ? AND kafka_offset = ?", [
    roundKey,
    shard,
    offset,
  ]);
}

/** The rounds that the player's ban, or its lifting, revised. */
export async function roundsWithCauseOf(sql: Sql, userId: string): Promise<string[]> {
  const select = "SELECT DISTINCT round_key AS roundKey FROM round_cause WHERE user_id = ?";
  return (await sql.rows<{ roundKey: string }>(select, [userId])).map((row) => row.roundKey);
}

/** The revision still says that a ban caused it, but no longer whose, or why. */
export async function blankCauses(
  sql: Sql,
  { roundKey, shard }: ShardName,
  userId: string,
): Promise<void> {
  await sql.run(
    `UPDATE round_cause SET user_id = NULL, reason = NULL
     WHERE round_key = ? AND shard = ? AND user_id = ?`,
    [roundKey, shard, userId],
  );
}

/** In this order, so that no row takes the key of one that has yet to move. */
export async function lowerCauseOffsets(
  sql: Sql,
  { roundKey, shard }: ShardName,
  shift: number,
): Promise<void> {
  await sql.run(
    `UPDATE round_cause SET kafka_offset = kafka_offset - ? WHERE round_key = ? AND shard = ?
     ORDER BY kafka_offset`,
    [shift, roundKey, shard],
  );
}
