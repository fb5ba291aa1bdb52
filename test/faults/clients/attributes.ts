// A score's attributes follow from its time, so the checks can tell them from any entry.
import type { TimedScore } from "./history.ts";

/** Players change clans all the time, and the empty one is none. */
const CLANS = ["red", "red", "blue", "green", ""];

export function clanOf({ finished_at }: Pick<TimedScore, "finished_at">): string {
  return CLANS[Math.floor(Date.parse(finished_at) / 1000) % CLANS.length]!;
}

export function withAttributes(score: TimedScore): TimedScore {
  return { ...score, attributes: { ...score.attributes, clan: clanOf(score) } };
}
