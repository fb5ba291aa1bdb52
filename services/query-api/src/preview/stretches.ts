// Where in a round the players are whose tier may change. Those who reach a tier head the board or
// their group, so only the stretch between its old and its new edge can gain or lose it.
import { isDeepStrictEqual } from "node:util";
import {
  groupingOfTier,
  groupingsOf,
  tierFinder,
  WHOLE_BOARD,
  type Group,
  type RankedEntry,
  type RewardTier,
  type Rules,
} from "@laurel/shared/ranking";
import { upTo } from "@laurel/shared/runtime";
import { HeadFinder } from "./head.ts";
import type { Pages, Rank, Reordering } from "./reordering.ts";
import { placeAt, type RevisedRound } from "./revised-round.ts";

export interface Tiers {
  before: RewardTier[];
  after: RewardTier[];
}

/** The entries of a group, or of the whole board, from one offset up to another. */
export interface Stretch {
  grouping: string;
  pages: Pages;
  from: number;
  to: number;
}

/** Those of the whole board come last, and do not overlap. */
export async function findStretches(
  rules: Rules,
  revised: RevisedRound,
  tiers: Tiers,
): Promise<Stretch[]> {
  const { pages, totalBefore } = revised.board;
  const stretches: Stretch[] = [];
  const edges = new Edges(rules);

  for (const index of upTo(Math.max(tiers.before.length, tiers.after.length))) {
    const [before, after] = [tiers.before[index], tiers.after[index]].map(withoutPrize);
    const groupings = [before, after].flatMap((tier) => (tier ? groupingOfTier(rules, tier) : []));

    // Another tier within groups may change any of them.
    const isGrouped = groupings.some((grouping) => groupingsOf(rules).includes(grouping));
    if (isGrouped && !isDeepStrictEqual(before, after)) {
      return [{ grouping: WHOLE_BOARD, pages, from: 0, to: totalBefore }];
    }

    for (const [group, order] of revised.changedIn(isGrouped ? groupings[0]! : WHOLE_BOARD)) {
      const old = before ? await edges.before(before, group, order) : 0;
      const now = after ? await edges.after(after, group, order) : 0;
      const from = before?.tier === after?.tier ? Math.min(old, now) : 0;
      stretches.push({
        grouping: group.grouping,
        pages: order.pages,
        from,
        to: Math.max(old, now),
      });
    }
  }

  const isOfBoard = ({ grouping }: Stretch): boolean => grouping === WHOLE_BOARD;
  const all = [
    ...stretches.filter((each) => !isOfBoard(each)),
    ...apart(stretches.filter(isOfBoard)),
  ];
  return all.filter(({ from, to }) => from < to);
}

function withoutPrize(tier: RewardTier | undefined): RewardTier | undefined {
  return tier && { ...tier, prize: undefined };
}

function apart(stretches: Stretch[]): Stretch[] {
  let reached = 0;
  return stretches
    .toSorted((a, b) => a.from - b.from)
    .map((stretch) => {
      const from = Math.max(stretch.from, reached);
      reached = Math.max(reached, stretch.to);
      return { ...stretch, from };
    });
}

/** How many of the entries that a group has now reach a tier, by their old or their new ranks. */
class Edges {
  private readonly finders = new Map<Reordering, HeadFinder>();

  constructor(private readonly rules: Rules) {}

  before(tier: RewardTier, group: Group, order: Reordering): Promise<number> {
    return this.find(tier, group, order, order.totalBefore, (entry) => entry);
  }

  after(tier: RewardTier, group: Group, order: Reordering): Promise<number> {
    return this.find(tier, group, order, order.total, (entry) => order.rankOf(entry, entry));
  }

  private async find(
    tier: RewardTier,
    { grouping, name }: Group,
    order: Reordering,
    total: number,
    rankOf: (entry: RankedEntry) => Rank,
  ): Promise<number> {
    const tierOf = tierFinder(this.rules, [tier], total);
    const reaches = (entry: RankedEntry): boolean => {
      const place = placeAt(rankOf(entry));
      const places = new Map([[grouping, { ...place, name, total }]]);
      return tierOf({ ...place, score: entry.score, places }) !== null;
    };

    const finder = this.finders.get(order) ?? new HeadFinder(order.pages, order.totalBefore);
    this.finders.set(order, finder);
    return finder.count(reaches, await guessEdge(tier, order));
  }
}

async function guessEdge(tier: RewardTier, { pages, totalBefore }: Reordering): Promise<number> {
  if ("top" in tier) return tier.top;
  if ("topPercent" in tier) return Math.ceil((tier.topPercent * totalBefore) / 100);

  const score = "minScore" in tier ? tier.minScore : tier.maxScore;
  return (await pages.page({ score }, 1)).entries[0]?.position ?? totalBefore;
}
