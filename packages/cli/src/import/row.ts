export const FIELDS = [
  "round_id",
  "user_id",
  "score",
  "subscore",
  "finished_at",
  "version",
  "event_id",
  "attributes",
] as const;

export type Field = (typeof FIELDS)[number];

/** One score as its source spells it. */
export interface Row {
  /** Where to find it, such as "line 12". */
  location: string;
  fields: Partial<Record<Field, unknown>>;
  /** The other columns, which become attributes. */
  extras: [name: string, value: unknown][];
  /** The place that the file gives the player, and the fields that are taken from that column. */
  place?: { column: string; value: unknown; fields: Field[] };
  /** The columns that may say that the player did not finish. */
  statuses?: [name: string, value: unknown][];
  /** Set when the row could not even be taken apart. */
  fault?: string;
}

export interface Source {
  rows: AsyncIterable<Row>;
  /** A table has only text, so its attributes' types must be read from their spelling. */
  isTable: boolean;
  /** Whether 1.234 may be taken as a fraction, with nothing else to go by. */
  favoursPoint: boolean;
  /** Set where rows are players' totals: under `sum`, a later import replaces this event. */
  totalsEventId?: string;
  /** What the user should know about how it was read. Complete once the rows have ended. */
  notes?: string[];
}

/** What is wrong with one value. It is not an Error, since a file may have millions of them. */
export class Fault {
  constructor(readonly message: string) {}
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === "";
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isNested(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}
