// What a league's round needs next before all its players can be placed.
import { isPlacing, type ShardProgress, type StoredRound } from "@laurel/shared/ledger";
import type { Revision } from "@laurel/shared/log";

type LeagueShard = Pick<ShardProgress, "league" | "frozen">;

export interface LeagueRound {
  result: Pick<NonNullable<StoredRound["result"]>, "revision" | "archived"> | null;
  revisions: Pick<Revision, "revision">[];
  shards: LeagueShard[];
}

export type PlacingStep =
  /** Send it the divisions that the round before leaves. */
  | { kind: "carry"; version: number }
  /** Place those who are waiting. */
  | { kind: "seat" }
  /** The round before must settle, or get its own divisions, first. */
  | { kind: "wait" }
  /** MySQL has lost the players of the round before. */
  | { kind: "stuck" }
  | { kind: "rest" };

/** `before` is undefined for a league's first round. */
export function placingStep(state: LeagueRound, before: LeagueRound | undefined): PlacingStep {
  const { shards } = state;
  if (shards.some(({ frozen }) => frozen)) return { kind: "rest" };

  const version = carryOwed(state, before);
  if (version !== undefined) return { kind: "carry", version };

  if (!isOpen(state)) return { kind: before && isLost(before) ? "stuck" : "wait" };
  return { kind: shards.some(hasUnansweredCall) ? "seat" : "rest" };
}

export function isEveryonePlaced(state: LeagueRound): boolean {
  return isOpen(state) && !state.shards.some(hasUnansweredCall);
}

export function hasUnansweredCall({ league }: LeagueShard): boolean {
  return isPlacing({ league }) && league!.calls > league!.answered;
}

/** Whether the round after has all that this one leaves, so that its players may leave MySQL. */
export function isCarriedOn(state: LeagueRound, after: LeagueRound | undefined): boolean {
  return !!after && isOpen(after) && placingStep(after, state).kind !== "carry";
}

/** The version of the carry that is due, if one is and it can be sent. */
function carryOwed(state: LeagueRound, before: LeagueRound | undefined): number | undefined {
  const left = before ? versionLeftBy(before) : 1;
  if (left === undefined) return undefined;

  // A carry that has begun always ends, whatever its sender knew.
  const version = Math.max(left, ...state.shards.map(({ league }) => league?.begun ?? 0));
  const hasHad = isOpen(state) && state.shards.every(({ league }) => league!.ended >= version);
  return hasHad ? undefined : version;
}

/**
 * What a round leaves follows from its revision, and from what it was sent for those who missed it.
 * Both counts only grow, and so does their sum. Undefined while either is unfinished.
 */
function versionLeftBy(state: LeagueRound): number | undefined {
  const { result, revisions, shards } = state;
  if (!result || isLost(state) || result.revision < (revisions.at(-1)?.revision ?? 0)) return;
  if (!isOpen(state) || (!result.archived && isBeingCarriedTo(state))) return;

  return shards.reduce((sum, { league }) => sum + league!.changes, result.revision);
}

export function isBeingCarriedTo({ shards }: LeagueRound): boolean {
  const begun = Math.max(...shards.map(({ league }) => league?.begun ?? 0));
  return shards.some(({ league }) => (league?.ended ?? 0) < begun);
}

function isOpen({ shards }: LeagueRound): boolean {
  return shards.length > 0 && shards.every(isPlacing);
}

function isLost(state: LeagueRound): boolean {
  const isFrozen = state.shards.some(({ frozen }) => frozen);
  return isFrozen && !(state.result?.archived && isOpen(state));
}
