import { OF_PLAYER, type Warehouse } from "@laurel/shared/warehouse";

const SEARCH_TIMEOUT_MS = 60_000;

/** The rounds in which ClickHouse names the player, in any revision. */
export async function warehouseRoundsOf(warehouse: Warehouse, userId: string): Promise<string[]> {
  const rows = await warehouse.rows<{ round_key: string }>(
    `SELECT round_key FROM accepted_rows WHERE user_id = {userId:String}
     UNION DISTINCT
     SELECT round_key FROM round_copies
     WHERE copy_id IN (SELECT copy_id FROM standing_rows WHERE ${OF_PLAYER})`,
    { userId },
    { timeoutMs: SEARCH_TIMEOUT_MS },
  );
  return rows.map((row) => row.round_key);
}
