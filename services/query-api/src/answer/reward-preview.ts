// Rewards that are not to be paid yet: those of a round that is unsettled, or held for review.
import {
  formatTime,
  type Reward,
  type RewardList,
  type RewardsQuery,
} from "@laurel/shared/contracts";
import { Problem } from "@laurel/shared/http";
import { approvalDueAt, areApprovalsLogged, isHeld, type Sql } from "@laurel/shared/ledger";
import { isPseudonym, tierGroupings, type RankedEntry } from "@laurel/shared/ranking";
import type { PageStart } from "../read/reader.ts";
import type { FollowedRound } from "../rounds/followed-round.ts";
import type { RoundView } from "../rounds/round-view.ts";
import { cursorAfter, startAfter, startOfCursor } from "./cursors.ts";
import { costlyReads, weightOf } from "./entries.ts";
import { rewardsOfEntries, tiersOf } from "./places.ts";

const PAGE_ENTRIES = 1000;
const MAX_PAGES = 10;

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
  const isScattered = tierGroupings(opened.round.rules, tiersOf(opened)).length > 0;

  return costlyReads.run(
    async () => {
      const [, list] = await followed.read(opened, (reader, view) =>
        findHolders({ ...view, reader }, start, limit, isScattered),
      );
      return list;
    },
    weightOf(isScattered ? PAGE_ENTRIES : limit),
  );
}

/**
 * Holders head the standings, unless a tier is judged within groups. Then they may be anywhere, and
 * a request that has looked far enough ends with a cursor, however few it found.
 */
async function findHolders(
  view: RoundView,
  first: PageStart,
  limit: number,
  isScattered: boolean,
): Promise<RewardList> {
  const items: Reward[] = [];
  const listWith = (next_cursor: string | null): RewardList => ({
    revision: 0,
    items,
    next_cursor,
  });
  let passed: RankedEntry | undefined;

  for (let pages = 1; ; pages++) {
    const start = passed ? startAfter(view, passed) : first;
    const page = await view.reader.page(start, isScattered ? PAGE_ENTRIES : limit + 1);

    for (const [index, reward] of (await rewardsOfEntries(view, page)).entries()) {
      if (reward.tier === null && !isScattered) return listWith(null);

      if (reward.tier !== null && !isPseudonym(reward.user_id)) {
        if (items.length === limit) return listWith(cursorAfter(view, [passed!], page.total));
        items.push(reward);
      }
      passed = page.entries[index];
    }

    const cursor = cursorAfter(view, page.entries, page.total);
    if (cursor === null || pages === MAX_PAGES) return listWith(cursor);
  }
}
