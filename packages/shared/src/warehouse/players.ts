import type { Statements } from "./statements.ts";

const SEARCH_TIMEOUT_MS = 60_000;

/** Finds a player in `standing_rows` through its projection by user. */
export const OF_PLAYER = "user_hash = sipHash64({userId:String}) AND user_id = {userId:String}";

/** The rounds in which either fact table names the player, in any revision. */
export async function readRoundsOfPlayer(
  statements: Statements,
  userId: string,
): Promise<string[]> {
  const rows = await statements.rows<{ round_key: string }>(
    `SELECT round_key FROM accepted_rows WHERE user_id = {userId:String}
     UNION DISTINCT
     SELECT round_key FROM round_copies
     WHERE copy_id IN (SELECT copy_id FROM standing_rows WHERE ${OF_PLAYER})`,
    { userId },
    { timeoutMs: SEARCH_TIMEOUT_MS },
  );
  return rows.map((row) => row.round_key);
}
