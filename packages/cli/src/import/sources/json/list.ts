// Works out which list of a JSON document holds the scores.
import { UserError } from "@laurel/shared/config";
import { quoted, quotedList } from "../../../terminal/text.ts";
import { keyOf, layoutOf, missingFields, type ColumnOptions } from "../../columns.ts";
import { JsonReader, type Path } from "./tokens.ts";

export interface JsonOptions extends ColumnOptions {
  list?: string;
}

export interface ChosenList {
  /** Undefined where each top-level value is a row, as in JSON Lines. */
  path?: string[];
  note?: string;
}

/** An object that may be a row: the document itself, or the first item of a list. */
interface Sample {
  path: string[];
  name: string;
  keys: string[];
}

const OWN_NAMES = ["scores", "items"];
const USUAL_NAMES = [...OWN_NAMES, "standings", "results"];
const MAX_LISTS = 1000;
const MAX_KEYS = 1000;

/** Reads the document's first value, or as much of it as settles the choice. */
export async function chooseList(
  text: AsyncIterable<string>,
  options: JsonOptions,
): Promise<ChosenList> {
  const outline = new Outline();
  const fits = ({ keys }: Sample): boolean => missingFields(layoutOf(keys, options)).length === 0;
  const isOwn = ({ path }: Sample): boolean =>
    path.length === 1 && OWN_NAMES.includes(keyOf(path[0]!));
  const isCertain = (list: Sample): boolean =>
    options.list === undefined ? isOwn(list) && fits(list) : list.name === options.list;

  for await (const chunk of text) {
    outline.reader.write(chunk);
    if (outline.isList && options.list === undefined) return { path: [] };

    const certain = outline.lists.find(isCertain);
    if (certain) return { path: certain.path };
    if (outline.reader.hasEndedValue) break;
  }
  if (!outline.reader.hasEndedValue) outline.reader.end();

  const { lists, top } = outline;
  if (options.list !== undefined) return { path: options.list.split(".") };
  // The first of many rows may lack a score, and have a list of its own, such as its laps.
  const mayBeRow = missingFields(layoutOf(top.keys, options)).length < 2 && !lists.some(fits);
  if (fits(top) || mayBeRow) return {};
  if (lists.length === 0) {
    // The first of several pages may be empty.
    const emptyList = top.keys.find((key) => OWN_NAMES.includes(key));
    return emptyList ? { path: [emptyList] } : {};
  }

  const isUsual = ({ path }: Sample): boolean => USUAL_NAMES.includes(keyOf(path.at(-1)!));
  const choices = [
    lists.filter(fits),
    lists.filter(fits).filter(isUsual),
    lists.filter(isUsual),
    lists,
  ];
  const [chosen] = choices.find((choice) => choice.length === 1) ?? [];
  if (!chosen)
    throw new UserError(`Say which list holds the scores with --list: ${nameAll(lists)}.`);

  const others = lists.filter((list) => list !== chosen);
  const note = `Read the list ${quoted(chosen.name)}, and not ${nameAll(others)}; --list changes that.`;
  return { path: chosen.path, note: others.length > 0 ? note : undefined };
}

function nameAll(lists: Sample[]): string {
  return quotedList(lists.map(({ name }) => name));
}

/** The keys of the first top-level value, and its lists of objects that are in no other list. */
class Outline {
  readonly reader: JsonReader = new JsonReader({
    onStart: (kind) => this.#add(kind, this.reader.path),
  });
  readonly top: Sample = { path: [], name: "", keys: [] };
  readonly lists: Sample[] = [];
  isList = false;

  #add(kind: string, path: Path): void {
    if (this.reader.hasEndedValue) return;
    if (path.length === 0) this.isList = kind === "list";

    const listDepth = path.findIndex((step) => typeof step === "number");
    if (listDepth === -1) return addKey(this.top, path);
    if (listDepth === 0 || path[listDepth] !== 0 || this.lists.length === MAX_LISTS) return;

    const listPath = path.slice(0, listDepth) as string[];
    const name = listPath.join(".");
    const last = this.lists.at(-1);

    if (path.length === listDepth + 1 && kind === "object") {
      this.lists.push({ path: listPath, name, keys: [] });
    } else if (last?.name === name) {
      addKey(last, path.slice(listDepth + 1));
    }
  }
}

function addKey({ keys }: Sample, path: Path): void {
  if (path.length > 0 && keys.length < MAX_KEYS) keys.push(path.join("."));
}
