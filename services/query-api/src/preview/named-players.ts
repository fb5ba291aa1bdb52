import { playerOf, type ScoreRow, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { shardOf, type Player } from "@laurel/shared/ranking";

/** By user id, all that the round remembers of those players who have a row. */
export async function readNamedPlayers(
  sql: Sql,
  { key, rules }: RoundDefinition,
  userIds: string[],
): Promise<Map<string, Player>> {
  const rows = await sql.rows<ScoreRow>(
    "SELECT * FROM round_score FORCE INDEX (PRIMARY) WHERE round_key = ? AND (shard, user_id) IN (?)",
    [key, userIds.map((userId) => [shardOf(userId, rules.shards), userId])],
  );
  return new Map(rows.map((row) => [row.user_id, playerOf(row)]));
}
