import type { Rules } from "./rules.ts";
import { compareScores } from "./score.ts";
import type { Entry } from "./sort-key.ts";

export interface Place {
  /** In board order, from 1. No two players share one. */
  position: number;
  rank: number;
  /** How many players have a better rank. */
  ahead: number;
}

export interface RankedEntry extends Entry, Place {}

export const FIRST_PLACE: Place = { position: 1, rank: 1, ahead: 0 };

/** The place that comes right after `previous`, for an entry that shares its rank or not. */
export function nextPlace(rules: Rules, previous: Place | undefined, isTied: boolean): Place {
  if (!previous) return FIRST_PLACE;

  const position = previous.position + 1;
  if (isTied) return { position, rank: previous.rank, ahead: previous.ahead };
  return {
    position,
    rank: rules.ties === "dense" ? previous.rank + 1 : position,
    ahead: position - 1,
  };
}

/** The place of `entry`, which comes right after `previous` in board order. */
export function placeAfter(rules: Rules, previous: RankedEntry | undefined, entry: Entry): Place {
  const isTied =
    rules.ties !== "earliest" && !!previous && compareScores(rules, previous, entry) === 0;
  return nextPlace(rules, previous, isTied);
}

export function rankedEntry(entry: Entry, place: Place): RankedEntry {
  const { userId, score, subscore, finishedAt } = entry;
  const { position, rank, ahead } = place;
  return { userId, score, subscore, finishedAt, position, rank, ahead };
}

/** Ranks neighbouring entries, given the place of the first. */
export function rankFrom(rules: Rules, first: Place, entries: Entry[]): RankedEntry[] {
  let previous: RankedEntry | undefined;
  return entries.map((entry) => {
    previous = rankedEntry(entry, previous ? placeAfter(rules, previous, entry) : first);
    return previous;
  });
}

export function topPercent(place: Place, total: number): number {
  return (100 * (place.ahead + 1)) / total;
}

/** Where a page of 2 × radius + 1 around `position` starts, shifted at either end to stay full. */
export function offsetAround(position: number, radius: number, total: number): number {
  return Math.max(0, Math.min(position - 1 - radius, total - (2 * radius + 1)));
}
