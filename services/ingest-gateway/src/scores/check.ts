import { formatTime, type FieldError, type ScoreFields } from "@laurel/shared/contracts";
import { invalidFields } from "@laurel/shared/http";
import type { BoardDefinition, RoundDefinition } from "@laurel/shared/log";
import {
  scaleScore,
  scoreLimit,
  unscaleScore,
  type CorrectedScore,
  type PostedScore,
  type Rules,
} from "@laurel/shared/ranking";
import type { Target } from "../definitions/directory.ts";

const MAX_AHEAD_MS = 3_600_000;

type Range = BoardDefinition["scoreRange"];

/** Holds posted scores to their round's rules. One bad score refuses them all. */
export function checkScores(target: Target, scores: ScoreFields[], nowMs: number): PostedScore[] {
  refuseFaults(scores, (score) => scoreFault(target, score, nowMs));
  return scores.map((score) => postedScore(target, score, nowMs));
}

export function scoreFault(
  { board, round }: Target,
  score: ScoreFields,
  nowMs: number,
): FieldError | undefined {
  return (
    valueFault(score, round.rules, board.definition.scoreRange) ??
    timeFault(score, nowMs) ??
    keepFault(score, round.rules) ??
    windowFault(score, round, defaultFinishIn(round, nowMs))
  );
}

/** For a score that has no fault. */
export function postedScore(
  { board, round }: Target,
  score: ScoreFields,
  nowMs: number,
): PostedScore {
  const { rules } = round;
  return {
    userId: score.user_id,
    score: scaleScore(score.score, rules.decimals)!,
    subscore: subscoreOf(score, rules),
    finishedAt: score.finished_at ?? defaultFinishIn(round, nowMs),
    version: score.version ?? 0,
    eventId: rules.keep === "sum" ? score.event_id! : null,
    attributes: score.attributes ? JSON.stringify(score.attributes) : null,
    banStamp: board.banStamps.get(score.user_id) ?? 0,
  };
}

/** The round has started, so a clock that says otherwise is behind the round service's. */
function defaultFinishIn({ rules, startsAt }: RoundDefinition, nowMs: number): number {
  return rules.finishWindow === "round" ? Math.max(nowMs, startsAt) : nowMs;
}

export function checkCorrectedScores(
  target: Target,
  scores: ScoreFields[],
  nowMs: number,
): CorrectedScore[] {
  const { rules } = target.round;
  const { definition, banStamps } = target.board;

  // Under `sum` the range bounds each event, and a correction gives the total.
  const range = rules.keep === "sum" ? null : definition.scoreRange;
  refuseFaults(scores, (score) => valueFault(score, rules, range) ?? timeFault(score, nowMs));

  return scores.map((score) => ({
    userId: score.user_id,
    score: scaleScore(score.score, rules.decimals)!,
    subscore: subscoreOf(score, rules),
    finishedAt: score.finished_at ?? null,
    attributes: score.attributes ? JSON.stringify(score.attributes) : null,
    banStamp: banStamps.get(score.user_id) ?? 0,
  }));
}

function subscoreOf({ subscore }: ScoreFields, rules: Rules): number {
  return rules.subscoreOrder === null ? 0 : (subscore ?? 0);
}

export function refuseFaults<Score>(
  scores: Score[],
  faultIn: (score: Score, index: number) => FieldError | undefined,
): void {
  const faults: FieldError[] = [];

  scores.forEach((score, index) => {
    const fault = faultIn(score, index);
    if (fault) faults.push({ path: `scores.${index}.${fault.path}`, message: fault.message });
  });

  if (faults.length > 0) throw invalidFields(faults);
}

function valueFault({ score }: ScoreFields, rules: Rules, range: Range): FieldError | undefined {
  const { decimals } = rules;

  if (scaleScore(score, decimals) === undefined) {
    const limit = unscaleScore(scoreLimit(decimals), decimals);
    const form = decimals === 0 ? "be a whole number" : `have at most ${decimals} decimals`;
    const rule = Math.abs(score) > limit ? `be within ±${limit}` : form;
    return { path: "score", message: `must ${rule} on this board; scores are never rounded` };
  }
  if (range?.min != null && score < range.min) {
    return { path: "score", message: `must be at least ${range.min}, by the board's score_range` };
  }
  if (range?.max != null && score > range.max) {
    return { path: "score", message: `must be at most ${range.max}, by the board's score_range` };
  }
}

export function timeFault({ finished_at }: ScoreFields, nowMs: number): FieldError | undefined {
  if (finished_at != null && finished_at > nowMs + MAX_AHEAD_MS) {
    return { path: "finished_at", message: "must be at most an hour ahead; check your clock" };
  }
}

function windowFault(
  { finished_at }: ScoreFields,
  { rules, startsAt, endsAt }: RoundDefinition,
  defaultFinish: number,
): FieldError | undefined {
  if (rules.finishWindow !== "round") return undefined;

  const finishedAt = finished_at ?? defaultFinish;
  if (finishedAt >= startsAt && finishedAt < (endsAt ?? Infinity)) return undefined;

  const rule =
    finishedAt < startsAt
      ? `must not be before the round's start, ${formatTime(startsAt)}`
      : `must be ${finished_at == null ? "given, and " : ""}before the round's end, ${formatTime(endsAt!)}`;
  return { path: "finished_at", message: `${rule}, by the board's finish_window` };
}

function keepFault(score: ScoreFields, { keep }: Rules): FieldError | undefined {
  if (keep === "latest" && score.finished_at == null) {
    const message = 'is required where keep is "latest", or a retry could undo a newer score';
    return { path: "finished_at", message };
  }
  if (keep === "sum" && score.event_id == null) {
    const message = 'is required where keep is "sum", so that a retry is added only once';
    return { path: "event_id", message };
  }
}
