import type { Void } from "@laurel/client";
import { formatCount, formatNumber } from "../display/format.ts";

const MAX_NAMED = 5;

function someOf(names: string[]): string {
  const more =
    names.length > MAX_NAMED ? ` and ${formatNumber(names.length - MAX_NAMED)} more` : "";
  return names.slice(0, MAX_NAMED).join(", ") + more;
}

export function describeCounts({ scores, players, rounds }: Void): string {
  return `${formatCount(scores, "score")} of ${formatCount(players, "player")} in ${formatCount(rounds, "round")}`;
}

export function describeNarrowing({ where, user_ids }: Void): string {
  const attributes = Object.entries(where ?? {}).map(([name, value]) => `${name} = ${value}`);
  const players = user_ids ? [someOf(user_ids) || "Erased players"] : [];
  return [...attributes, ...players].join("; ") || "All scores of all players";
}

export function describeSkipped({ skipped_rounds }: Void): string {
  return `Left as they are, being archived or no longer whole in the log: ${someOf(skipped_rounds)}`;
}
