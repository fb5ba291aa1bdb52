import { quoted } from "../terminal/text.ts";
import { FIELDS, type Field, type Row } from "./row.ts";

export interface ColumnOptions {
  /** Pairs of a field (or an attribute's name) and the column that holds it. */
  map?: [field: string, column: string][];
  ignore?: string[];
}

/** Where a column's values go. Null drops them. */
export type Target = { field: Field } | { attribute: string } | null;

const FIELD_BY_KEY = new Map<string, Field>([
  ...FIELDS.map((field): [string, Field] => [keyOf(field), field]),
  ["round", "round_id"],
]);

const EXPORT_ALWAYS = ["rank", "user_id", "score", "finished_at"];
const EXPORT_SOMETIMES = ["subscore", "tier", "profile", "attributes"];
const WORKED_OUT_BY_LAUREL = ["rank", "tier", "profile"];

/** "User ID", "userId" and "user_id" are one name. */
function keyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.-]+/g, "");
}

export function isExport(names: string[]): boolean {
  return (
    EXPORT_ALWAYS.every((name) => names.includes(name)) &&
    names.every((name) => EXPORT_ALWAYS.includes(name) || EXPORT_SOMETIMES.includes(name))
  );
}

export function targetsOf(names: string[], { map = [], ignore = [] }: ColumnOptions): Target[] {
  const mapped = new Map(map.map(([field, column]) => [keyOf(column), field]));
  const takenFields = new Set(map.map(([field]) => FIELD_BY_KEY.get(keyOf(field))));
  const dropped = new Set([...ignore, ...(isExport(names) ? WORKED_OUT_BY_LAUREL : [])].map(keyOf));

  return names.map((name) => {
    const key = keyOf(name);
    const chosen = mapped.get(key);
    if (chosen === undefined && (key === "" || dropped.has(key))) return null;

    const field = FIELD_BY_KEY.get(keyOf(chosen ?? name));
    const isDisplaced = chosen === undefined && takenFields.has(field);
    return field && !isDisplaced ? { field } : { attribute: chosen ?? name };
  });
}

export function missingFields(targets: Target[]): Field[] {
  const found = targets.map((target) => target && "field" in target && target.field);
  return (["user_id", "score"] as const).filter((field) => !found.includes(field));
}

/** Names two columns that would go to one place, if there are any. */
export function clashIn(names: string[], targets: Target[]): string | undefined {
  const columnByPlace = new Map<string, string>();

  for (const [index, name] of names.entries()) {
    if (!targets[index]) continue;

    const place = JSON.stringify(targets[index]);
    const earlier = columnByPlace.get(place);
    if (earlier !== undefined) {
      return `${quoted(earlier)} and ${quoted(name)} name the same thing; rename or remove one`;
    }
    columnByPlace.set(place, name);
  }
}

/** The columns that options name, but the file does not have. */
export function unknownColumns(
  names: string[],
  { map = [], ignore = [] }: ColumnOptions,
): string[] {
  const keys = new Set(names.map(keyOf));
  return [...map.map(([, column]) => column), ...ignore].filter((name) => !keys.has(keyOf(name)));
}

export function rowOf(place: string, targets: Target[], values: unknown[]): Row {
  const row: Row = { place, fields: {}, extras: [] };

  targets.forEach((target, index) => {
    if (target === null) return;
    if ("field" in target) row.fields[target.field] = values[index];
    else row.extras.push([target.attribute, values[index]]);
  });
  return row;
}
