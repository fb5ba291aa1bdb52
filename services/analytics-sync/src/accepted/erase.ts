import { APPLIED_SCORES, waitToReach } from "@laurel/shared/ledger";
import type { Stores } from "../stores.ts";
import { findAccepted, startDeletingAccepted } from "../tables/accepted-rows.ts";
import { awaitMutations, type Mutating } from "../tables/mutations.ts";
import { readAllCopies } from "../tables/round-copies.ts";
import { findPlayers, startRenaming } from "../tables/standing-rows.ts";
import { acceptedToDelete, standingsToRename, type Erasure } from "./erasures.ts";

/** From then on MySQL holds the pseudonyms, so no new copy of a round can bring a player back. */
export async function awaitSettlement(stores: Stores, erasures: Erasure[]): Promise<void> {
  if (erasures.length === 0) return;

  const goal = new Map(erasures.map(({ partition, offset }) => [partition, offset + 1]));
  await waitToReach(stores.ledger, APPLIED_SCORES, goal, stores.signal);
}

/** Returns once the players are physically gone. It finds nothing to do when it is repeated. */
export async function erasePlayers(stores: Mutating, erasures: Erasure[]): Promise<void> {
  if (erasures.length === 0) return;

  // An earlier attempt may still be running, and must not be joined by a second.
  await awaitMutations(stores);

  const { warehouse } = stores;
  const accepted = await findAccepted(warehouse, erasures);
  const standings = await findPlayers(warehouse, [...new Set(erasures.map((e) => e.userId))]);
  const copies = await readAllCopies(warehouse, [...new Set(erasures.map((e) => e.roundKey))]);

  await startDeletingAccepted(stores, acceptedToDelete(erasures, accepted));
  await startRenaming(stores, standingsToRename(erasures, standings, copies));
  await awaitMutations(stores);
}
