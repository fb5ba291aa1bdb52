// Reads the rows of one sheet.
import { Fault } from "../../row.ts";
import type { Attributes, XmlListener } from "./archive.ts";
import { isTrue, TextRuns, unescaped, type Book, type Sheet } from "./book.ts";
import { GENERAL, type Cell } from "./cells.ts";

export interface SheetRow {
  number: number;
  /** By column, from 0. Empty cells are left out. */
  cells: Map<number, Cell>;
  isHidden: boolean;
}

/** A cell that is merged with those below it. */
interface Merge {
  column: number;
  lastRow: number;
}

const MAX_COLUMNS = 16_384;
const NOT_CALCULATED = new Fault(
  "is a formula with no saved result; open the workbook and save it again",
);

/** Gives the rows that hold anything. */
export async function* rowsOf(book: Book, sheet: Sheet): AsyncGenerator<SheetRow> {
  const gatherer = new RowGatherer(book);
  const steps = book.archive.stream(sheet.part, gatherer);

  try {
    while (!(await steps.next()).done) yield* gatherer.ready.splice(0);
  } finally {
    await steps.return(undefined);
  }
}

/** As `rowsOf`, with the value of a merged cell in each row that it spans. */
export async function* mergedRowsOf(book: Book, sheet: Sheet): AsyncGenerator<SheetRow> {
  const mergesByRow = await readMerges(book, sheet);
  const spanning = new Map<number, { lastRow: number; cell: Cell }>();

  for await (const row of rowsOf(book, sheet)) {
    for (const [column, { lastRow, cell }] of spanning) {
      if (row.number > lastRow) spanning.delete(column);
      else row.cells.set(column, cell);
    }
    for (const { column, lastRow } of mergesByRow.get(row.number) ?? []) {
      const cell = row.cells.get(column);
      if (cell !== undefined) spanning.set(column, { lastRow, cell });
    }
    yield row;
  }
}

/** They are listed after the rows, so they take a pass of their own. */
async function readMerges({ archive }: Book, { part }: Sheet): Promise<Map<number, Merge[]>> {
  const mergesByRow = new Map<number, Merge[]>();

  const steps = archive.stream(part, {
    open(tag, { ref = "" }) {
      const [, letters, first, last] =
        (tag === "mergeCell" && /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(ref)) || [];
      if (!letters || first === last) return;

      const merges = mergesByRow.get(Number(first)) ?? [];
      mergesByRow.set(Number(first), merges);
      merges.push({ column: columnOf(letters), lastRow: Number(last) });
    },
  });
  while (!(await steps.next()).done);
  return mergesByRow;
}

/** The column of a reference such as AB12. */
function columnOf(reference: string): number {
  const letters = /^[A-Z]*/.exec(reference)![0];
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** A row or a cell with no reference follows the one before it. */
class RowGatherer implements XmlListener {
  readonly ready: SheetRow[] = [];
  readonly #runs = new TextRuns();
  #row: SheetRow = { number: 0, cells: new Map(), isHidden: false };
  #column = -1;
  #cell: { attributes: Attributes; stored?: string; isFormula?: boolean } = { attributes: {} };

  constructor(private readonly book: Book) {}

  open(tag: string, attributes: Attributes): void {
    const { r: reference, hidden } = attributes;

    if (tag === "row") {
      const number = reference ? Number(reference) : this.#row.number + 1;
      this.#row = { number, cells: new Map(), isHidden: isTrue(hidden) };
      this.#column = -1;
    } else if (tag === "c") {
      this.#cell = { attributes };
      this.#column = reference ? columnOf(reference) : this.#column + 1;
      if (!(this.#column >= 0 && this.#column < MAX_COLUMNS))
        throw new Error("a cell is in no column");
    } else {
      this.#runs.open(tag);
    }
  }

  close(tag: string, text: string): void {
    if (tag === "v") this.#cell.stored = text;
    else if (tag === "f") this.#cell.isFormula = true;
    else if (tag === "c") this.#endCell();
    else if (tag !== "row") this.#runs.close(tag, text);
    else if (this.#row.cells.size > 0) this.ready.push(this.#row);
  }

  #endCell(): void {
    const value = this.#cellValue();
    const cell = typeof value === "string" ? value.trim() : value;
    if (cell !== "") this.#row.cells.set(this.#column, cell);
  }

  #cellValue(): Cell {
    const { attributes, stored = "", isFormula } = this.#cell;
    const { t: type = "n", s: style = 0 } = attributes;
    const { strings, formats, isFrom1904, awaitsCalculation } = this.book;

    if (type === "inlineStr") return this.#runs.take();
    if (type === "str" || type === "e") return unescaped(stored);
    // A program that cannot work out a formula saves nothing for it, or 0.
    if (isFormula && (stored === "" || (stored === "0" && awaitsCalculation)))
      return NOT_CALCULATED;
    if (stored === "") return "";
    if (type === "b") return isTrue(stored);
    if (type === "d") return stored.replace(/T00:00:00(\.0+)?Z?$|Z$/, "");

    const value = Number(stored);
    const format = formats[Number(style)] ?? GENERAL;
    const cell = type === "s" ? strings[value] : { value, format, isFrom1904 };
    if (cell === undefined || !Number.isFinite(value))
      throw new Error(`row ${this.#row.number} has a broken cell`);
    return cell;
  }
}
