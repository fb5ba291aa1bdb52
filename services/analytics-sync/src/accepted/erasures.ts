// Which rows an erasure takes.
import { randomUUID } from "node:crypto";
import type { Logged } from "@laurel/shared/ledger";
import type { ShardRecord } from "@laurel/shared/log";
import { pseudonymFor, roundKeyOf } from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import type { FoundAccepted, PlayerInRound } from "../tables/accepted-rows.ts";
import type { ListedCopy } from "../tables/round-copies.ts";
import type { FoundStanding, Renaming } from "../tables/standing-rows.ts";

const MAX_CLOCK_SKEW_MS = 60_000;

export interface Erasure extends PlayerInRound {
  partition: number;
  shard: number;
  offset: number;
  at: number;
  pseudonym: string | undefined;
  /** It is of a team round, whose standings are not the player's even if they share an id. */
  isMember: boolean;
  /** Those that the pseudonym keeps. */
  attributes?: string;
}

export function erasuresIn(records: Logged<ShardRecord>[]): Erasure[] {
  return records.flatMap(({ record, partition, offset }) => {
    if (record.type !== "erase") return [];

    const { incarnation, roundId, userId, shard, at } = record;
    const roundKey = roundKeyOf(incarnation, roundId);
    const { userId: pseudonym, attributes } = record.pseudonym ?? {};
    const kept = { pseudonym, attributes, isMember: record.member !== undefined };
    return [{ incarnation, roundKey, userId, partition, shard, offset, at, ...kept }];
  });
}

/** What the player does after an erasure stays. The time decides for rows from an earlier log. */
export function covers(erasure: Erasure, offset: number, at: number): boolean {
  return offset < erasure.offset || at < erasure.at - MAX_CLOCK_SKEW_MS;
}

function matcher(erasures: Erasure[]): (roundKey: string, userId: string) => Erasure[] {
  const byPlayer = groupBy(erasures, ({ roundKey, userId }) => roundKey + userId);
  return (roundKey, userId) => byPlayer.get(roundKey + userId) ?? [];
}

export function acceptedToDelete(erasures: Erasure[], rows: FoundAccepted[]): FoundAccepted[] {
  const erasuresOf = matcher(erasures);

  return rows.filter(({ roundKey, userId, offset, acceptedAt }) =>
    erasuresOf(roundKey, userId).some((erasure) => covers(erasure, offset, acceptedAt)),
  );
}

export function standingsToRename(
  erasures: Erasure[],
  rows: FoundStanding[],
  listed: ListedCopy[],
): Renaming[] {
  const erasuresOf = matcher(erasures.filter(({ isMember }) => !isMember));
  const copies = new Map(listed.map((copy) => [copy.copyId, copy]));

  return rows.flatMap(({ copyId, position, userId }) => {
    const copy = copies.get(copyId);
    if (!copy) return [];

    const erasure = erasuresOf(copy.roundKey, userId).find((erasure) =>
      covers(erasure, copy.offsets[erasure.shard] ?? -1, copy.settledAt),
    );
    if (!erasure) return [];

    // A player who was removed from the latest revision has no pseudonym, but is in older copies.
    const pseudonym = erasure.pseudonym ?? pseudonymFor(randomUUID(), 0, 1);
    return [{ copyId, position, pseudonym, attributes: erasure.attributes }];
  });
}
