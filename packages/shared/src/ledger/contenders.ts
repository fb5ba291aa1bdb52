// The players of the table round_score who hold a rank.
import type { Contender } from "../ranking/index.ts";
import type { Sql } from "./ledger.ts";

export const SELECT_CONTENDERS = `user_id AS userId, score, COALESCE(subscore, 0) AS subscore,
  finished_at AS finishedAt, attributes, tie_index AS tieIndex, cohort FROM round_score`;

/** The next players of a shard who hold a rank, by user id. */
export function readListed(
  sql: Sql,
  roundKey: string,
  shard: number,
  after: string,
  limit: number,
): Promise<Contender[]> {
  return sql.rows(
    `SELECT ${SELECT_CONTENDERS} WHERE round_key = ? AND shard = ? AND user_id > ? AND listed
     ORDER BY user_id LIMIT ?`,
    [roundKey, shard, after, limit],
  );
}
