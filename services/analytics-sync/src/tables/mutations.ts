import { pollUntil } from "@laurel/shared/runtime";
import { piecesOf, type Lists } from "@laurel/shared/warehouse";
import type { Stores } from "../stores.ts";

const MAX_WAIT_MS = 600_000;

export type Mutating = Pick<Stores, "warehouse" | "signal">;

/** Waits until the database has no mutation left to run. */
export async function awaitMutations({ warehouse, signal }: Mutating): Promise<void> {
  const isIdle = async (): Promise<boolean> => {
    const [pending] = await warehouse.rows<{ failure: string }>(
      `SELECT latest_fail_reason AS failure FROM system.mutations
       WHERE database = currentDatabase() AND NOT is_done ORDER BY failure DESC LIMIT 1`,
    );
    if (pending?.failure) throw new Error(`a ClickHouse mutation is failing: ${pending.failure}`);
    return !pending;
  };

  if (!(await pollUntil(isIdle, { withinMs: MAX_WAIT_MS, maxRestMs: 1000, signal }))) {
    throw new Error("a ClickHouse mutation is still running");
  }
}

/**
 * Starts a mutation for each piece of the lists. It rewrites the parts that hold the rows.
 * ClickHouse keeps its text with the lists filled in, so those must never hold a player's id.
 */
export async function startMutations(
  { warehouse }: Mutating,
  statement: string,
  lists: Lists,
): Promise<void> {
  for (const piece of piecesOf(lists)) {
    await warehouse.run(statement, piece, { settings: { mutations_sync: "0" } });
  }
}
