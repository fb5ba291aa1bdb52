import { decodeCursor, idSchema, routes, type SavedBoard } from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import { findBoard, findIncarnation, type Ledger } from "@laurel/shared/ledger";
import type { BoardDefinition } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import type { DefinitionWriter } from "../definitions/writer.ts";
import { pageOf } from "../lists.ts";
import { archiveOnRequest } from "../rounds/archiving.ts";
import { deleteBoard, patchBoard, putBoard, requireBoard } from "./board-changes.ts";
import { boardJson } from "./board-json.ts";
import { checkSchedule } from "./board-rules.ts";
import { listBoards } from "./board-store.ts";
import { etagOf } from "./etag.ts";
import { warningsFor } from "./warnings.ts";

async function savedBoardJson(ledger: Ledger, board: BoardDefinition): Promise<SavedBoard> {
  const source = board.source ? await findIncarnation(ledger, board.source.incarnation) : undefined;
  return { ...boardJson(board), warnings: warningsFor(board, source, Date.now()) };
}

export function addBoardRoutes(
  app: FastifyInstance,
  ledger: Ledger,
  writer: DefinitionWriter,
): void {
  addRoute(app, routes.listBoards, async ({ query: { limit, cursor } }) => {
    const afterId = cursor ? decodeCursor(idSchema, cursor) : "";
    const boards = await listBoards(ledger, afterId, limit + 1);
    return pageOf(boards, limit, boardJson, (board) => board.boardId);
  });

  addRoute(app, routes.getBoard, async ({ params: { board_id }, reply }) => {
    const board = requireBoard(await findBoard(ledger, board_id), board_id);

    reply.header("etag", etagOf(board));
    return boardJson(board);
  });

  addRoute(app, routes.putBoard, async ({ params, body, request, reply }) => {
    checkSchedule(body, Date.now());
    const { board, isNew } = await writer.write((write) =>
      putBoard(write, params.board_id, body, request.headers["if-match"]),
    );

    reply.code(isNew ? 201 : 200).header("etag", etagOf(board));
    return savedBoardJson(ledger, board);
  });

  addRoute(app, routes.patchBoard, async ({ params, body, request, reply }) => {
    checkSchedule(body, Date.now());
    const board = await writer.write((write) =>
      patchBoard(write, params.board_id, body, request.headers["if-match"]),
    );

    reply.header("etag", etagOf(board));
    return savedBoardJson(ledger, board);
  });

  addRoute(app, routes.deleteBoard, async ({ params }) => {
    await writer.write((write) => deleteBoard(write, params.board_id));
  });

  addRoute(app, routes.archiveRounds, async ({ params: { board_id }, body }) => {
    const board = requireBoard(await findBoard(ledger, board_id), board_id);
    return { rounds: await archiveOnRequest(ledger, writer, board, body) };
  });
}
