// A match: scores for several boards, which are all taken or all refused.
import { refuseFaults, timeFault } from "@laurel/shared/checks";
import { MAX_ERRORS, type FieldError, type ResultFields } from "@laurel/shared/contracts";
import { invalidField, Problem } from "@laurel/shared/http";
import { groupBy } from "@laurel/shared/runtime";
import type { Directory, Target, WhichRound } from "../definitions/directory.ts";
import { isPlannedFor } from "../definitions/planned-rounds.ts";
import { postedScore, scoreFault } from "./check.ts";
import type { RoundScores } from "./queue.ts";

type Rounds = Pick<Directory, "knownOpenRound" | "findOpenRound" | "isClosedAt">;

/** One catch-up with the log is nearly always enough. More are for a gateway that is struggling. */
const MAX_LOOKUPS = 3;

/** These hold for every score of a board, whatever its round. */
const BOARD_REFUSALS = ["board_not_found", "board_paused", "derived_board"];

const whichRound = (score: ResultFields): WhichRound => score.round_id ?? score.finished_at!;

/** The scores by round, in order of first appearance. Nothing is waited for once they are judged. */
export async function checkResults(rounds: Rounds, scores: ResultFields[]): Promise<RoundScores[]> {
  const askedAtMs = Date.now();
  refuseFaults(scores, (score) => addressFault(score) ?? timeFault(score, askedAtMs));

  for (let lookups = 0; ; lookups++) {
    const targets = knownTargets(rounds, scores);
    const unknown = targets.indexOf(undefined);
    if (unknown < 0) return byRound(scores, targets as Target[], Date.now());

    if (lookups === MAX_LOOKUPS) {
      throw new Problem("unavailable", "The gateway is behind on the rounds. Try again shortly.");
    }
    await lookUp(rounds, scores, unknown);
  }
}

function addressFault({ round_id, finished_at }: ResultFields): FieldError | undefined {
  if (round_id == null && finished_at == null) {
    return { path: "finished_at", message: "is required without a round_id, to pick the round" };
  }
}

/** A board's scores mostly go to one round, so its last target is tried first. */
function knownTargets(rounds: Rounds, scores: ResultFields[]): (Target | undefined)[] {
  const lastTargets = new Map<string, Target | undefined>();

  return scores.map((score) => {
    const which = whichRound(score);
    const last = lastTargets.get(score.board_id);
    if (last && isRound(last, which)) return last;

    const target = rounds.knownOpenRound(score.board_id, which);
    lastTargets.set(score.board_id, target);
    return target;
  });
}

function isRound({ board, round }: Target, which: WhichRound): boolean {
  if (typeof which === "string") return round.roundId === which;
  return board.definition.schedule !== null && isPlannedFor(round, which);
}

/** Catches up with the log. If the score still has no round, its refusal names it and its like. */
async function lookUp(rounds: Rounds, scores: ResultFields[], index: number): Promise<void> {
  const refused = scores[index]!;
  try {
    await rounds.findOpenRound(refused.board_id, whichRound(refused));
  } catch (error) {
    if (!(error instanceof Problem) || error.status >= 500) throw error;
    if (error.code === "invalid_request") {
      throw invalidField(`scores.${index}.round_id`, "is required on a board with no schedule");
    }

    const errors: FieldError[] = [];
    for (let at = index; at < scores.length && errors.length < MAX_ERRORS; at++) {
      if (!sharesRefusal(rounds, scores[at]!, refused, error)) continue;
      errors.push({ path: `scores.${at}`, message: `is refused with ${error.code}` });
    }
    throw new Problem(error.code, error.message, { errors });
  }
}

function sharesRefusal(
  rounds: Rounds,
  score: ResultFields,
  refused: ResultFields,
  { code }: Problem,
): boolean {
  const which = whichRound(score);
  if (score.board_id !== refused.board_id) return false;
  if (BOARD_REFUSALS.includes(code) || which === whichRound(refused)) return true;

  return (
    code === "round_closed" && typeof which === "number" && rounds.isClosedAt(score.board_id, which)
  );
}

function byRound(scores: ResultFields[], targets: Target[], nowMs: number): RoundScores[] {
  refuseFaults(scores, (score, index) => scoreFault(targets[index]!, score, nowMs));

  const places = groupBy([...scores.keys()], (index) => targets[index]!.round);
  return Array.from(places, ([round, indexes]) => {
    const target = targets[indexes[0]!]!;
    const posted = indexes.map((index) => postedScore(target, scores[index]!, nowMs));
    return { round, scores: target.board.voids.withoutVoided(posted) };
  });
}
