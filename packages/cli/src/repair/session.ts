import { withAllStores } from "@laurel/recovery";
import type { Stores } from "@laurel/settlement/repair";
import { UserError, type Environment } from "@laurel/shared/config";
import { StillCatchingUp } from "@laurel/shared/ledger";
import type { Scope } from "@laurel/shared/repair";
import { StoreError } from "@laurel/shared/runtime";
import { storeSettings, type RepairOptions } from "./options.ts";

export async function withStores(
  { dataDir, board: boardId, round: roundId }: RepairOptions,
  work: (stores: Stores, scope: Scope) => Promise<void>,
): Promise<void> {
  if (boardId === "" || roundId === "") throw new UserError("--board and --round need an id.");
  if (roundId && !boardId) throw new UserError("--round needs --board.");

  await connectTo(storeSettings(dataDir), (stores) => work(stores, { boardId, roundId }));
}

/** Connects to the stores for `work`. One that fails reaches the user as a message. */
export async function connectTo(
  env: Environment,
  work: (stores: Stores) => Promise<void>,
): Promise<void> {
  // Every step may be cut short. Exiting, unlike the default, removes the temporary files.
  process.once("SIGINT", () => process.exit(130)).once("SIGTERM", () => process.exit(143));
  try {
    await withAllStores(env, work);
  } catch (error) {
    if (!(error instanceof StoreError || error instanceof StillCatchingUp)) throw error;
    throw new UserError(`${error.message}\nIt is safe to run this again.`);
  }
}
