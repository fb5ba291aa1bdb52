// Who holds a tier in a draft, and who held one in an earlier revision and holds none now.
import { holdersOf, LedgerStandings, POSITIONS_PER_ROW, type Sql } from "@laurel/shared/ledger";
import type { Revision, RoundDefinition } from "@laurel/shared/log";
import {
  countBefore,
  isPseudonym,
  pagesOf,
  StandingPlaces,
  tierFinder,
  tierGroupings,
  type RewardTier,
  type StandingTable,
} from "@laurel/shared/ranking";
import type { Stores } from "../stores.ts";
import {
  readHolders,
  readHoldersAmong,
  writeHolderPositions,
  writeLostRewards,
} from "../tables/reward-store.ts";
import { logRevisionRecord } from "./revision-log.ts";

export interface JudgedDraft {
  round: RoundDefinition;
  draft: number;
  total: number;
  rewards: RewardTier[];
}

export interface RewardedDraft extends JudgedDraft {
  /** How many of its players hold a tier. */
  rewarded: number;
  earlier: Revision[];
}

/** A draft that holds the standings of the last of these revisions. */
export function draftOfLatest(
  round: RoundDefinition,
  draft: number,
  revisions: Revision[],
): RewardedDraft {
  const { total, rewards, rewarded } = revisions.at(-1)!;
  return { round, draft, total, rewards, rewarded, earlier: revisions.slice(0, -1) };
}

/** Counts who holds a tier. Unless they head the standings, it lists them too, for `holdersOf`. */
export async function noteHolders(
  sql: Sql,
  judged: JudgedDraft,
  standings: StandingTable = new LedgerStandings(sql, judged.round, judged.draft),
): Promise<number> {
  const { round, draft, total, rewards } = judged;
  if (tierGroupings(round.rules, rewards).length === 0) {
    const tierOf = tierFinder(round.rules, rewards, total);
    return countBefore(standings, rewards.length > 0 ? total : 0, (each) => tierOf(each) !== null);
  }

  let [chunk, rewarded] = [0, 0];
  for await (const positions of findHolders(judged, standings)) {
    await writeHolderPositions(sql, { roundKey: round.key, draft }, chunk++, positions);
    rewarded += positions.length;
  }
  return rewarded;
}

/** The positions of those who hold a tier, a row of the list at a time. It reads every standing. */
export async function* findHolders(
  { round, total, rewards }: JudgedDraft,
  standings: StandingTable,
): AsyncGenerator<number[]> {
  const places = new StandingPlaces(standings, round.rules, total);
  const found: number[] = [];

  for await (const page of pagesOf(standings, total)) {
    const tiers = await places.tiersOf(page, rewards);
    found.push(...page.filter((_, index) => tiers[index] !== null).map((each) => each.position));
    while (found.length >= POSITIONS_PER_ROW) yield found.splice(0, POSITIONS_PER_ROW);
  }
  if (found.length > 0) yield found;
}

export async function logNewHolders({ ledger, log }: Stores, judged: RewardedDraft): Promise<void> {
  const { round, draft, rewarded, earlier } = judged;
  const list = holdersOf(ledger, judged, new LedgerStandings(ledger, round, draft));

  for await (const page of pagesOf(list, rewarded)) {
    const holders = page.map(({ userId }) => userId).filter((userId) => !isPseudonym(userId));
    const known = await readHoldersAmong(ledger, round.key, earlier, holders);
    const userIds = holders.filter((userId) => !known.has(userId));

    if (userIds.length > 0)
      await logRevisionRecord(log, { type: "holders", roundKey: round.key, draft, userIds });
  }
}

/** Those who held a tier in an earlier revision and hold none in this draft, in the order of ids. */
export async function* findLostRewards(
  sql: Sql,
  { round, draft, total, rewards, earlier }: RewardedDraft,
): AsyncGenerator<string[]> {
  const standings = new LedgerStandings(sql, round, draft);
  const places = new StandingPlaces(standings, round.rules, total);

  for await (const holders of readHolders(sql, round.key, earlier)) {
    const found = await standings.find(holders);
    const tiers = await places.tiersOf(found, rewards);
    const kept = new Set(
      found.filter((_, index) => tiers[index] !== null).map(({ userId }) => userId),
    );
    yield holders.filter((userId) => !kept.has(userId));
  }
}

export async function noteLostRewards(sql: Sql, rewarded: RewardedDraft): Promise<void> {
  for await (const userIds of findLostRewards(sql, rewarded)) {
    await writeLostRewards(sql, rewarded.round.key, rewarded.draft, userIds);
  }
}
