import type { BoardLimit } from "@laurel/shared/contracts";
import { literal } from "@laurel/shared/ledger";

/** `isWithin` as a condition on a column of board ids, in ranges that an index can serve. */
export function withinLimit(column: string, limit: BoardLimit): string {
  if (limit === null) return "TRUE";

  // Every id sorts from "0" on, and each of its characters before "~".
  const conditions = limit.map((pattern) => {
    if (!pattern.endsWith("*")) return `${column} = ${literal(pattern)}`;

    const prefix = pattern.slice(0, -1);
    return `${column} BETWEEN ${literal(prefix || "0")} AND ${literal(`${prefix}~`)}`;
  });
  return `(${conditions.join(" OR ") || "FALSE"})`;
}
