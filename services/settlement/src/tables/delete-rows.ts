// Deleting from several tables at once, as the list of tables says.
import type { Sql } from "@laurel/shared/ledger";
import type { Stores } from "../stores.ts";
import type { ShardName } from "./bulk.ts";
import { tablesWhere } from "./list.ts";

const ROWS_PER_STATEMENT = 5000;

/** Deletes a round's rows, or one draft's, in statements small enough to hold up nobody. */
export async function deleteRows(
  { ledger, signal }: Stores,
  tables: string[],
  { roundKey, draft }: { roundKey: string; draft?: number },
): Promise<void> {
  const ofDraft = draft === undefined ? "" : "AND draft = ?";
  const statement = `DELETE FROM ?? WHERE round_key = ? ${ofDraft} LIMIT ${ROWS_PER_STATEMENT}`;

  for (const table of tables) {
    do signal.throwIfAborted();
    while ((await ledger.run(statement, [table, roundKey, draft])) === ROWS_PER_STATEMENT);
  }
}

/** Deletes all that a shard holds of some players. */
export async function deleteFromShard(
  sql: Sql,
  { roundKey, shard }: ShardName,
  userIds: string[],
): Promise<void> {
  const statement = "DELETE FROM ?? WHERE round_key = ? AND shard = ? AND user_id IN (?)";
  for (const table of tablesWhere("erased", "by shard")) {
    await sql.run(statement, [table, roundKey, shard, userIds]);
  }
}

/** Deletes what a round holds of a player outside its shards and standings. */
export async function deleteFromRound(sql: Sql, roundKey: string, userId: string): Promise<void> {
  for (const table of tablesWhere("erased", "by round")) {
    await sql.run("DELETE FROM ?? WHERE round_key = ? AND user_id = ?", [table, roundKey, userId]);
  }
}
