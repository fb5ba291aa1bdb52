import { isDeepStrictEqual } from "node:util";
import { BOARDS, type Tier } from "../clients/boards.ts";
import { isPseudonym } from "../clients/history.ts";
import type { Run } from "../run.ts";
import type { Entry, FinalRound } from "./round-model.ts";

/** Small, so that most lists take several pages. */
const PAGE_REWARDS = 7;

/** A settled round pays those who reach a tier, unless they have been erased. */
export async function* checkRewards({ http }: Run, all: FinalRound[]): AsyncGenerator<string> {
  for (const { round, entries, segments, revision } of all) {
    const { rewards, league } = BOARDS[round.boardId]!;
    // A league's tiers go by cohort, and are checked with those.
    if (!rewards || league || revision === 0) continue;

    const inCountry = new Map(
      [...segments.values()].flatMap((own) =>
        own.map((entry) => [entry.user_id, { entry, total: own.length }]),
      ),
    );
    const expected = entries.flatMap((entry) => {
      const { user_id, rank } = entry;
      const earned = rewards.find((tier) => {
        const place = tier.segment ? inCountry.get(user_id) : { entry, total: entries.length };
        return place && reaches(place.entry, tier, place.total);
      });
      return earned && !isPseudonym(user_id) ? [[user_id, rank, earned.tier, earned.prize]] : [];
    });
    const listed = (await http.list(`${round.leaderboardPath}/rewards`, PAGE_REWARDS))
      .filter(({ user_id, tier }) => tier !== null || isPseudonym(user_id))
      .map(({ user_id, rank, tier, prize }) => [user_id, rank, tier, prize]);

    if (!isDeepStrictEqual(listed, expected)) {
      yield `${round.name}: the rewards do not follow from the standings`;
    }
  }
}

/** Every board with rewards has the highest score win, and no shared ranks. */
function reaches({ rank, score }: Entry, tier: Tier, total: number): boolean {
  if (tier.score !== undefined) return score >= tier.score;
  return rank <= (tier.top ?? Math.ceil((tier.top_percent! * total) / 100));
}
