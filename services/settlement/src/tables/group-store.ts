// The table round_group: the size of each group of a draft, and where its members stand.
import { crc32 } from "node:zlib";
import type { Sql } from "@laurel/shared/ledger";
import { valuesClause, type Cell } from "./bulk.ts";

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
  if (rows.length === 0) return;

  const cells = rows.map((row) => [roundKey, draft, ...cellsOf(row)]);
  await sql.run(
    `INSERT INTO round_group ${valuesClause(["round_key", "draft", ...COLUMNS], cells)}`,
  );
}

/** A sum, so the checksums of all a draft's rows add up to `readGroupChecksum`. */
export function groupChecksum(rows: GroupRow[]): bigint {
  const texts = rows.map((row) => cellsOf(row).filter((cell) => cell !== null));
  return texts.reduce((sum, cells) => sum + BigInt(crc32(cells.join(" "))), 0n);
}

export async function readGroupChecksum(
  sql: Sql,
  roundKey: string,
  draft: number,
): Promise<bigint> {
  const [row] = await sql.rows<{ sum: string | null }>(
    `SELECT CAST(SUM(CRC32(CONCAT_WS(' ', ${COLUMNS.join()}))) AS CHAR) AS sum
     FROM round_group WHERE round_key = ? AND draft = ?`,
    [roundKey, draft],
  );
  return BigInt(row?.sum ?? 0);
}
