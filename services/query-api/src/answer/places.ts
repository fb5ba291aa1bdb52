// Where the entries of a page stand beyond that page: in their other groups, and among the tiers.
import type { Reward } from "@laurel/shared/contracts";
import {
  groupingOfTier,
  groupingsOf,
  tierFinder,
  WHOLE_BOARD,
  type Places,
  type RewardTier,
} from "@laurel/shared/ranking";
import type { EntryPage } from "../read/reader.ts";
import type { RoundView } from "../rounds/round-view.ts";

/** Reaches no tier that goes by rank. */
const UNPLACED = { position: Infinity, rank: Infinity, ahead: Infinity };

export function tiersOf({ board, result }: RoundView): RewardTier[] {
  return result?.rewards ?? board.rewards;
}

/** Asks the stores only for what the page does not say itself. */
export async function placesOnPage(
  { reader, group }: RoundView,
  { total, entries }: EntryPage,
  groupings: string[],
): Promise<Places[]> {
  const { grouping: shown, name } = group ?? { grouping: WHOLE_BOARD, name: "" };
  const others = groupings.filter((grouping) => grouping !== shown);
  const found = others.length > 0 ? await reader.placesOf(entries, others) : [];

  return entries.map(({ position, rank, ahead }, index) => {
    const places: Places = found[index] ?? new Map();
    return places.set(shown, { name, position, rank, ahead, total });
  });
}

/** Each entry's tier, which is the same whether the page is the whole board's or a group's. */
export async function tiersOfEntries(view: RoundView, page: EntryPage): Promise<(string | null)[]> {
  const { rules } = view.round;
  const tiers = tiersOf(view);
  const needed = [WHOLE_BOARD, ...groupingsOf(rules)].filter((grouping) =>
    tiers.some((tier) => groupingOfTier(rules, tier) === grouping),
  );
  if (!view.group && needed.every((grouping) => grouping === WHOLE_BOARD)) {
    return page.entries.map(tierFinder(rules, tiers, page.total));
  }

  const places = await placesOnPage(view, page, needed);
  const onBoard = places.map((each) => each.get(WHOLE_BOARD));
  const tierOf = tierFinder(rules, tiers, onBoard.find((place) => place)?.total ?? 0);

  return page.entries.map(({ score }, index) =>
    tierOf({ ...(onBoard[index] ?? UNPLACED), score, places: places[index] }),
  );
}

/** One for each entry, with a null tier for those who reach none. */
export async function rewardsOfEntries(view: RoundView, page: EntryPage): Promise<Reward[]> {
  const tiers = await tiersOfEntries(view, page);
  const prizes = new Map<string | null, unknown>(
    tiersOf(view).map(({ tier, prize }) => [tier, prize && JSON.parse(prize)]),
  );

  return page.entries.map(({ userId, rank }, index) => {
    const tier = tiers[index] ?? null;
    return { user_id: userId, rank, tier, prize: prizes.get(tier) };
  });
}
