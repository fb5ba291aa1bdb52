// The contract's rules for one player in one round. It shares no code with the product.
import type { BoardSettings } from "../clients/boards.ts";
import type { Action, Step, TimedScore } from "../clients/history.ts";

/** What a player has on the board, or undefined if they hold no rank. */
export type Result = (Pick<TimedScore, "score" | "finished_at"> & OfTotal) | undefined;

interface OfTotal {
  /** When its latest term finished, which gives it its segment. */
  latest_at?: string;
}

/** One result, unless some of the player's requests ended in doubt. */
export function possibleResults(board: BoardSettings, steps: Step[]): Result[] {
  return possibleOrders(steps).map((actions) => resultOf(board, actions));
}

/** A step in doubt counted when it was sent, or was held up behind later ones, or never counted. */
function possibleOrders(steps: Step[]): Action[][] {
  let orders: Step[][] = [steps.filter(({ outcome }) => outcome !== "refused")];

  for (const doubtful of steps.filter(({ outcome }) => outcome === "unknown")) {
    orders = orders.flatMap((order) => {
      const without = order.filter((step) => step !== doubtful);
      return [order, without, [...without, doubtful]];
    });
  }

  return orders;
}

function resultOf(board: BoardSettings, actions: Action[]): Result {
  let counting: TimedScore[] = [];
  let [lastFinish, cutoff] = ["", ""];
  const dropped: TimedScore[] = [];
  let isHidden = false;

  for (const action of actions) {
    if (action.kind === "hide" || action.kind === "restore") isHidden = action.kind === "hide";
    if (action.kind === "remove" || action.kind === "replace") {
      dropped.push(...counting);
      [counting, cutoff] = [[], lastFinish];
    }
    if (!("score" in action)) continue;

    const { finished_at } = action.score;
    const isNew = finished_at > cutoff && !(board.keep === "sum" && isRetry(action.score, dropped));
    if (action.kind === "replace" || isNew) counting.push(action.score);
    if (finished_at > lastFinish) lastFinish = finished_at;
  }

  return isHidden || counting.length === 0 ? undefined : keep(board, counting);
}

function isRetry(score: TimedScore, earlier: TimedScore[]): boolean {
  return earlier.some((other) => other.event_id === score.event_id && byVersion(other, score) <= 0);
}

function keep(board: BoardSettings, scores: TimedScore[]): Result {
  if (board.keep === "sum") return sumOf(oneCopyOfEachEvent(scores));
  if (board.keep === "latest")
    return scores.toSorted((a, b) => byVersion(a, b) || byFinish(b, a))[0];

  return bestFirst(board, scores)[0];
}

function oneCopyOfEachEvent(scores: TimedScore[]): TimedScore[] {
  const winnerLast = scores.toSorted((a, b) => byVersion(b, a) || byFinish(b, a));
  return [...new Map(winnerLast.map((score) => [score.event_id, score])).values()];
}

/** It has the time of its latest term that is not zero or, with none, of its earliest. */
export function sumOf(scores: TimedScore[]): Result {
  const inOrder = scores.toSorted(byFinish);
  return {
    score: scores.reduce((sum, { score }) => sum + score, 0),
    finished_at: (inOrder.findLast(({ score }) => score !== 0) ?? inOrder[0]!).finished_at,
    latest_at: inOrder.at(-1)!.finished_at,
  };
}

export function bestFirst({ order }: BoardSettings, scores: TimedScore[]): TimedScore[] {
  const sign = order === "asc" ? 1 : -1;
  return scores.toSorted((a, b) => sign * (a.score - b.score) || byFinish(a, b));
}

function byVersion(a: TimedScore, b: TimedScore): number {
  return (b.version ?? 0) - (a.version ?? 0);
}

function byFinish(a: TimedScore, b: TimedScore): number {
  return Date.parse(a.finished_at) - Date.parse(b.finished_at);
}
