// When a snapshot of the top may still be served.
import { Problem } from "@laurel/shared/contracts";
import { StoreError } from "@laurel/shared/runtime";
import type { RoundView } from "../rounds/round-view.ts";
import type { Snapshot } from "./snapshot.ts";

// With the 100 ms for which an answer is repeated, these ages add up to under 2 s.
export const SHARED_MS = 1000;
const LOCAL_MS = 500;
/** A busy round is refreshed in the background, so that nobody waits. */
const BACKGROUND_MS = 250;
export const MAX_HELD_MS = LOCAL_MS + BACKGROUND_MS;
const LAST_GOOD_MS = 600_000;

/** A snapshot of one name is never served under another, except as the last good one. */
export function nameOf({ round, result, status, board }: RoundView): string {
  return `${round.key}:${result?.revision ?? 0}:${status}:${board.version}`;
}

/** The same as comparing names within a round, without building them on every read. */
function isSameState(a: RoundView, b: RoundView): boolean {
  return (
    a === b ||
    (a.status === b.status &&
      a.result?.revision === b.result?.revision &&
      a.board.version === b.board.version)
  );
}

/** Of a snapshot that was taken of `held`, and checked `ageMs` ago, for a reader who sees `view`. */
export function freshnessOf(
  held: RoundView,
  ageMs: number,
  view: RoundView,
): "fresh" | "ageing" | "expired" {
  if (ageMs > MAX_HELD_MS || !(held.stale || isSameState(held, view))) return "expired";
  return ageMs > LOCAL_MS ? "ageing" : "fresh";
}

/** Whether the last good snapshot may be served, marked stale, in place of this failure. */
export function standsIn(last: Snapshot, error: unknown, now: number): boolean {
  const isOutage =
    error instanceof StoreError || (error instanceof Problem && error.status === 503);
  return isOutage && now - last.top.asOf <= LAST_GOOD_MS;
}
