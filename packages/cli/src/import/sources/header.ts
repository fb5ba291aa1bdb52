// Finds the row of a table that names its columns, below any titles.
import { UserError } from "@laurel/shared/config";
import { quoted, quotedList } from "../../terminal/text.ts";
import { clashIn, layoutOf, missingFields, unknownColumns } from "../columns.ts";
import type { ColumnOptions, Layout } from "../columns.ts";

export interface Header {
  /** Such as "line 3". */
  location: string;
  names: string[];
  layout: Layout;
}

export const MAX_TITLE_ROWS = 50;

export function headerOf(location: string, names: string[], options: ColumnOptions): Header {
  const layout = layoutOf(names, options);
  // "Home City" becomes home_city, so that reports group files that differ only in that.
  for (const column of layout.attributes) {
    column.attribute = column.attribute.normalize().trim().toLowerCase().replace(/\s+/g, "_");
  }
  return { location, names, layout };
}

export function isComplete({ layout }: Header): boolean {
  return missingFields(layout).length === 0;
}

/** The header is the first candidate that names a user id and a score. */
export function chooseHeader<Found extends Header>(
  candidates: Found[],
  options: ColumnOptions,
): Found {
  const header = candidates.find(isComplete);
  if (!header) throw new UserError(explainMissingHeader(closestOf(candidates), options));

  const [unknown] = unknownColumns(header.names, options);
  if (unknown !== undefined) throw new UserError(noSuchColumn(unknown, header));

  const clash = clashIn(header.layout);
  if (clash) throw new UserError(`${header.location}: ${clash}.`);
  return header;
}

function closestOf(candidates: Header[]): Header | undefined {
  const lacks = ({ layout }: Header): number => missingFields(layout).length;
  const width = ({ names }: Header): number => names.filter(Boolean).length;
  return candidates.toSorted((a, b) => lacks(a) - lacks(b) || width(b) - width(a))[0];
}

function explainMissingHeader(closest: Header | undefined, options: ColumnOptions): string {
  if (!closest)
    return "No header was found. One line must name the columns, such as user_id,score.";

  const [unknown] = unknownColumns(closest.names, options);
  if (unknown !== undefined) return noSuchColumn(unknown, closest);

  const missing = missingFields(closest.layout);
  const mapping = missing.map((field) => `--map ${field}=COLUMN`).join(" ");
  return (
    `No column is named ${missing.join(" or ")}. ${describe(closest)}\n` +
    `Say which to use with ${mapping}, or add a header line if the file has none.`
  );
}

function noSuchColumn(name: string, header: Header): string {
  return `There is no column ${quoted(name)}. ${describe(header)}`;
}

function describe({ location, names }: Header): string {
  return `In ${location} are ${quotedList(names.filter(Boolean))}.`;
}
