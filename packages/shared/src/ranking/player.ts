import type { NextDivision } from "./league.ts";
import type { Score } from "./score.ts";

/** All that a round remembers of one player. */
export interface Player {
  userId: string;
  /** The score that counts, or their total. */
  counted: Score | null;
  /** The latest finish of anything accepted, counted or not. A correction cuts off there. */
  lastFinishedAt: number | null;
  /** Scores that finished at or before this time no longer count. */
  cutoff: number | null;
  hidden: boolean;
  banStamp: number;
  /** For a pseudonym: how many players with the very same result stand before it. */
  tieIndex: number | null;
  /** In a league, once they are placed. */
  cohort?: number;
  /** In a league: in this round or, once they are placed, in the next. */
  next?: NextDivision;
}

/** One term of a sum. In a derived round, the event is a source round and its version a revision. */
export interface PlayerEvent extends Score {
  eventId: string;
  /** It no longer counts, but its version still keeps older copies out. */
  withdrawn: boolean;
}

export interface PostedScore extends Score {
  userId: string;
  eventId: string | null;
  /** The player's ban stamp on this board when the score was logged, or 0. */
  banStamp: number;
}

export interface CorrectedScore {
  userId: string;
  score: number;
  subscore: number;
  /** Null keeps the player's own, as does null for `attributes`. */
  finishedAt: number | null;
  attributes: string | null;
  banStamp: number;
}

/** What a player's scores, or one term of their sum, come to without those that a void took. */
export type Reworked =
  | ({ kind: "rework" } & Pick<Player, "userId" | "counted" | "lastFinishedAt" | "cutoff">)
  | ({ kind: "rework-event"; userId: string } & PlayerEvent);

export type Change =
  | Reworked
  | ({ kind: "score" } & PostedScore)
  | ({ kind: "replace"; acceptedAt: number } & CorrectedScore)
  | { kind: "withdraw"; userId: string; eventId: string; version: number }
  | { kind: "remove" | "hide" | "restore"; userId: string }
  | { kind: "ban"; userId: string; banStamp: number }
  | { kind: "carry"; userId: string; next: NextDivision | undefined }
  | { kind: "assign"; userId: string; division: number }
  | { kind: "seat"; userId: string }
  // No record holds this one. It is a team's, and follows from the changes to its members.
  | { kind: "total"; userId: string; total: Score | null };

export const STEPS_PER_PASS = 64;

/** The version of what a live pass gives. It rises with each step, and is below every revision. */
export function provisionalVersion(pass: number, step = 0): number {
  return pass * STEPS_PER_PASS + step - 2 ** 52;
}

export function isProvisional({ version }: PlayerEvent): boolean {
  return version < 0;
}

export function newPlayer(userId: string): Player {
  return {
    userId,
    counted: null,
    lastFinishedAt: null,
    cutoff: null,
    hidden: false,
    banStamp: 0,
    tieIndex: null,
  };
}

/**
 * One number for a ban or its lifting, from the offset at which it was logged. The highest stamp
 * decides, so stamps may reach a round in any order.
 */
export function banStampOf(offset: number, banned: boolean): number {
  return 2 * (offset + 1) + Number(banned);
}

export function isBanned(banStamp: number): boolean {
  return banStamp % 2 === 1;
}

/** The stamp where any of several bans hides the player: on the board, its source or all boards. */
export function combineBanStamps(stamps: number[]): number {
  const newest = Math.max(0, ...stamps);
  return newest - (newest % 2) + Number(stamps.some(isBanned));
}

export type RankedScore = Score & Pick<Player, "cohort">;

/** The score that the player holds a rank with, if they hold one, and their cohort if they have one. */
export function rankedScore({ counted, hidden, banStamp, cohort }: Player): RankedScore | null {
  if (counted === null || hidden || isBanned(banStamp)) return null;
  if (cohort === undefined) return counted;

  // Spelled out, because a spread that gains a field is many times slower.
  const { score, subscore, finishedAt, version, attributes } = counted;
  return { score, subscore, finishedAt, version, attributes, cohort };
}
