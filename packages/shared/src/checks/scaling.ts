import { invalidField } from "../contracts/index.ts";
import { scaleScore, scoreLimit, unscaleScore } from "../ranking/index.ts";

/** Scales a score that stands in a board's settings at `path`, or refuses it. */
export function scaleSetting(path: string, score: number, decimals: number): number {
  const scaled = scaleScore(score, decimals);
  if (scaled !== undefined) return scaled;

  const limit = unscaleScore(scoreLimit(decimals), decimals);
  if (Math.abs(score) > limit) throw invalidField(path, `must be within ±${limit} on this board`);
  throw invalidField(
    path,
    `has more digits after the point than the board's decimals, ${decimals}`,
  );
}
