import {
  decodeCursor,
  formatTime,
  idSchema,
  pageOf,
  routes,
  type SavedBoard,
} from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import { findBoard, findIncarnation, type Ledger } from "@laurel/shared/ledger";
import type { AuditRecord, BoardDefinition } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import { boardChange } from "../access/changes.ts";
import type { DefinitionWriter } from "../definitions/writer.ts";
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
  addRoute(app, routes.listBoards, async ({ query: { limit, cursor }, caller }) => {
    const afterId = cursor ? decodeCursor(idSchema, cursor) : "";
    const boards = await listBoards(ledger, caller.boards, afterId, limit + 1);
    return pageOf(boards, limit, boardJson, (board) => board.boardId);
  });

  addRoute(app, routes.getBoard, async ({ params: { board_id }, reply }) => {
    const board = requireBoard(await findBoard(ledger, board_id), board_id);

    reply.header("etag", etagOf(board));
    return boardJson(board);
  });

  addRoute(app, routes.putBoard, async ({ params, body, request, reply, audit }) => {
    checkSchedule(body, Date.now());
    const { board, before } = await writer.write(
      (write) => putBoard(write, params.board_id, body, request.headers["if-match"]),
      (saved) => audit(boardChange(saved.before, saved.board)),
    );

    reply.code(before ? 200 : 201).header("etag", etagOf(board));
    return savedBoardJson(ledger, board);
  });

  addRoute(app, routes.patchBoard, async ({ params, body, request, reply, audit }) => {
    checkSchedule(body, Date.now());
    const { board } = await writer.write(
      (write) => patchBoard(write, params.board_id, body, request.headers["if-match"]),
      (saved) => audit(boardChange(saved.before, saved.board)),
    );

    reply.header("etag", etagOf(board));
    return savedBoardJson(ledger, board);
  });

  addRoute(app, routes.deleteBoard, async ({ params: { board_id: boardId }, caller, audit }) => {
    await writer.write(
      (write) => deleteBoard(write, boardId, caller.boards),
      () => audit({ action: "board.delete", boardId }),
    );
  });

  addRoute(app, routes.archiveRounds, async ({ params: { board_id }, body, audit }) => {
    const board = requireBoard(await findBoard(ledger, board_id), board_id);
    const describe = (rounds: number): AuditRecord => {
      const detail = { before: formatTime(body.before), round_id: body.round_id ?? null, rounds };
      return audit({ action: "board.archive", boardId: board_id, detail });
    };
    return { rounds: await archiveOnRequest(ledger, writer, board, body, describe) };
  });
}
