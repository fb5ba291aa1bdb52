import { derivedBoard, roundNotOpen } from "@laurel/shared/checks";
import { ALL_BOARDS } from "@laurel/shared/contracts";
import { Problem } from "@laurel/shared/http";
import { findRound, type Sql } from "@laurel/shared/ledger";
import {
  EVERY_BOARD,
  IN_GRACE,
  type RoundDefinition,
  type VoidDefinition,
} from "@laurel/shared/log";
import type { DefinitionFollower } from "./follower.ts";
import { noRoundAt, plannedRoundAt } from "./planned-rounds.ts";
import type { Bans } from "./moderation.ts";
import type { KnownBoard, KnownErasure } from "./view.ts";

/** Where a request's scores go. */
export interface Target {
  board: KnownBoard;
  round: RoundDefinition;
}

/** A round's id, or a time at which the board's schedule has a round. */
export type WhichRound = string | number;

function takesScores({ phase, rules }: RoundDefinition): boolean {
  return (phase === "open" || phase === IN_GRACE) && !rules.derived;
}

function pausedBoard(boardId: string): Problem {
  const detail = `Board "${boardId}" is paused, and takes no scores until "paused" is set to false.`;
  return new Problem("board_paused", detail);
}

/** Finds what a request names. It refuses only after catching up with the log. */
export class Directory {
  constructor(
    private readonly follower: DefinitionFollower,
    private readonly ledger: Sql,
  ) {}

  /** Answers from memory. If it gives nothing, ask `findOpenRound`. */
  knownOpenRound(boardId: string, which: WhichRound): Target | undefined {
    const board = this.follower.view.board(boardId);
    if (!board || board.definition.paused || !this.follower.isFresh) return undefined;

    const round =
      typeof which === "string" ? board.rounds.get(which) : plannedRoundAt(board, which);
    return round && takesScores(round) ? { board, round } : undefined;
  }

  async findOpenRound(boardId: string, which: WhichRound): Promise<Target> {
    const board = await this.findBoard(boardId);
    if (board.definition.source) throw derivedBoard(boardId);
    if (board.definition.paused) throw pausedBoard(boardId);

    const roundId = typeof which === "string" ? which : plannedRoundAt(board, which)?.roundId;
    if (roundId === undefined) throw noRoundAt(board, which as number, Date.now());

    const round = await this.startedRound(board, roundId);
    if (takesScores(round)) return { board, round };

    const detail = `Round "${roundId}" has closed. Only a correction can change it now.`;
    throw new Problem("round_closed", detail);
  }

  /** Whether a board's schedule will never take a score of this time, as far as memory says. */
  isClosedAt(boardId: string, at: number): boolean {
    const board = this.follower.view.board(boardId);
    if (!board || plannedRoundAt(board, at)) return false;
    return noRoundAt(board, at, Date.now()).code === "round_closed";
  }

  async findStartedRound(boardId: string, roundId: string): Promise<Target> {
    const board = await this.findBoard(boardId);
    return { board, round: await this.startedRound(board, roundId) };
  }

  async findBoard(boardId: string): Promise<KnownBoard> {
    await this.follower.catchUp();

    const board = this.follower.view.board(boardId);
    if (board) return board;

    const detail = `There is no board "${boardId}". Create it with PUT /v1/boards/${boardId}.`;
    throw new Problem("board_not_found", detail);
  }

  async findVoid(voidId: string): Promise<VoidDefinition | undefined> {
    await this.follower.catchUp();
    return this.follower.view.voids.find(voidId);
  }

  /** Those of a board, or with `*` those on all boards. */
  async findBans(boardId: string): Promise<{ incarnation: string; bans: Bans }> {
    if (boardId !== ALL_BOARDS) {
      const { definition, bans } = await this.findBoard(boardId);
      return { incarnation: definition.incarnation, bans };
    }

    await this.follower.catchUp();
    return { incarnation: EVERY_BOARD, bans: this.follower.view.bansOn(EVERY_BOARD) };
  }

  async findErasure(erasureId: string): Promise<KnownErasure | undefined> {
    await this.follower.catchUp();
    return this.follower.view.erasure(erasureId);
  }

  private async startedRound(board: KnownBoard, roundId: string): Promise<RoundDefinition> {
    const round = this.follower.view.round(board, roundId) ?? (await this.oldRound(board, roundId));

    if (!round || round.phase === "cancelled") {
      const { boardId } = board.definition;
      const cure = `GET /v1/boards/${boardId}/rounds lists those that it has.`;
      throw new Problem("round_not_found", `Board "${boardId}" has no round "${roundId}". ${cure}`);
    }
    if (round.phase === "scheduled") throw roundNotOpen(round);
    return round;
  }

  /** A round that closed too long ago to be kept in memory. */
  private async oldRound(board: KnownBoard, roundId: string): Promise<RoundDefinition | undefined> {
    // A stored round that is not closed is either not logged yet, or MySQL is behind the log.
    // Answer 503 for it: a 404 would make a game server drop its scores.
    const stored = await findRound(this.ledger, board.definition.incarnation, roundId);
    if (!stored || stored.round.phase === "closed") return stored?.round;

    throw new Problem("unavailable", `Round "${roundId}" is being set up. Try again shortly.`);
  }
}
