import stringWidth from "string-width";
import { printable } from "./text.ts";

export type Cell = string | number | boolean | null | undefined;

const NUMBER = /^-?\d+(:\d\d){0,2}(\.\d+)?$/;

/** Lines up columns by their width on screen. Columns of numbers go right; any text is harmless. */
export function formatTable(header: string[], rows: Cell[][]): string {
  const lines = [header, ...rows].map((row) =>
    header.map((_, column) => printable(String(row[column] ?? ""))),
  );
  const columns = header.map((_, column) => pad(lines.map((line) => line[column] ?? "")));

  return lines
    .map((_, line) => columns.map((cells) => cells[line]).join("  "))
    .map((line) => line.trimEnd())
    .join("\n");
}

function pad(cells: string[]): string[] {
  const width = cells.reduce((widest, cell) => Math.max(widest, stringWidth(cell)), 0);
  const body = cells.slice(1).filter(Boolean);
  const isNumeric = body.length > 0 && body.every((cell) => NUMBER.test(cell));

  return cells.map((cell) => {
    const padding = " ".repeat(width - stringWidth(cell));
    return isNumeric ? padding + cell : cell + padding;
  });
}
