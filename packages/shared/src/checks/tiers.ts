// Between reward tiers as the API shows them and as the log holds them.
import { invalidFields, withoutNulls, type RewardTier as TierJson } from "../contracts/index.ts";
import {
  covers,
  unscaleScore,
  type RewardTier,
  type Rules,
  type TierGoal,
} from "../ranking/index.ts";
import { scaleSetting } from "./scaling.ts";

export function tierJson(stored: RewardTier, { decimals }: Rules): TierJson {
  const named = {
    tier: stored.tier,
    ...withoutNulls({ segment: stored.segment, division: stored.division }),
  };
  const prize = stored.prize !== undefined && { prize: JSON.parse(stored.prize) as unknown };
  if ("top" in stored) return { ...named, top: stored.top, ...prize };
  if ("topPercent" in stored) return { ...named, top_percent: stored.topPercent, ...prize };

  const scaled = "minScore" in stored ? stored.minScore : stored.maxScore;
  return { ...named, score: unscaleScore(scaled, decimals), ...prize };
}

/** Refuses a tier that repeats a name, or that nobody could earn. */
export function storedTiers(given: TierJson[], rules: Rules): RewardTier[] {
  const tiers = given.map((tier, index) => ({
    tier: tier.tier,
    ...withoutNulls({ segment: tier.segment, division: tier.division }),
    ...goalOf(tier, rules, `rewards.${index}`),
    ...("prize" in tier && { prize: JSON.stringify(tier.prize) }),
  }));

  const faults = tiers.flatMap((tier, index) => {
    const ofLeague = leagueFault(tier, rules);
    if (ofLeague) return { path: `rewards.${index}.${ofLeague.field}`, message: ofLeague.message };

    const message = tierFault(tier, tiers.slice(0, index));
    return message ? { path: `rewards.${index}`, message } : [];
  });
  if (faults.length > 0) throw invalidFields(faults);

  return tiers;
}

function goalOf(tier: TierJson, { order, decimals }: Rules, path: string): TierGoal {
  if ("top" in tier) return { top: tier.top };
  if ("top_percent" in tier) return { topPercent: tier.top_percent };

  const scaled = scaleSetting(`${path}.score`, tier.score, decimals);
  return order === "desc" ? { minScore: scaled } : { maxScore: scaled };
}

function leagueFault(
  { division, segment }: RewardTier,
  { league }: Rules,
): { field: string; message: string } | undefined {
  if (league && segment !== undefined) {
    return { field: "segment", message: "cannot be used in a league, whose tiers go by cohort" };
  }
  if (division === undefined || league?.divisions.includes(division)) return undefined;

  const message = league
    ? `is not a division of this league, which has ${league.divisions.join(", ")}`
    : "needs the board to be a league";
  return { field: "division", message };
}

function tierFault(tier: RewardTier, earlier: RewardTier[]): string | undefined {
  if (earlier.some((other) => other.tier === tier.tier)) return "has the name of an earlier tier";

  const wider = earlier.find((other) => covers(other, tier));
  return wider && `can never be earned, as "${wider.tier}" comes first; list the best tier first`;
}
