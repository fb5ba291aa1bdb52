// The players of the table round_score who hold a rank.
import type { Contender } from "../ranking/index.ts";
import type { Sql } from "./ledger.ts";

export const SELECT_CONTENDERS = `user_id AS userId, score, COALESCE(subscore, 0) AS subscore,
  finished_at AS finishedAt, attributes, tie_index AS tieIndex, cohort FROM round_score`;

export interface ListedPage {
  /** There may be none, even before the end. */
  entries: Contender[];
  /** The id to go on after. Undefined at the end. */
  next: string | undefined;
}

/**
 * The next players of a shard who hold a rank, by user id. One in 67 of the others counts towards
 * `limit` too, or a statement could scan all the members of a team round in search of its teams. No
 * number of shards shares a factor with 67, so every shard has such players.
 */
export async function readListed(
  sql: Sql,
  roundKey: string,
  shard: number,
  after: string,
  limit: number,
): Promise<ListedPage> {
  const rows = await sql.rows<Contender & { listed: number }>(
    `SELECT listed, ${SELECT_CONTENDERS} WHERE round_key = ? AND shard = ? AND user_id > ?
     AND (listed OR CRC32(user_id) % 67 = 0) ORDER BY user_id LIMIT ?`,
    [roundKey, shard, after, limit],
  );
  return { entries: rows.filter(({ listed }) => listed), next: rows[limit - 1]?.userId };
}
