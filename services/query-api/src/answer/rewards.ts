import { routes, type Reward, type RewardList } from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import { holdersOf, type RoundResult, type Sql } from "@laurel/shared/ledger";
import { isPseudonym } from "@laurel/shared/ranking";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { readWhole } from "../read/table-reader.ts";
import type { FollowedRounds } from "../rounds/followed-round.ts";
import { openRound } from "../rounds/open-round.ts";
import type { RoundView } from "../rounds/round-view.ts";
import { cursorIn, placeIn } from "./cursors.ts";
import { costlyReads, weightOf } from "./entries.ts";
import { previewRewards, requirePayable } from "./reward-preview.ts";
import { rewardsOfEntries } from "./places.ts";

/** How many holders came before, and the last listed player who lost one. */
const placeSchema = z.tuple([z.int().min(0), z.string()]);
type Place = z.output<typeof placeSchema>;

interface Holder {
  /** In the list of holders, from 1. */
  position: number;
  reward: Reward;
}

/** A small page must not pass a long run of erased players in many small reads. */
const MIN_READ_STANDINGS = 100;

export function addRewardsRoute(app: FastifyInstance, rounds: FollowedRounds, ledger: Sql): void {
  addRoute(app, routes.listRewards, async (call) => {
    const { followed } = await openRound(rounds, call);
    // A webhook's receiver asks at once, and must not be given the revision before.
    const view = await followed.current();
    const { cursor, limit, preview, only } = call.query;
    if (!preview) await requirePayable(ledger, view);
    if (!view.result && only) return { revision: 0, items: [], next_cursor: null };
    if (!view.result) return previewRewards(followed, view, call.query);

    const first: Place = [only ? view.result.rewarded : 0, ""];
    const place = cursor === undefined ? first : placeIn(view, placeSchema, cursor);
    return costlyReads.run(
      () => listRewards(ledger, view, view.result!, place, limit),
      weightOf(limit),
    );
  });
}

async function listRewards(
  sql: Sql,
  view: RoundView,
  result: RoundResult,
  [offset, lostAfter]: Place,
  limit: number,
): Promise<RewardList> {
  // One more than the page shows whether another follows.
  const holders = await readHolders(sql, view, result, offset, limit + 1);
  const lost = await readLost(sql, result, lostAfter, limit + 1 - holders.length);

  const items = [...holders.map(({ reward }) => reward), ...lost].slice(0, limit);
  const last = items.at(-1);
  const next: Place = [
    holders.length > limit ? holders[limit - 1]!.position : result.rewarded,
    last?.tier === null ? last.user_id : "",
  ];
  const hasMore = holders.length + lost.length > limit;
  return { revision: result.revision, items, next_cursor: hasMore ? cursorIn(view, next) : null };
}

/** An erased player keeps their place, so nobody moves up, but there is nobody to pay. */
async function readHolders(
  sql: Sql,
  view: RoundView,
  { storedDraft: draft, rewards, rewarded, total }: RoundResult,
  offset: number,
  limit: number,
): Promise<Holder[]> {
  const settled = view.settled!;
  const list = holdersOf(sql, { round: view.round, draft, rewards }, settled.table);
  const holders: Holder[] = [];

  for (let next = offset; holders.length < limit && next < rewarded;) {
    const size = Math.min(Math.max(limit, MIN_READ_STANDINGS), rewarded - next);
    const entries = await readWhole(list, next, size);
    const paid = await rewardsOfEntries({ ...view, reader: settled }, { total, entries });

    for (const [index, reward] of paid.entries()) {
      if (!isPseudonym(reward.user_id)) holders.push({ position: next + index + 1, reward });
    }
    next += size;
  }
  return holders.slice(0, limit);
}

async function readLost(
  sql: Sql,
  result: RoundResult,
  after: string,
  limit: number,
): Promise<Reward[]> {
  if (limit <= 0) return [];

  return sql.rows(
    `SELECT user_id, NULL AS \`rank\`, NULL AS tier FROM round_lost_reward
     WHERE round_key = ? AND draft = ? AND user_id > ? ORDER BY user_id LIMIT ?`,
    [result.roundKey, result.storedDraft, after, limit],
  );
}
