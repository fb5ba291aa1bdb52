// Who holds a tier in a draft, and who held one in an earlier revision and holds none now.
import { LedgerStandings, type Sql } from "@laurel/shared/ledger";
import { revisionMessage, type Revision, type RoundDefinition } from "@laurel/shared/log";
import {
  countBefore,
  isPseudonym,
  pagesOf,
  tierFinder,
  type RewardTier,
} from "@laurel/shared/ranking";
import type { Stores } from "../stores.ts";
import { readHolders, readHoldersAmong, writeLostRewards } from "../tables/reward-store.ts";

export interface RewardedDraft {
  round: RoundDefinition;
  draft: number;
  /** How many of its players hold a tier. */
  rewarded: number;
  earlier: Revision[];
}

export function countRewarded(
  sql: Sql,
  round: RoundDefinition,
  draft: number,
  total: number,
  tiers: RewardTier[],
): Promise<number> {
  const tierOf = tierFinder(tiers, total);
  const standings = new LedgerStandings(sql, round, draft);
  return countBefore(
    standings,
    tiers.length > 0 ? total : 0,
    (standing) => tierOf(standing) !== null,
  );
}

export async function logNewHolders(
  { ledger, log }: Stores,
  { round, draft, rewarded, earlier }: RewardedDraft,
): Promise<void> {
  for await (const page of pagesOf(new LedgerStandings(ledger, round, draft), rewarded)) {
    const holders = page.map(({ userId }) => userId).filter((userId) => !isPseudonym(userId));
    const known = await readHoldersAmong(ledger, round.key, earlier, holders);
    const userIds = holders.filter((userId) => !known.has(userId));

    if (userIds.length > 0)
      await log.append([revisionMessage({ type: "holders", roundKey: round.key, draft, userIds })]);
  }
}

/** Those who held a tier in an earlier revision and hold none in this draft, in the order of ids. */
export async function* findLostRewards(
  sql: Sql,
  { round, draft, rewarded, earlier }: RewardedDraft,
): AsyncGenerator<string[]> {
  const standings = new LedgerStandings(sql, round, draft);

  for await (const holders of readHolders(sql, round.key, earlier)) {
    const found = await standings.find(holders);
    const kept = new Set(
      found.filter(({ position }) => position <= rewarded).map(({ userId }) => userId),
    );
    yield holders.filter((userId) => !kept.has(userId));
  }
}

export async function noteLostRewards(sql: Sql, rewarded: RewardedDraft): Promise<void> {
  for await (const userIds of findLostRewards(sql, rewarded)) {
    await writeLostRewards(sql, rewarded.round.key, rewarded.draft, userIds);
  }
}
