import { refuseFaults, subscoreOf, timeFault, valueFault } from "@laurel/shared/checks";
import { formatTime, type FieldError, type ScoreFields } from "@laurel/shared/contracts";
import type { RoundDefinition } from "@laurel/shared/log";
import { scaleScore, type PostedScore, type Rules } from "@laurel/shared/ranking";
import type { Target } from "../definitions/directory.ts";

/** Holds posted scores to their round's rules. One bad score refuses them all. Voided ones are dropped. */
export function checkScores(target: Target, scores: ScoreFields[], nowMs: number): PostedScore[] {
  refuseFaults(scores, (score) => scoreFault(target, score, nowMs));
  return target.board.voids.withoutVoided(scores.map((score) => postedScore(target, score, nowMs)));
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
    banStamp: board.bans.stampOf(score.user_id),
  };
}

/** The round has started, so a clock that says otherwise is behind the round service's. */
function defaultFinishIn({ rules, startsAt }: RoundDefinition, nowMs: number): number {
  return rules.finishWindow === "round" ? Math.max(nowMs, startsAt) : nowMs;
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
