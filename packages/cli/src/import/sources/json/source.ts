import { UserError } from "@laurel/shared/config";
import { quoted } from "../../../terminal/text.ts";
import { clashIn, keyOf, layoutOf, missingFields, rowOf, type Layout } from "../../columns.ts";
import { isNested, isObject, type Row, type Source } from "../../row.ts";
import { chooseList, type JsonOptions } from "./list.ts";
import { lookAhead } from "./replay.ts";
import { JsonReader, type Path } from "./tokens.ts";

export type { JsonOptions };

/** Reads an array of scores, one score a line, or an object that has a list of them. */
export async function jsonSource(
  text: AsyncIterable<string>,
  options: JsonOptions,
): Promise<Source> {
  const [{ path, note }, whole] = await lookAhead(text, (start) => chooseList(start, options));
  const notes = note ? [note] : [];
  return { rows: rowsOf(whole, path, options, notes), isTable: false, favoursPoint: true, notes };
}

async function* rowsOf(
  text: AsyncIterable<string>,
  list: string[] | undefined,
  options: JsonOptions,
  notes: string[],
): AsyncGenerator<Row> {
  const maker = new RowMaker(options);
  const ready: Row[] = [];
  const rowDepth = list ? list.length + 1 : 0;
  const isInList = (path: Path): boolean =>
    list?.every((key, depth) => key === String(path[depth])) ?? true;

  const reader: JsonReader = new JsonReader({
    // A selector cannot spell every key, so those match any, and `isInList` tells them apart.
    selector: [
      "$",
      ...(list ? [...list, "*"] : []).map((key) => (/^[^.]+$/.test(key) ? key : "*")),
    ].join("."),
    isBuilding: () => reader.path.length > rowDepth && isInList(reader.path),
    onValue(value) {
      const step = reader.path.at(-1);
      const item = typeof step === "number" ? `, item ${step + 1}` : "";
      if (isInList(reader.path))
        ready.push(maker.rowOf(`line ${reader.line}${item}`, value, reader.path));
    },
  });

  for await (const chunk of text) {
    reader.write(chunk);
    yield* ready.splice(0);
  }
  reader.end();
  yield* ready;
  maker.assertOptionsFit();
  notes.push(...maker.notes());
}

/** Most objects have the keys of the one before, so what those mean is worked out once. */
class RowMaker {
  #last?: { keys: string; layout: Layout; fault?: string };
  /** The names in --map and --only that no row has had yet. */
  #unseen: string[];
  /** The names such as player.id, which reach into a nested object. */
  readonly #dotted: string[];

  constructor(private readonly options: JsonOptions) {
    const { map = [], only = [] } = options;
    const named = new Set([...map.map(([, key]) => key), ...only]);
    this.#dotted = [...named].filter((name) => name.includes("."));
    this.#unseen = [...named];
  }

  rowOf(location: string, value: unknown, path: Path): Row {
    if (!isObject(value)) {
      const fault = 'is not an object such as {"user_id":"ana","score":10}';
      return { location, fields: {}, extras: [], fault };
    }

    const inner = this.#dotted.map((name): [string, unknown] => [name, valueAt(value, name)]);
    const entries = [...Object.entries(value), ...inner.filter(([, found]) => found !== undefined)];
    const { layout, fault } = this.#layoutFor(entries.map(([name]) => name));
    const row = rowOf(location, layout, (index) => entries[index]![1]);
    const lacksId = missingFields(layout).includes("user_id");
    return { ...row, fault: lacksId ? explainMissingId(value, path) : fault };
  }

  /** A key may be optional, so one that --map names and no row has is not refused. */
  notes(): string[] {
    return this.#unseen.map((key) => `No row has the key ${quoted(key)} that --map names.`);
  }

  assertOptionsFit(): void {
    const { list, only } = this.options;
    const unseen = this.#unseen.find((key) => only?.includes(key));

    if (!this.#last && list !== undefined) {
      throw new UserError(`The JSON has no list of objects at ${quoted(list)}.`);
    }
    if (this.#last && unseen !== undefined)
      throw new UserError(`No row has a key ${quoted(unseen)}.`);
  }

  #layoutFor(names: string[]): { layout: Layout; fault?: string } {
    const keys = JSON.stringify(names);
    if (this.#last?.keys === keys) return this.#last;

    const layout = layoutOf(names, this.options);

    this.#unseen = this.#unseen.filter(
      (wanted) => !names.some((name) => keyOf(name) === keyOf(wanted)),
    );
    this.#last = { keys, layout, fault: clashIn(layout) };
    return this.#last;
  }
}

/** The object may be a race or a table, with the results in a list of its own. */
function explainMissingId(row: Record<string, unknown>, path: Path): string {
  const fault =
    "has no user_id; if another key holds it, add --map user_id=KEY, or KEY.INNER for a nested one";
  const inner = Object.keys(row).find((key) => Array.isArray(row[key]) && isObject(row[key][0]));
  if (inner === undefined) return fault;
  return `${fault}. If the scores are in its list, add --list ${quoted([...path, inner].join("."))}`;
}

function valueAt(row: Record<string, unknown>, dottedName: string): unknown {
  const step = (value: unknown, key: string): unknown =>
    isNested(value) && Object.hasOwn(value as object, key) ? (value as typeof row)[key] : undefined;
  return dottedName.split(".").reduce(step, row);
}
