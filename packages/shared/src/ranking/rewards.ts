import { COHORT, groupingsOf, WHOLE_BOARD, type GroupPlace, type Places } from "./groups.ts";
import { divisionOf } from "./league.ts";
import type { Place } from "./ranks.ts";
import type { Rules } from "./rules.ts";

/** What earns a tier. Scores are scaled, and the board's order decides which bound it has. */
export type TierGoal =
  { top: number } | { topPercent: number } | { minScore: number } | { maxScore: number };

/**
 * Its `prize` is JSON text. With a `segment`, it is judged within each of that attribute's. With a
 * `division`, only that division's cohorts can earn it.
 */
export type RewardTier = TierGoal & {
  tier: string;
  prize?: string;
  segment?: string;
  division?: string;
};

/** A place on the whole board. `places` must cover the tiers' groupings. */
export type ScoredPlace = Place & { score: number; places?: Places };

const PERCENT_SCALE = 1_000_000;

/** The number of players in the top `percent`, rounded up. In doubles, 7% of 100 would be 8. */
function playersInShare(percent: number, total: number): number {
  const whole = BigInt(100 * PERCENT_SCALE);
  const share = BigInt(Math.max(1, Math.round(percent * PERCENT_SCALE))) * BigInt(total);
  return Number((share + whole - 1n) / whole);
}

type GoalTest = (place: Place, total: number, score: number) => boolean;

function testFor(goal: TierGoal): GoalTest {
  if ("top" in goal) return ({ rank }) => rank <= goal.top;
  if ("minScore" in goal) return (_place, _total, score) => score >= goal.minScore;
  if ("maxScore" in goal) return (_place, _total, score) => score <= goal.maxScore;

  const playersByTotal = new Map<number, number>();
  return ({ ahead }, total) => {
    if (!playersByTotal.has(total))
      playersByTotal.set(total, playersInShare(goal.topPercent, total));
    return ahead < playersByTotal.get(total)!;
  };
}

/** The grouping within whose groups a tier is judged. */
export function groupingOfTier({ league }: Rules, tier: RewardTier): string {
  // A round from before its board was a league has no cohorts, so nobody there is in a division.
  return league || tier.division !== undefined ? COHORT : (tier.segment ?? WHOLE_BOARD);
}

function isOpenTo({ league }: Rules, { division }: RewardTier, group: GroupPlace): boolean {
  return division === undefined || league!.divisions[divisionOf(Number(group.name))] === division;
}

/** The round's groupings that its tiers are judged in. With none, holders head the standings. */
export function tierGroupings(rules: Rules, tiers: RewardTier[]): string[] {
  return groupingsOf(rules).filter((grouping) =>
    tiers.some((tier) => groupingOfTier(rules, tier) === grouping),
  );
}

/** Gives the first tier that a place reaches. */
export function tierFinder(
  rules: Rules,
  tiers: RewardTier[],
  total: number,
): (place: ScoredPlace) => string | null {
  const tests = tiers.map((tier) => {
    const [grouping, meetsGoal] = [groupingOfTier(rules, tier), testFor(tier)];

    const isReachedBy = (place: ScoredPlace): boolean => {
      if (grouping === WHOLE_BOARD) return meetsGoal(place, total, place.score);

      const inGroup = place.places?.get(grouping);
      if (!inGroup || !isOpenTo(rules, tier, inGroup)) return false;
      return meetsGoal(inGroup, inGroup.total, place.score);
    };
    return { name: tier.tier, isReachedBy };
  });
  return (place) => tests.find(({ isReachedBy }) => isReachedBy(place))?.name ?? null;
}

/** Whether everyone who reaches `later` has reached `earlier`, however many play. */
export function covers(earlier: RewardTier, later: RewardTier): boolean {
  if (earlier.division !== undefined && earlier.division !== later.division) return false;
  if (earlier.segment === later.segment) return coversGoal(earlier, later);

  // A rank in one group says nothing of a rank in another, and a player may be in no segment.
  const goesByRank = "top" in earlier || ("topPercent" in earlier && earlier.topPercent < 100);
  return earlier.segment === undefined && !goesByRank && coversGoal(earlier, later);
}

function coversGoal(earlier: TierGoal, later: TierGoal): boolean {
  if ("top" in earlier) return "top" in later && later.top <= earlier.top;
  if ("minScore" in earlier) return "minScore" in later && later.minScore >= earlier.minScore;
  if ("maxScore" in earlier) return "maxScore" in later && later.maxScore <= earlier.maxScore;

  if (earlier.topPercent === 100) return true;
  if ("top" in later) return later.top === 1;
  return "topPercent" in later && later.topPercent <= earlier.topPercent;
}
