// Reading boards, which the round service writes.
import type { BoardDefinition } from "../log/index.ts";
import { parseDefinition, selectDefinitions } from "./definitions.ts";
import { joinedSelect } from "./joined.ts";
import type { Sql } from "./ledger.ts";

/** Boards that meet a condition on the `board` table. Deleted ones have a NULL `live_id`. */
export function selectBoards(
  sql: Sql,
  where: string,
  values: unknown[] = [],
): Promise<BoardDefinition[]> {
  return selectDefinitions(sql, ["board"], `SELECT definition FROM board WHERE ${where}`, values);
}

export async function findBoard(sql: Sql, boardId: string): Promise<BoardDefinition | undefined> {
  return (await selectBoards(sql, "live_id = ?", [boardId]))[0];
}

function boardsBy(
  column: string,
  condition: string,
): (sql: Sql, id: string) => Promise<BoardDefinition[]> {
  const select = joinedSelect<{ id: string; definition: unknown }>("id", (ids) => [
    `SELECT ${column} AS id, definition FROM board WHERE ${column} IN (?) AND ${condition}`,
    [ids],
  ]);
  return async (sql, id) =>
    (await select(sql, id)).map(({ definition }) => parseDefinition(["board"], definition));
}

const byIncarnation = boardsBy("incarnation", "TRUE");

/** Also finds a board that was deleted. */
export async function findIncarnation(
  sql: Sql,
  incarnation: string,
): Promise<BoardDefinition | undefined> {
  return (await byIncarnation(sql, incarnation))[0];
}

export const boardsDerivedFrom = boardsBy("source_incarnation", "live_id IS NOT NULL");
