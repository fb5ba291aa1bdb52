// A list of board positions, such as those of a group's members, is stored as numbered rows of
// text. A row for each member would take longer to write than the standings themselves.
import type { Sql } from "./ledger.ts";

export const POSITIONS_PER_ROW = 500;

/** A part of a list. `rowsOfList` names its table and the condition that picks its rows. */
export async function readPositions(
  sql: Sql,
  [rowsOfList, values]: [string, unknown[]],
  offset: number,
  limit: number,
): Promise<number[]> {
  const first = Math.floor(offset / POSITIONS_PER_ROW);
  const last = Math.floor((offset + limit - 1) / POSITIONS_PER_ROW);
  const rows = await sql.rows<{ positions: string }>(
    `SELECT positions FROM ${rowsOfList} AND chunk BETWEEN ? AND ? ORDER BY chunk`,
    [...values, first, last],
  );
  // With a row missing, those after it would be taken for others.
  if (rows.length < last - first + 1) return [];

  const skipped = offset % POSITIONS_PER_ROW;
  const positions = rows.flatMap((row) => row.positions.split(","));
  return positions.slice(skipped, skipped + limit).map(Number);
}
