import {
  EVERY_BOARD,
  isVoidRecord,
  type BoardDefinition,
  type Definition,
  type ErasureDefinition,
  type RoundDefinition,
  type StampedBan,
} from "@laurel/shared/log";
import { LRUCache } from "lru-cache";
import { Bans, Voids, type BoardVoids } from "./moderation.ts";

const MAX_CLOSED_ROUNDS = 20_000;
const MAX_ERASURES = 10_000;

/** One incarnation of a board, with what the log has said about it. */
export interface KnownBoard {
  definition: BoardDefinition;
  /** The rounds that have not closed, by round id. */
  rounds: Map<string, RoundDefinition>;
  bans: Bans;
  voids: BoardVoids;
  /** The last of a league's rounds to have started. */
  leagueRound?: RoundDefinition;
  /** The latest planned end among the rounds of its schedule that have closed. */
  closedUntil?: number;
}

/** A round or a ban can be logged before its board. */
type Incarnation = Omit<KnownBoard, "definition"> & { definition?: BoardDefinition };

export type KnownErasure = Omit<ErasureDefinition, "userId">;

/** A piece of a view. Where it is a definition, its place in the log does not matter. */
export type Fact =
  | { definition: Definition }
  | { ban: StampedBan }
  | { deleted: string }
  | ({ incarnation: string } & Pick<KnownBoard, "leagueRound" | "closedUntil">);

/** What the definitions topic says, as far as it has been read. It does no I/O. */
export class DefinitionView {
  readonly voids = new Voids();
  /** The offset of the last erasure that is done. */
  erasedAt = -1;

  private readonly bansOnAllBoards = new Bans();
  private readonly incarnations = new Map<string, Incarnation>();
  private readonly deleted = new Set<string>();
  /** Newest first. An id has two boards only until the older one's deletion is read. */
  private readonly byBoardId = new Map<string, KnownBoard[]>();
  private readonly erasures = new LRUCache<string, KnownErasure>({ max: MAX_ERASURES });
  private readonly closed: LRUCache<string, RoundDefinition>;

  constructor(maxClosedRounds: number = MAX_CLOSED_ROUNDS) {
    this.closed = new LRUCache({ max: maxClosedRounds });
  }

  board(boardId: string): KnownBoard | undefined {
    return this.byBoardId.get(boardId)?.[0];
  }

  round(board: KnownBoard, roundId: string): RoundDefinition | undefined {
    return (
      board.rounds.get(roundId) ?? this.closed.get(`${board.definition.incarnation}/${roundId}`)
    );
  }

  erasure(erasureId: string): KnownErasure | undefined {
    return this.erasures.get(erasureId);
  }

  bansOn(incarnation: string): Bans {
    return incarnation === EVERY_BOARD
      ? this.bansOnAllBoards
      : this.incarnationOf(incarnation).bans;
  }

  apply(definition: Definition, offset: number): void {
    if (isVoidRecord(definition)) return this.voids.apply(definition);
    if ("incarnation" in definition && this.deleted.has(definition.incarnation)) return;

    switch (definition.type) {
      case "board":
        return this.applyBoard(definition);
      case "round":
        return this.applyRound(definition);
      case "ban":
      case "ban-step":
        return this.bansOn(definition.incarnation).apply(definition, offset);
      case "erasure": {
        const { userId, ...erasure } = definition;
        this.erasures.set(erasure.erasureId, erasure);
        if (erasure.doneAt !== null) this.erasedAt = offset;
      }
    }
  }

  /** All that it knows. An empty view that learns these, in order, is the same as this one. */
  facts(): Fact[] {
    const boards = [...this.incarnations];
    const definitions: Definition[] = [
      ...boards.flatMap(([, { definition }]) => definition ?? []),
      ...[...this.closed.rvalues()].flatMap((round) => (round ? [round] : [])),
      ...boards.flatMap(([, { rounds }]) => [...rounds.values()]),
      ...[...this.erasures.rvalues()].flatMap((each) => (each ? { ...each, userId: null } : [])),
      ...this.voids.all(),
    ];
    const bans = [this.bansOnAllBoards, ...boards.map(([, board]) => board.bans)];

    return [
      ...[...this.deleted].map((deleted) => ({ deleted })),
      ...definitions.map((definition) => ({ definition })),
      ...bans.flatMap((each) => each.all()).map((ban) => ({ ban })),
      ...boards.map(([incarnation, { leagueRound, closedUntil }]) => ({
        incarnation,
        leagueRound,
        closedUntil,
      })),
    ];
  }

  learn(fact: Fact): void {
    if ("definition" in fact) this.apply(fact.definition, -1);
    else if ("ban" in fact) this.bansOn(fact.ban.incarnation).set(fact.ban);
    else if ("deleted" in fact) this.deleted.add(fact.deleted);
    else {
      const { incarnation, ...known } = fact;
      Object.assign(this.incarnationOf(incarnation), known);
    }
  }

  private applyBoard(definition: BoardDefinition): void {
    const { incarnation, boardId } = definition;
    const known = this.incarnationOf(incarnation);
    if (known.definition && known.definition.version >= definition.version) return;

    const boards = (this.byBoardId.get(boardId) ?? []).filter((board) => board !== known);
    if (definition.deletedAt === null) {
      boards.push(Object.assign(known, { definition }));
      boards.sort((a, b) => b.definition.createdAt - a.definition.createdAt);
    } else {
      this.incarnations.delete(incarnation);
      this.deleted.add(incarnation);
    }

    if (boards.length > 0) this.byBoardId.set(boardId, boards);
    else this.byBoardId.delete(boardId);
  }

  private applyRound(round: RoundDefinition): void {
    const board = this.incarnationOf(round.incarnation);
    const { rounds, leagueRound } = board;
    const name = `${round.incarnation}/${round.roundId}`;
    const known = rounds.get(round.roundId) ?? this.closed.peek(name);
    if (known && known.version >= round.version) return;

    const hasStarted = round.phase !== "scheduled" && round.phase !== "cancelled";
    if (
      round.rules.league &&
      hasStarted &&
      round.startsAt >= (leagueRound?.startsAt ?? -Infinity)
    ) {
      board.leagueRound = round;
    }

    if (round.phase === "closed" && round.plannedEnd !== null) {
      board.closedUntil = Math.max(board.closedUntil ?? -Infinity, round.plannedEnd);
    }

    if (round.phase === "closed" || round.phase === "cancelled") {
      rounds.delete(round.roundId);
      this.closed.set(name, round);
    } else {
      this.closed.delete(name);
      rounds.set(round.roundId, round);
    }
  }

  private incarnationOf(incarnation: string): Incarnation {
    const known = this.incarnations.get(incarnation) ?? {
      rounds: new Map(),
      bans: new Bans(this.bansOnAllBoards),
      voids: this.voids.of(incarnation),
    };
    this.incarnations.set(incarnation, known);
    return known;
  }
}
