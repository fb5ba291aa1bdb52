// The table round_unranked_player: those who have a row in a settled round, and so no history to lead to it.
import type { Ledger, Sql } from "@laurel/shared/ledger";
import { insert, type ShardName } from "./bulk.ts";

export async function replaceUnranked(
  sql: Sql,
  roundKeys: string[],
  players: (ShardName & { userId: string })[],
): Promise<void> {
  const rows = players.map(({ roundKey, shard, userId }) => [roundKey, shard, userId]);
  await sql.run("DELETE FROM round_unranked_player WHERE round_key IN (?)", [roundKeys]);
  await insert(sql, "round_unranked_player", ["round_key", "shard", "user_id"], rows);
}

/** Whether a shard that is marked indexed has such a player, and this table does not. */
export async function lacksUnranked(
  ledger: Ledger,
  { roundKey, shard }: ShardName,
): Promise<boolean> {
  const select = `SELECT 1 FROM round_shard s
    STRAIGHT_JOIN round_score p ON p.round_key = s.round_key AND p.shard = s.shard AND NOT p.listed
    LEFT JOIN round_unranked_player u
      ON u.round_key = p.round_key AND u.shard = p.shard AND u.user_id = p.user_id
    WHERE s.round_key = ? AND s.shard = ? AND s.is_indexed = 1 AND u.user_id IS NULL LIMIT 1`;

  for await (const page of ledger.pages(select, [roundKey, shard], 1))
    if (page.length > 0) return true;
  return false;
}
