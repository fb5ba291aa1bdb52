// Rewards that are not to be paid yet: those of a round that is unsettled, or held for review.
import {
  formatTime,
  type Reward,
  type RewardList,
  type RewardsQuery,
} from "@laurel/shared/contracts";
import { Problem } from "@laurel/shared/http";
import { approvalDueAt, areApprovalsLogged, isHeld, type Sql } from "@laurel/shared/ledger";
import { tierFinder } from "@laurel/shared/ranking";
import type { FollowedRound } from "../rounds/followed-round.ts";
import type { RoundView } from "../rounds/round-view.ts";
import { cursorAfter, startOfCursor } from "./cursors.ts";
import { costlyReads, weightOf } from "./entries.ts";

export async function requirePayable(sql: Sql, view: RoundView): Promise<void> {
  if (!view.result) {
    const detail = "Rewards are known once the round has settled. Wait for its webhook.";
    throw new Problem("round_not_settled", detail);
  }
  if (isHeld(view)) {
    const dueAt = approvalDueAt(view);
    const until = dueAt === null ? "it is approved" : `it is approved, or ${formatTime(dueAt)}`;
    const cause = `Revision ${view.result.revision} is held for review until ${until}.`;
    throw new Problem("round_not_approved", `${cause} Add preview=true to see it meanwhile.`);
  }
  if (view.result.hold && !(await areApprovalsLogged(sql, view.round))) {
    throw new Problem("unavailable", "The round's approval is being logged. Try again shortly.");
  }
}

/** Who would be paid if an unsettled round ended now. */
export function previewRewards(
  followed: FollowedRound,
  opened: RoundView,
  { cursor, limit }: RewardsQuery,
): Promise<RewardList> {
  const start = cursor === undefined ? { offset: 0 } : startOfCursor(opened, cursor);

  return costlyReads.run(async () => {
    // One more than the page shows whether another follows.
    const [view, page] = await followed.read(opened, (reader) => reader.page(start, limit + 1));
    const tiers = (view.result ?? view.board).rewards;
    const tierOf = tierFinder(view.round.rules, tiers, page.total);

    const holders = page.entries.filter((entry) => tierOf(entry) !== null);
    const shown = holders.slice(0, limit);
    const items = shown.map((entry): Reward => {
      const { tier, prize } = tiers.find((each) => each.tier === tierOf(entry))!;
      return { user_id: entry.userId, rank: entry.rank, tier, prize: prize && JSON.parse(prize) };
    });
    const next = holders.length > limit ? cursorAfter(view, shown, page.total) : null;
    return { revision: 0, items, next_cursor: next };
  }, weightOf(limit));
}
