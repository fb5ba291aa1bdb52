// A correction and its preview are refused for the same reasons.
import { Problem, type CorrectionLists, type ScoreFields } from "../contracts/index.ts";
import type { BoardDefinition, RoundDefinition } from "../log/index.ts";
import { scaleScore, type CorrectedScore } from "../ranking/index.ts";
import { refuseFaults, subscoreOf, timeFault, valueFault } from "./scores.ts";

export function derivedBoard(boardId: string): Problem {
  const detail = `Board "${boardId}" is derived, and has no scores of its own. Use its source.`;
  return new Problem("derived_board", detail);
}

export function roundNotOpen({ roundId, startsAt }: RoundDefinition): Problem {
  const start = new Date(startsAt).toISOString();
  return new Problem("round_not_open", `Round "${roundId}" opens at ${start}. Try again then.`);
}

export function checkCorrectable(
  round: RoundDefinition,
  { scores, remove }: CorrectionLists,
): void {
  if (round.phase === "scheduled") throw roundNotOpen(round);
  if (round.archivedAt !== null) {
    const cure = "Raise the board's hot_days to keep rounds correctable for longer.";
    throw new Problem("round_archived", `Round "${round.roundId}" is archived. ${cure}`);
  }
  if (round.rules.derived && scores.length + remove.length > 0) throw derivedBoard(round.boardId);
}

export function checkCorrectedScores(
  { scoreRange }: BoardDefinition,
  { rules }: RoundDefinition,
  scores: ScoreFields[],
  banStampOf: (userId: string) => number,
): CorrectedScore[] {
  const nowMs = Date.now();
  // Under `sum` the range bounds each event, and a correction gives the total.
  const range = rules.keep === "sum" ? null : scoreRange;
  refuseFaults(scores, (score) => valueFault(score, rules, range) ?? timeFault(score, nowMs));

  return scores.map((score) => ({
    userId: score.user_id,
    score: scaleScore(score.score, rules.decimals)!,
    subscore: subscoreOf(score, rules),
    finishedAt: score.finished_at ?? null,
    attributes: score.attributes ? JSON.stringify(score.attributes) : null,
    banStamp: banStampOf(score.user_id),
  }));
}
