// The table round_group: the size of each group of a draft, and where its members stand.
import type { Sql } from "@laurel/shared/ledger";
import { insert, type Cell } from "./bulk.ts";
import { checksumOf, type Checksum } from "./checksum.ts";

const COLUMNS = ["grouping_index", "name", "chunk", "total", "positions"];

export interface GroupRow {
  grouping: number;
  name: string;
  chunk: number;
  total: number | null;
  positions: number[];
}

function cellsOf({ grouping, name, chunk, total, positions }: GroupRow): Cell[] {
  return [grouping, name, chunk, total, positions.join()];
}

export async function writeGroups(
  sql: Sql,
  roundKey: string,
  draft: number,
  rows: GroupRow[],
): Promise<void> {
  const cells = rows.map((row) => [roundKey, draft, ...cellsOf(row)]);
  await insert(sql, "round_group", ["round_key", "draft", ...COLUMNS], cells);
}

export function addToChecksum(checksum: Checksum, rows: GroupRow[]): void {
  for (const row of rows) checksum.add(cellsOf(row));
}

export async function readGroupChecksum(
  sql: Sql,
  roundKey: string,
  draft: number,
): Promise<number> {
  const [row] = await sql.rows<{ checksum: number }>(
    `SELECT ${checksumOf(COLUMNS)} AS checksum FROM round_group WHERE round_key = ? AND draft = ?`,
    [roundKey, draft],
  );
  return row!.checksum;
}
