import type {
  BanDefinition,
  BoardDefinition,
  Definition,
  ErasureDefinition,
  RoundDefinition,
} from "@laurel/shared/log";
import { banStampOf } from "@laurel/shared/ranking";
import { LRUCache } from "lru-cache";

const MAX_CLOSED_ROUNDS = 20_000;
const MAX_ERASURES = 10_000;

/** One incarnation of a board, with what the log has said about it. */
export interface KnownBoard {
  definition: BoardDefinition;
  /** The rounds that have not closed, by round id. */
  rounds: Map<string, RoundDefinition>;
  /** By user id, for bans in force and bans lifted. */
  banStamps: Map<string, number>;
  /** The last of a league's rounds to have started. */
  leagueRound?: RoundDefinition;
}

/** A round or a ban can be logged before its board. */
type Incarnation = Omit<KnownBoard, "definition"> & { definition?: BoardDefinition };

export type KnownErasure = Omit<ErasureDefinition, "userId">;

/** What the definitions topic says, as far as it has been read. It does no I/O. */
export class DefinitionView {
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

  apply(definition: Definition, offset: number): void {
    if ("incarnation" in definition && this.deleted.has(definition.incarnation)) return;

    switch (definition.type) {
      case "board":
        return this.applyBoard(definition);
      case "round":
        return this.applyRound(definition);
      case "ban":
        return this.applyBan(definition, offset);
      case "erasure": {
        const { userId, ...erasure } = definition;
        this.erasures.set(erasure.erasureId, erasure);
      }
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

    if (round.phase === "closed" || round.phase === "cancelled") {
      rounds.delete(round.roundId);
      this.closed.set(name, round);
    } else {
      this.closed.delete(name);
      rounds.set(round.roundId, round);
    }
  }

  private applyBan(ban: BanDefinition, offset: number): void {
    const { banStamps } = this.incarnationOf(ban.incarnation);

    if (ban.state === "erased") banStamps.delete(ban.userId);
    else banStamps.set(ban.userId, banStampOf(offset, ban.state === "banned"));
  }

  private incarnationOf(incarnation: string): Incarnation {
    const known = this.incarnations.get(incarnation) ?? { rounds: new Map(), banStamps: new Map() };
    this.incarnations.set(incarnation, known);
    return known;
  }
}
