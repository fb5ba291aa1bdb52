import { decodeCursor, isWithin, pageOf, routes } from "@laurel/shared/contracts";
import { addRoute, type Caller } from "@laurel/shared/http";
import {
  findBoard,
  findRound,
  isHeld,
  selectBoards,
  selectRounds,
  type Ledger,
  type StoredRound,
} from "@laurel/shared/ledger";
import { changeIdOf } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import { requireBoard } from "../boards/board-changes.ts";
import { timePosition } from "../lists.ts";
import { requireRound, type RoundOnBoard } from "../rounds/round-changes.ts";
import { roundJson } from "../rounds/round-json.ts";
import { approve, waitForSettlement } from "./approve.ts";
import type { ReviewParts } from "./holds.ts";

export function addReviewRoutes(app: FastifyInstance, { ledger, log, writer }: ReviewParts): void {
  addRoute(app, routes.approveRound, async ({ params: { board_id, round_id }, body, audit }) => {
    await waitForSettlement(ledger, log);

    const approved = await writer.write(
      async (write) => {
        const board = requireBoard(await findBoard(write.sql, board_id), board_id);
        const found = await findRound(write.sql, board.incarnation, round_id);
        const { round } = requireRound(found, round_id);
        return { ...(await approve(write, round.key, body.revision)), board };
      },
      ({ round }) =>
        audit({
          action: "round.approve",
          boardId: board_id,
          detail: { round_id, ...body },
          changeId: changeIdOf("approval", round.key, body.revision),
        }),
    );
    return roundJson(approved);
  });

  addRoute(app, routes.listReviews, async ({ query: { board_id, limit, cursor }, caller }) => {
    if (board_id) requireBoard(await findBoard(ledger, board_id), board_id);

    const rounds = await selectRounds(ledger, {
      withTask: "review",
      boardId: board_id,
      incarnations: await incarnationsOf(ledger, caller),
      onLiveBoard: true,
      afterEnd: cursor ? decodeCursor(timePosition, cursor) : undefined,
      order: "earliest end",
      limit: limit + 1,
    });
    const position = ({ round }: StoredRound): unknown => [round.endsAt, round.key];
    const page = pageOf(await withBoards(ledger, rounds), limit, (stored) => stored, position);

    // After a restore, a round that was approved has its task again for a moment.
    return { ...page, items: page.items.filter(isHeld).map((stored) => roundJson(stored)) };
  });
}

/** Undefined for a caller who may see every board. */
async function incarnationsOf(ledger: Ledger, { boards }: Caller): Promise<string[] | undefined> {
  if (boards === null) return undefined;

  const live = await selectBoards(ledger, "live_id IS NOT NULL");
  return live.filter(({ boardId }) => isWithin(boards, boardId)).map((board) => board.incarnation);
}

async function withBoards(ledger: Ledger, rounds: StoredRound[]): Promise<RoundOnBoard[]> {
  if (rounds.length === 0) return [];

  const incarnations = rounds.map(({ round }) => round.incarnation);
  const boards = await selectBoards(ledger, "incarnation IN (?)", [incarnations]);
  const byIncarnation = new Map(boards.map((board) => [board.incarnation, board]));
  return rounds.map((stored) => ({
    ...stored,
    board: byIncarnation.get(stored.round.incarnation)!,
  }));
}
