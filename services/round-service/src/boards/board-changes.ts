import { randomBytes } from "node:crypto";
import { isWithin, Problem, type BoardFields, type BoardLimit } from "@laurel/shared/contracts";
import { boardsDerivedFrom } from "@laurel/shared/ledger";
import type { BoardDefinition } from "@laurel/shared/log";
import type { Write } from "../definitions/writer.ts";
import { applyBoardChange, extendSchedule } from "../rounds/scheduling.ts";
import { newBoard, patchedFields, replacedBoard } from "./board-rules.ts";
import { lastCreatedAt, lockBoard, storeBoard } from "./board-store.ts";
import { checkUnchanged } from "./etag.ts";

export function requireBoard(board: BoardDefinition | undefined, boardId: string): BoardDefinition {
  if (board) return board;

  const cure = `Check the id, or make it with PUT /v1/boards/${boardId}.`;
  throw new Problem("board_not_found", `There is no board "${boardId}". ${cure}`);
}

export interface SavedChange {
  board: BoardDefinition;
  /** Undefined if the board is new. */
  before: BoardDefinition | undefined;
}

export async function putBoard(
  write: Write,
  boardId: string,
  given: BoardFields,
  ifMatch?: string,
): Promise<SavedChange> {
  const current = await lockBoard(write.sql, boardId);
  checkUnchanged(current, ifMatch);
  if (current) return { board: await replaceBoard(write, current, given), before: current };

  return { board: await createBoard(write, boardId, given), before: undefined };
}

export async function patchBoard(
  write: Write,
  boardId: string,
  given: BoardFields,
  ifMatch?: string,
): Promise<SavedChange> {
  const current = requireBoard(await lockBoard(write.sql, boardId), boardId);
  checkUnchanged(current, ifMatch);
  return {
    board: await replaceBoard(write, current, patchedFields(current, given)),
    before: current,
  };
}

/** Its rounds are removed afterwards, by upkeep.ts. */
export async function deleteBoard(
  { sql, now }: Write,
  boardId: string,
  callersBoards: BoardLimit,
): Promise<void> {
  const board = requireBoard(await lockBoard(sql, boardId), boardId);
  if (board.protected) {
    const cure = 'To delete it, first set "protected" to false.';
    throw new Problem("conflict", `The board "${boardId}" is protected. ${cure}`);
  }

  const [derived] = await boardsDerivedFrom(sql, board.incarnation);
  if (derived) {
    const other = isWithin(callersBoards, derived.boardId)
      ? `The board "${derived.boardId}"`
      : "A board that this key may not use";
    throw new Problem("conflict", `${other} derives from "${boardId}". Delete that first.`);
  }
  await storeBoard(sql, { ...board, version: board.version + 1, deletedAt: now });
}

async function createBoard(
  write: Write,
  boardId: string,
  given: BoardFields,
): Promise<BoardDefinition> {
  const { sql, now } = write;
  const sourceId = given.source?.board_id;
  const from = sourceId ? await lockBoard(sql, sourceId) : undefined;
  if (sourceId && !from) {
    throw new Problem("board_not_found", `The source "${sourceId}" is not a board. Make it first.`);
  }

  // Readers of the log take the later of two incarnations, so this must rise whatever the clock does.
  const createdAt = Math.max(now, (await lastCreatedAt(sql, boardId)) + 1);
  const incarnation = randomBytes(12).toString("base64url");
  const board = newBoard({ incarnation, boardId, createdAt }, given, from, now);

  await storeBoard(sql, board);
  await extendSchedule(write, board);
  return board;
}

async function replaceBoard(
  write: Write,
  current: BoardDefinition,
  given: BoardFields,
): Promise<BoardDefinition> {
  const board = replacedBoard(current, given, write.now);
  if (board === current) return current;

  await storeBoard(write.sql, board);
  await applyBoardChange(write, current, board);
  return board;
}
