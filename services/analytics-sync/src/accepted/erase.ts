import { randomUUID } from "node:crypto";
import { APPLIED_SCORES, waitToReach, type Logged } from "@laurel/shared/ledger";
import type { ShardRecord } from "@laurel/shared/log";
import { pseudonymFor, roundKeyOf } from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import type { Warehouse } from "@laurel/shared/warehouse";
import type { Stores } from "../stores.ts";
import {
  findAccepted,
  startDeletingAccepted,
  type AcceptedPlace,
  type PlayerInRound,
} from "../tables/accepted-rows.ts";
import { awaitMutations, type Mutating } from "../tables/mutations.ts";
import { readAllCopies } from "../tables/round-copies.ts";
import { findPlayers, startRenaming, type Renaming } from "../tables/standing-rows.ts";

const MAX_CLOCK_SKEW_MS = 60_000;

export interface Erasure extends PlayerInRound {
  partition: number;
  shard: number;
  offset: number;
  at: number;
  pseudonym: string | undefined;
}

export function erasuresIn(records: Logged<ShardRecord>[]): Erasure[] {
  return records.flatMap(({ record, partition, offset }) => {
    if (record.type !== "erase") return [];

    const { incarnation, roundId, userId, shard, at } = record;
    const roundKey = roundKeyOf(incarnation, roundId);
    const pseudonym = record.pseudonym?.userId;
    return [{ incarnation, roundKey, userId, partition, shard, offset, at, pseudonym }];
  });
}

/** From then on MySQL holds the pseudonyms, so no new copy of a round can bring a player back. */
export async function awaitSettlement(stores: Stores, erasures: Erasure[]): Promise<void> {
  if (erasures.length === 0) return;

  const goal = new Map(erasures.map(({ partition, offset }) => [partition, offset + 1]));
  await waitToReach(stores.ledger, APPLIED_SCORES, goal, stores.signal);
}

/** What the player does after an erasure stays. The time decides for rows from an earlier log. */
export function covers(erasure: Erasure, offset: number, at: number): boolean {
  return offset < erasure.offset || at < erasure.at - MAX_CLOCK_SKEW_MS;
}

function matcher(erasures: Erasure[]): (roundKey: string, userId: string) => Erasure[] {
  const byPlayer = groupBy(erasures, ({ roundKey, userId }) => roundKey + userId);
  return (roundKey, userId) => byPlayer.get(roundKey + userId) ?? [];
}

async function acceptedToDelete(
  warehouse: Warehouse,
  erasures: Erasure[],
): Promise<AcceptedPlace[]> {
  const erasuresOf = matcher(erasures);
  const rows = await findAccepted(warehouse, erasures);

  return rows.filter(({ roundKey, userId, offset, acceptedAt }) =>
    erasuresOf(roundKey, userId).some((erasure) => covers(erasure, offset, acceptedAt)),
  );
}

async function standingsToRename(warehouse: Warehouse, erasures: Erasure[]): Promise<Renaming[]> {
  const erasuresOf = matcher(erasures);
  const rows = await findPlayers(warehouse, [...new Set(erasures.map(({ userId }) => userId))]);
  const listed = await readAllCopies(warehouse, [...new Set(erasures.map((e) => e.roundKey))]);
  const copies = new Map(listed.map((copy) => [copy.copyId, copy]));

  return rows.flatMap(({ copyId, position, userId }) => {
    const copy = copies.get(copyId);
    if (!copy) return [];

    const erasure = erasuresOf(copy.roundKey, userId).find((erasure) =>
      covers(erasure, copy.offsets[erasure.shard] ?? -1, copy.settledAt),
    );
    if (!erasure) return [];

    // A player who was removed from the latest revision has no pseudonym, but is in older copies.
    return [{ copyId, position, pseudonym: erasure.pseudonym ?? pseudonymFor(randomUUID(), 0, 1) }];
  });
}

/** Returns once the players are physically gone. It finds nothing to do when it is repeated. */
export async function erasePlayers(stores: Mutating, erasures: Erasure[]): Promise<void> {
  if (erasures.length === 0) return;

  // An earlier attempt may still be running, and must not be joined by a second.
  await awaitMutations(stores);

  const places = await acceptedToDelete(stores.warehouse, erasures);
  const renamings = await standingsToRename(stores.warehouse, erasures);
  await startDeletingAccepted(stores, places);
  await startRenaming(stores, renamings);
  await awaitMutations(stores);
}
