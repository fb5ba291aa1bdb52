import type { Place } from "./ranks.ts";

/** What earns a tier. Scores are scaled, and the board's order decides which bound it has. */
export type TierGoal =
  { top: number } | { topPercent: number } | { minScore: number } | { maxScore: number };

/** Its `prize` is JSON text. */
export type RewardTier = TierGoal & { tier: string; prize?: string };

type ScoredPlace = Place & { score: number };

const PERCENT_SCALE = 1_000_000;

/** The number of players in the top `percent`, rounded up. In doubles, 7% of 100 would be 8. */
function playersInShare(percent: number, total: number): number {
  const whole = BigInt(100 * PERCENT_SCALE);
  const share = BigInt(Math.max(1, Math.round(percent * PERCENT_SCALE))) * BigInt(total);
  return Number((share + whole - 1n) / whole);
}

function testFor(goal: TierGoal, total: number): (place: ScoredPlace) => boolean {
  if ("top" in goal) return ({ rank }) => rank <= goal.top;
  if ("minScore" in goal) return ({ score }) => score >= goal.minScore;
  if ("maxScore" in goal) return ({ score }) => score <= goal.maxScore;

  const players = playersInShare(goal.topPercent, total);
  return ({ ahead }) => ahead < players;
}

/** Gives the first tier that a place reaches. Those who reach one always head the standings. */
export function tierFinder(
  tiers: RewardTier[],
  total: number,
): (place: ScoredPlace) => string | null {
  const tests = tiers.map((tier) => ({ name: tier.tier, isReachedBy: testFor(tier, total) }));
  return (place) => tests.find(({ isReachedBy }) => isReachedBy(place))?.name ?? null;
}

/** Whether everyone who reaches `later` has reached `earlier`, however many play. */
export function covers(earlier: TierGoal, later: TierGoal): boolean {
  if ("top" in earlier) return "top" in later && later.top <= earlier.top;
  if ("minScore" in earlier) return "minScore" in later && later.minScore >= earlier.minScore;
  if ("maxScore" in earlier) return "maxScore" in later && later.maxScore <= earlier.maxScore;

  if (earlier.topPercent === 100) return true;
  if ("top" in later) return later.top === 1;
  return "topPercent" in later && later.topPercent <= earlier.topPercent;
}
