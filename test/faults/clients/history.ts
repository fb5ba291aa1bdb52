// What the clients did and were told. The checks work from this and from the public API alone.
import type { Score } from "../../support/model.ts";
import { now, type Period } from "../time.ts";
import type { Outcome } from "./http.ts";

export type TimedScore = Score & { finished_at: string };

export type Action =
  { kind: "score" | "replace"; score: TimedScore } | { kind: "remove" | "hide" | "restore" };

export type Step = Action & { outcome: Outcome };

export class RoundHistory {
  /** By player. A player belongs to one client, so their steps are in the order they were taken. */
  readonly steps = new Map<string, Step[]>();
  /** On a board with a finish window, no score that finished before this may count. */
  windowStart = "";
  /** By player: how the correction ended that restored them here after their ban was lifted. */
  readonly restoredAfterBan = new Map<string, Outcome>();
  /** In a league, by player: the first cohort that a reader was shown them in. */
  readonly cohortsSeen = new Map<string, string>();
  closeSentAt = Infinity;
  closedAt = Infinity;
  seenSettledAt = Infinity;
  isArchived = false;

  constructor(
    readonly boardId: string,
    readonly roundId: string,
  ) {}

  get name(): string {
    return `${this.boardId}/${this.roundId}`;
  }

  get names(): { board_id: string; round_id: string } {
    return { board_id: this.boardId, round_id: this.roundId };
  }

  get path(): string {
    return `/v1/boards/${this.boardId}/rounds/${this.roundId}`;
  }

  get leaderboardPath(): string {
    return `/v1/leaderboards/${this.name}`;
  }

  record(userId: string, step: Step): void {
    if (!this.steps.has(userId)) this.steps.set(userId, []);
    this.steps.get(userId)!.push(step);
  }
}

export interface BanChange extends Period {
  boardId: string;
  userId: string;
  banned: boolean;
  /** It holds in settled rounds too. */
  reachesBack?: boolean;
  /** No answer confirmed it: it is an expiry, or its request ended in doubt. */
  isUnconfirmed?: boolean;
}

export interface Void {
  id: string;
  boardId: string;
  userIds: string[];
  from: string;
  to: string;
  /** The ids of the rounds that it says it left as they were. */
  skipped: string[];
}

export interface Erasure {
  userId: string;
  erasureId: string;
  sentAt: number;
  seenDoneAt: number;
}

/** A player's id says what may happen to them. Nothing takes a steady player off a board. */
export type Role = "steady" | "corrected" | "suspect" | "leaver";

export function hasRole(userId: string, role: Role): boolean {
  return userId.startsWith(`${role}-`);
}

export function isPseudonym(userId: string): boolean {
  return userId.startsWith("erased:");
}

/** Only a leaver finishes between two seconds, which tells whom a pseudonym stands for. */
export function leaverWhoFinishedAt(finishedAt: string): string {
  return leaverNumbered(Date.parse(finishedAt) % 1000);
}

export function leaverNumbered(number: number): string {
  return `leaver-${String(number).padStart(3, "0")}`;
}

export class History {
  readonly rounds = new Map<string, RoundHistory>();
  readonly bans: BanChange[] = [];
  readonly voids: Void[] = [];
  readonly erasures: Erasure[] = [];
  /** The last request that was accepted for a steady player. */
  lastWrite: { round: RoundHistory; userId: string; receipt: string } | undefined;

  throngRevised = 0;

  private finishedAt = (Math.floor(Date.now() / 1000) - 30 * 86_400) * 1000;

  round(boardId: string, roundId: string): RoundHistory {
    const round = new RoundHistory(boardId, roundId);
    if (!this.rounds.has(round.name)) this.rounds.set(round.name, round);

    return this.rounds.get(round.name)!;
  }

  /** Oldest first. */
  roundsOf(boardId: string): RoundHistory[] {
    return [...this.rounds.values()].filter((round) => round.boardId === boardId);
  }

  /** A whole second, later than every one before. */
  nextFinish(): number {
    return (this.finishedAt += 1000);
  }

  noteSettled(round: RoundHistory): void {
    round.seenSettledAt = Math.min(round.seenSettledAt, now());
  }
}
