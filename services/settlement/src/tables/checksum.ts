// A checksum of rows that MySQL works out without sending them. It is a sum, so their order does not matter.
import { crc32 } from "node:zlib";
import type { Cell } from "./bulk.ts";

const SPAN = 2 ** 48;

export class Checksum {
  value = 0;

  add(cells: Cell[]): void {
    this.value = (this.value + crc32(cells.join(" "))) % SPAN;
  }
}

/** The aggregate that gives the same `value`, for rows with these columns. */
export function checksumOf(columns: string[]): string {
  const cells = columns.map((column) => `IFNULL(${column}, '')`);
  return `COALESCE(SUM(CRC32(CONCAT_WS(' ', ${cells.join()}))), 0) % ${SPAN}`;
}
