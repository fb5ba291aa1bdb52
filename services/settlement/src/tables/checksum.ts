// A checksum of rows that MySQL works out without sending them. It is a sum, so their order does not matter.
import { crc32 } from "node:zlib";
import type { Cell } from "./bulk.ts";

const SPAN = 2 ** 48;
// A CRC is linear, so two rows that swap values could keep its sum. It is squared, within a double's range.
const [SMALL_PRIME, LARGE_PRIME] = [2 ** 26 - 5, 2 ** 32 - 5];

export class Checksum {
  value = 0;

  add(cells: Cell[]): void {
    const reduced = crc32(cells.join(" ")) % SMALL_PRIME;
    this.value = (this.value + ((reduced * reduced) % LARGE_PRIME)) % SPAN;
  }
}

/** The aggregate that gives the same `value`, for rows with these columns. */
export function checksumOf(columns: string[]): string {
  const cells = columns.map((column) => `IFNULL(${column}, '')`);
  const squared = `CAST(POW(CRC32(CONCAT_WS(' ', ${cells.join()})) % ${SMALL_PRIME}, 2) AS UNSIGNED)`;
  return `COALESCE(SUM(${squared} % ${LARGE_PRIME}), 0) % ${SPAN}`;
}
