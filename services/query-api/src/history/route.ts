import {
  decodeCursor,
  encodeCursor,
  formatTime,
  routes,
  type HistoryItem,
} from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import { findBoard } from "@laurel/shared/ledger";
import { unscaleScore, type HistoryEntry } from "@laurel/shared/ranking";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { costlyReads, weightOf } from "../answer/entries.ts";
import { boardNotFound } from "../rounds/round-view.ts";
import type { Stores } from "../stores.ts";
import { readHistory } from "./merge.ts";
import { historySources } from "./sources.ts";

const placeSchema = z.object({
  endsAt: z.int().min(-1e15).max(1e15),
  roundKey: z.string().regex(/^[\w-]{16}$/),
});

export function addHistoryRoute(app: FastifyInstance, stores: Stores): void {
  const sources = historySources(stores);

  addRoute(app, routes.listHistory, ({ params, query, caller }) =>
    costlyReads.run(
      async () => {
        const { board_id: boardId, cursor, limit } = query;
        const before = cursor === undefined ? undefined : decodeCursor(placeSchema, cursor);
        const board = boardId === undefined ? undefined : await findBoard(stores.ledger, boardId);
        if (boardId !== undefined && !board) throw boardNotFound(boardId);

        const entries = await readHistory(sources, {
          userId: params.user_id,
          incarnation: board?.incarnation,
          boards: caller.boards,
          before,
          limit: limit + 1,
        });
        const last = entries.length > limit ? entries[limit - 1] : undefined;
        return {
          items: entries.slice(0, limit).map(itemOf),
          next_cursor: last ? encodeCursor({ endsAt: last.endsAt, roundKey: last.roundKey }) : null,
        };
      },
      4 + weightOf(query.limit),
    ),
  );
}

function itemOf({
  boardId,
  roundId,
  endsAt,
  score,
  decimals,
  rank,
  total,
}: HistoryEntry): HistoryItem {
  return {
    board_id: boardId,
    round_id: roundId,
    ends_at: formatTime(endsAt),
    score: unscaleScore(score, decimals),
    rank,
    total,
  };
}
