import { quoted } from "../terminal/text.ts";
import { Fault, FIELDS, type Field, type Row } from "./row.ts";

export interface ColumnOptions {
  /** Pairs of a field (or an attribute's name) and the column that holds it. */
  map?: [field: string, column: string][];
  ignore?: string[];
  only?: string[];
}

interface Column {
  index: number;
  name: string;
}

/** What each column is used for. */
export interface Layout {
  fields: (Column & { field: Field })[];
  attributes: (Column & { attribute: string })[];
  place?: Column & { fields: Field[] };
  statuses: Column[];
}

/** Gives a column's value. A workbook spells one cell differently for an id and for a score. */
export type ValueReader = (index: number, field?: Field) => unknown;

const FIELD_BY_KEY = new Map<string, Field>([
  ...FIELDS.map((field): [string, Field] => [keyOf(field), field]),
  ["round", "round_id"],
]);

const PLACE_KEY = /^(final|official|overall)?(pos|position|pl|plc|place|placing|rk|rank|ranking)$/;
const STATUS_KEY = /^(status|result|remarks?|notes?|comments?)$/;

const EXPORT_ALWAYS = ["rank", "user_id", "score", "finished_at"];
const EXPORT_SOMETIMES = ["subscore", "tier", "profile", "attributes"];
const WORKED_OUT_BY_LAUREL = ["rank", "tier", "profile"];
/** Only all together, since a race's results may have a `division` of their own. */
const OF_LEAGUE = ["division", "cohort_id", "cohort_rank", "outcome"];

/** "User ID", "userId" and "user_id" are one name. */
export function keyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.-]+/g, "");
}

export function isExport(names: string[]): boolean {
  const ofLeague = OF_LEAGUE.every((name) => names.includes(name)) ? OF_LEAGUE : [];
  const known = [...EXPORT_ALWAYS, ...EXPORT_SOMETIMES, ...ofLeague];

  return (
    EXPORT_ALWAYS.every((name) => names.includes(name)) &&
    names.every((name) => known.includes(name))
  );
}

export function layoutOf(names: string[], options: ColumnOptions): Layout {
  const layout: Layout = { fields: [], attributes: [], statuses: [] };
  const usesOf = useFinder(names, options);
  const ignored = new Set(options.ignore?.map(keyOf));

  names.forEach((name, index) => {
    const key = keyOf(name);
    const fields: Field[] = [];

    for (const use of usesOf(name)) {
      if ("field" in use) fields.push(use.field);
      else layout.attributes.push({ index, name, ...use });
    }
    layout.fields.push(...fields.map((field) => ({ index, name, field })));

    if (ignored.has(key)) return;
    if (STATUS_KEY.test(key)) layout.statuses.push({ index, name });
    // "Overall" is the place in a road race, and the score elsewhere.
    const isPlace = PLACE_KEY.test(key) || (key === "overall" && !fields.includes("score"));
    if (isPlace && (!layout.place || fields.length > 0)) {
      layout.place = { index, name, fields };
    }
  });
  return layout;
}

type Use = { field: Field } | { attribute: string };

function useFinder(
  names: string[],
  { map = [], ignore = [], only }: ColumnOptions,
): (name: string) => Use[] {
  const takenFields = new Set(map.map(([target]) => FIELD_BY_KEY.get(keyOf(target))));
  const dropped = new Set(
    [...ignore, ...(isExport(names) ? [...WORKED_OUT_BY_LAUREL, ...OF_LEAGUE] : [])].map(keyOf),
  );
  const kept = only && new Set(only.map(keyOf));

  return (name) => {
    const key = keyOf(name);
    const targets = map.filter(([, column]) => keyOf(column) === key).map(([target]) => target);
    if (targets.length > 0) return [...new Set(targets)].map(useNamed);
    if (key === "" || dropped.has(key)) return [];

    const named = useNamed(name);
    const use = "field" in named && !takenFields.has(named.field) ? named : { attribute: name };
    const holdsAttributes = "attribute" in use || use.field === "attributes";
    return holdsAttributes && kept && !kept.has(key) ? [] : [use];
  };
}

function useNamed(name: string): Use {
  const field = FIELD_BY_KEY.get(keyOf(name));
  return field ? { field } : { attribute: name };
}

export function missingFields({ fields }: Layout): Field[] {
  const required = ["user_id", "score"] as const;
  return required.filter((wanted) => !fields.some(({ field }) => field === wanted));
}

/** Names two columns that would go to one place, if there are any. */
export function clashIn({ fields, attributes }: Layout): string | undefined {
  const columnByUse = new Map<string, string>();

  for (const column of [...fields, ...attributes]) {
    const use = "field" in column ? column.field : `attribute ${column.attribute}`;
    const earlier = columnByUse.get(use);
    if (earlier !== undefined) {
      const cure = "field" in column ? "" : ", or leave both out with --ignore or --only";
      return `${quoted(earlier)} and ${quoted(column.name)} name the same thing; rename or remove one${cure}`;
    }
    columnByUse.set(use, column.name);
  }
}

/** The columns that options name, but the file does not have. */
export function unknownColumns(
  names: string[],
  { map = [], ignore = [], only = [] }: ColumnOptions,
): string[] {
  const keys = new Set(names.map(keyOf));
  const named = [...map.map(([, column]) => column), ...ignore, ...only];
  return named.filter((name) => !keys.has(keyOf(name)));
}

export function rowOf(location: string, layout: Layout, read: ValueReader): Row {
  const row: Row = { location, fields: {}, extras: [] };

  function valueOf({ index, name }: Column, field?: Field): unknown {
    const value = read(index, field);
    if (!(value instanceof Fault)) return value;
    row.fault ??= `${quoted(name)} ${value.message}`;
  }

  for (const column of layout.fields) row.fields[column.field] = valueOf(column, column.field);
  row.extras = layout.attributes.map((column) => [column.attribute, valueOf(column)]);
  row.statuses = layout.statuses.map(({ index, name }) => [name, read(index)]);

  const { place } = layout;
  if (place) row.place = { column: place.name, value: read(place.index), fields: place.fields };
  return row;
}
