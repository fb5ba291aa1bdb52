// Reading boards, which the round service writes.
import type { BoardDefinition } from "../log/index.ts";
import { selectDefinitions } from "./definitions.ts";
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

/** Also finds a board that was deleted. */
export async function findIncarnation(
  sql: Sql,
  incarnation: string,
): Promise<BoardDefinition | undefined> {
  return (await selectBoards(sql, "incarnation = ?", [incarnation]))[0];
}

export function boardsDerivedFrom(sql: Sql, incarnation: string): Promise<BoardDefinition[]> {
  return selectBoards(sql, "source_incarnation = ? AND live_id IS NOT NULL", [incarnation]);
}
