import { queueTasks, type Sql } from "@laurel/shared/ledger";
import type { Stores } from "../stores.ts";
import { oldestRankedResults, rankedBefore, unrankResults } from "../tables/result-store.ts";
import { unrankShards } from "../tables/shard-store.ts";

const ROUNDS_AT_ONCE = 1000;

/** Lets settled rounds leave the ranking store once their board's `rank_ttl_seconds` has passed. */
export async function expireRanks({ ledger }: Stores): Promise<void> {
  for (const board of await boardsWithExpiredRanks(ledger)) {
    await ledger.transaction(async (sql) =>
      unrankRounds(sql, await rankedBefore(sql, board, ROUNDS_AT_ONCE)),
    );
  }
}

/** Takes rounds out of the ranking store for good. */
export async function unrankRounds(sql: Sql, roundKeys: string[]): Promise<void> {
  if (roundKeys.length === 0) return;

  await unrankShards(sql, roundKeys);
  await unrankResults(sql, roundKeys);
  // Finding the shards unranked, the refill drops their keys.
  await queueTasks(sql, "refill", roundKeys);
}

async function boardsWithExpiredRanks(
  sql: Sql,
): Promise<{ incarnation: string; before: number }[]> {
  const oldest = await oldestRankedResults(sql);
  // One field only, since this runs every few seconds for every board.
  const boards = await sql.rows<{ incarnation: string; ttl: number | "forever" }>(
    "SELECT incarnation, definition -> '$.rankTtlSeconds' AS ttl FROM board WHERE live_id IS NOT NULL",
  );

  return boards.flatMap(({ incarnation, ttl }) => {
    const before = ttl === "forever" ? -Infinity : Date.now() - ttl * 1000;
    return (oldest.get(incarnation) ?? Infinity) < before ? { incarnation, before } : [];
  });
}
