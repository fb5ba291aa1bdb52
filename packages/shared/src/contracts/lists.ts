import { z } from "zod";
import { queryNumber } from "./fields.ts";
import { invalidField } from "./problems.ts";

const CURSOR_VERSION = 1;

export function limitParameter(byDefault: number, max: number): z.ZodDefault<z.ZodType<number>> {
  return queryNumber(z.int().min(1).max(max))
    .default(byDefault)
    .meta({ description: "The most items to return.", default: byDefault });
}

export const cursorParameter = z
  .string()
  .max(2048)
  .optional()
  .describe("The `next_cursor` of the page before.");

export const listQuery = z.strictObject({
  limit: limitParameter(100, 1000),
  cursor: cursorParameter,
});
export type ListQuery = z.output<typeof listQuery>;

export interface List<Item> {
  items: Item[];
  next_cursor: string | null;
}

export const nextCursorSchema = z.string().nullable().describe("Null on the last page.");

export function listOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: typeof nextCursorSchema }> {
  return z.object({ items: z.array(item), next_cursor: nextCursorSchema });
}

/** Wraps any JSON value as text that is safe in a URL. It is opaque, not secret. */
export function encodeCursor(position: unknown): string {
  return Buffer.from(JSON.stringify([CURSOR_VERSION, position])).toString("base64url");
}

/** Callers can forge a cursor, so `schema` must bound whatever the position holds. */
export function decodeCursor<Schema extends z.ZodType>(
  schema: Schema,
  cursor: string,
): z.output<Schema> {
  try {
    const [version, position] = JSON.parse(Buffer.from(cursor, "base64url").toString());

    z.literal(CURSOR_VERSION).parse(version);
    return schema.parse(position);
  } catch {
    throw invalidField("cursor", "must be a next_cursor of this list, unchanged");
  }
}

/** One page of a list. `rows` were read with a limit one higher, to show whether more follow. */
export function pageOf<Row, Item>(
  rows: Row[],
  limit: number,
  toItem: (row: Row) => Item,
  positionOf: (row: Row) => unknown,
): List<Item> {
  return {
    items: rows.slice(0, limit).map((row) => toItem(row)),
    next_cursor: rows.length > limit ? encodeCursor(positionOf(rows[limit - 1]!)) : null,
  };
}
