// A score's attributes follow from its player and time, so the checks can tell them from any entry.
import { crc32 } from "node:zlib";
import type { TimedScore } from "./history.ts";

/** Players change clans all the time, and the empty one is none. */
const CLANS = ["red", "red", "blue", "green", ""];

export function clanOf({ finished_at }: Pick<TimedScore, "finished_at">): string {
  return CLANS[Math.floor(Date.parse(finished_at) / 1000) % CLANS.length]!;
}

export const COUNTRIES = ["BR", "JP", "NO"];

/** It too changes, and may be none. A leaver's goes by the time alone, as their id is replaced. */
export function countryOf({
  user_id,
  finished_at,
}: Pick<TimedScore, "user_id" | "finished_at">): string {
  const seconds = Date.parse(finished_at) / 1000;
  const isLeaver = !Number.isInteger(seconds);
  const turn = Math.floor(seconds) + (isLeaver ? 0 : crc32(user_id));
  return COUNTRIES[turn % (COUNTRIES.length + 1)] ?? "";
}

export function withAttributes(score: TimedScore): TimedScore {
  return {
    ...score,
    attributes: { ...score.attributes, clan: clanOf(score), country: countryOf(score) },
  };
}
