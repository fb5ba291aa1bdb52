import { UserError } from "@laurel/shared/config";
import { unguardCell } from "@laurel/shared/contracts";
import { quoted, quotedList } from "../../../terminal/text.ts";
import { isExport, keyOf, rowOf, type ColumnOptions } from "../../columns.ts";
import { Fault, type Field, type Row, type Source } from "../../row.ts";
import { chooseHeader, headerOf, isComplete, MAX_TITLE_ROWS, type Header } from "../header.ts";
import { withSpreadsheetChecks } from "../spreadsheet-checks.ts";
import { openArchive } from "./archive.ts";
import { Book, type Sheet, type SheetRow, type Tab } from "./book.ts";
import { valueOf } from "./cells.ts";

export interface WorkbookOptions extends ColumnOptions {
  sheet?: string;
}

interface SheetHeader extends Header {
  sheet: Sheet;
  row: number;
}

const MAX_SEARCHED_SHEETS = 200;

/** Reads the sheet that is named, or else the only visible one that has a header. */
export async function workbookSource(
  bytes: AsyncIterable<Buffer>,
  options: WorkbookOptions,
): Promise<Source> {
  const book = await Book.open(await openArchive(bytes));
  const sheets = await book.read(tabsToSearch(book.tabs, options.sheet));
  const candidates = sheets.flatMap((sheet) => candidatesIn(book, sheet, options));

  const fitting = candidates.filter(isComplete).map(({ sheet }) => sheet);
  if (fitting.length > 1)
    throw new UserError(`Several sheets have scores. Choose with --sheet: ${nameAll(fitting)}.`);

  const header = chooseHeader(candidates, options);
  const others = sheets.filter((sheet) => sheet !== header.sheet);
  const notes =
    others.length > 0
      ? [`Read the sheet ${quoted(header.sheet.name)}, and not ${nameAll(others)}.`]
      : [];

  const rows = withSpreadsheetChecks(rowsBelow(book, header, notes), header);
  return { rows, isTable: true, favoursPoint: false, notes };
}

/** By name, or else by number from 1. */
function tabsToSearch(sheets: Tab[], wanted: string | undefined): Tab[] {
  if (wanted === undefined) {
    if (sheets.length <= MAX_SEARCHED_SHEETS) return sheets.filter((sheet) => !sheet.isHidden);
    throw new UserError(
      `There are over ${MAX_SEARCHED_SHEETS} sheets. Choose with --sheet: ${nameAll(sheets)}.`,
    );
  }

  const sheet =
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => keyOf(name) === keyOf(wanted)) ??
    sheets[Number(wanted) - 1];
  if (sheet) return [sheet];
  throw new UserError(`There is no sheet ${quoted(wanted)}. The workbook has ${nameAll(sheets)}.`);
}

function nameAll(sheets: { name: string }[]): string {
  return quotedList(sheets.map(({ name }) => name));
}

/** The sheet's first rows, up to one that is a complete header. */
function candidatesIn(book: Book, sheet: Sheet, options: ColumnOptions): SheetHeader[] {
  const candidates: SheetHeader[] = [];

  for (const row of book.rowsOf(sheet)) {
    const header = headerOf(`row ${row.number} of ${quoted(sheet.name)}`, namesIn(row), options);
    candidates.push({ ...header, sheet, row: row.number });
    if (isComplete(header) || candidates.length === MAX_TITLE_ROWS) break;
  }
  return candidates;
}

function namesIn({ cells }: SheetRow): string[] {
  return Array.from({ length: Math.max(...cells.keys()) + 1 }, (_, column) => {
    const value = valueOf(cells.get(column));
    return value instanceof Fault ? "" : String(value);
  });
}

function* rowsBelow(book: Book, header: SheetHeader, notes: string[]): Generator<Row> {
  const isOwnExport = isExport(header.names);
  let hasHidden = false;

  for (const { number, cells, isHidden } of book.mergedRowsOf(header.sheet)) {
    const isBesideTable = [...cells.keys()].every((column) => !header.names[column]);
    if (number <= header.row || isBesideTable) continue;

    if (isHidden && !hasHidden)
      notes.push(`Hidden and filtered rows were read too, starting at row ${number}.`);
    hasHidden ||= isHidden;

    yield rowOf(`row ${number}`, header.layout, (column: number, field?: Field) => {
      const value = valueOf(cells.get(column), field);
      return isOwnExport && typeof value === "string" ? unguardCell(value) : value;
    });
  }
}
