// Which results each player of a round may have, given all that the clients were told.
import { groupBy } from "@laurel/shared/runtime";
import type { Standing } from "../../support/model.ts";
import { BOARDS } from "../clients/boards.ts";
import {
  isPseudonym,
  leaverWhoFinishedAt,
  type History,
  type RoundHistory,
  type Step,
  type TimedScore,
} from "../clients/history.ts";
import { bestFirst, possibleResults, sumOf, type Result } from "./player-model.ts";
import { stepsLeft } from "./voids.ts";

export type Entry = Standing & TimedScore;

/** A round as the API shows it once all is quiet. */
export interface FinalRound {
  round: RoundHistory;
  startsAt: number;
  endsAt: number;
  revision: number;
  digest: string | null;
  entries: Entry[];
  /** By country, as each segment's own pages give them. Empty on a board with no segments. */
  segments: Map<string, Entry[]>;
}

/** By the id that each player has in the standings. */
export function allowedResults(
  history: History,
  final: FinalRound,
  all: FinalRound[],
): Map<string, Result[]> {
  const { round } = final;
  const allowed = BOARDS[round.boardId]!.source
    ? fromSources(final, all)
    : fromScores(history, round);

  for (const [userId, results] of allowed) {
    const states = possibleBanStates(history, round, userId);
    allowed.set(
      userId,
      states.flatMap((isBanned) => (isBanned ? [undefined] : results)),
    );
  }

  applyErasures(history, final, allowed);
  return allowed;
}

function fromScores(history: History, round: RoundHistory): Map<string, Result[]> {
  const { boardId, steps, windowStart } = round;
  const board = BOARDS[boardId]!;
  const isInWindow = (step: Step) => step.kind !== "score" || step.score.finished_at >= windowStart;

  return new Map(
    [...steps].map(([userId, own]) => [
      userId,
      stepsLeft(history, round, userId, own.filter(isInWindow)).flatMap((left) =>
        possibleResults(board, left),
      ),
    ]),
  );
}

/** The results that a season counts, at what they are worth to it. */
export function sourceResults(season: FinalRound, all: FinalRound[]): Entry[] {
  const { board_id, points, live } = BOARDS[season.round.boardId]!.source!;
  const isLive = live && season.startsAt < Date.now();

  return all
    .filter(({ round, revision }) => round.boardId === board_id && (revision > 0 || isLive))
    .filter(({ endsAt }) => season.startsAt < endsAt && endsAt <= season.endsAt)
    .flatMap(({ entries }) => entries)
    .map((entry) => (points ? { ...entry, score: points[entry.rank - 1] ?? 0 } : entry));
}

/** A season equals its source rounds, each of which is checked against its own scores. */
function fromSources(season: FinalRound, all: FinalRound[]): Map<string, Result[]> {
  const board = BOARDS[season.round.boardId]!;
  const { aggregate, best_of, min_rounds = 1 } = board.source!;
  const results = sourceResults(season, all);

  function totalOf(own: Entry[]): Result {
    if (own.length < min_rounds) return undefined;

    const counting = bestFirst(board, own).slice(0, best_of);
    const total = aggregate === "best" ? counting[0] : sumOf(counting);
    return { ...total!, latest_at: sumOf(own)!.latest_at };
  }

  return new Map(
    [...groupBy(results, ({ user_id }) => user_id)].map(([userId, own]) => [
      userId,
      [totalOf(own)],
    ]),
  );
}

/** A change accepted before the round was closed holds. One that raced with its settling may. */
function possibleBanStates(history: History, round: RoundHistory, userId: string): boolean[] {
  const boardId = BOARDS[round.boardId]!.source?.board_id ?? round.boardId;
  if (round.restoredAfterBan.get(userId) === "accepted") return [false];

  let states = [false];

  for (const change of history.bans) {
    if (![boardId, "*"].includes(change.boardId) || change.userId !== userId) continue;

    if (change.reachesBack) states = [...(round.isArchived ? states : []), change.banned];
    else if (change.to < round.closeSentAt) states = [change.banned];
    else if (change.from < round.seenSettledAt) states.push(change.banned);
  }

  // A season that began during a ban never heard of it, and takes the player from a restored round.
  const restoring = BOARDS[round.boardId]!.source ? [round, ...history.roundsOf(boardId)] : [round];
  return restoring.some((each) => each.restoredAfterBan.has(userId)) ? [...states, false] : states;
}

/** An erased player leaves the rounds that had not settled, and is renamed in those that had. */
function applyErasures(history: History, final: FinalRound, allowed: Map<string, Result[]>): void {
  const { round, entries } = final;

  for (const { userId, sentAt, seenDoneAt } of history.erasures) {
    // In a season they have the pseudonym, and the total, that its source rounds give.
    const isSeason = BOARDS[round.boardId]!.source !== undefined;
    const candidates: [string, Result][] = isSeason
      ? [...allowed].map(([id, [total]]) => [id, total])
      : entries.map((entry) => [entry.user_id, entry]);
    const [pseudonym = `the pseudonym of ${userId}`] =
      candidates.find(
        ([id, result]) =>
          isPseudonym(id) && result && leaverWhoFinishedAt(result.finished_at) === userId,
      ) ?? [];

    const results = allowed.get(isSeason ? pseudonym : userId) ?? [undefined];
    const mustStay = round.seenSettledAt < sentAt;
    const mustLeave = round.boardId !== "scheduled" && seenDoneAt < round.closeSentAt;

    allowed.set(userId, [undefined]);
    allowed.set(pseudonym, [...(mustLeave ? [] : results), ...(mustStay ? [] : [undefined])]);
  }
}
