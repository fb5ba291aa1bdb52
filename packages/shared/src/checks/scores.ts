// What any score must meet, whether it is posted or put in place by a correction.
import { invalidFields, type FieldError, type ScoreFields } from "../contracts/index.ts";
import type { BoardDefinition } from "../log/index.ts";
import { scaleScore, scoreLimit, unscaleScore, type Rules } from "../ranking/index.ts";

const MAX_AHEAD_MS = 3_600_000;

type Range = BoardDefinition["scoreRange"];

export function subscoreOf({ subscore }: ScoreFields, rules: Rules): number {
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

export function valueFault(
  { score }: ScoreFields,
  rules: Rules,
  range: Range,
): FieldError | undefined {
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
