// Reads a workbook's sheets with hucre, and gives each number as it is stored, with its format.
// The better-known readers misread files: exceljs and @borgar/xlsx-convert put dates four years
// out in LibreOffice's 1904 workbooks, and the SheetJS on npm is no longer mended.
import { readXlsx, type Cell as Details, type CellValue, type Sheet } from "hucre/xlsx";
import { Fault } from "../../row.ts";
import { damaged, tooLarge, type Archive } from "./archive.ts";
import { DAY_MS, DAY_ZERO_MS, formatOf, type Cell, type CellFormat } from "./cells.ts";

export type { Sheet };

export interface Tab {
  name: string;
  isHidden: boolean;
}

export interface SheetRow {
  number: number;
  /** By column, from 0. Empty cells are left out. */
  cells: Map<number, Cell>;
  isHidden: boolean;
}

const NOT_CALCULATED = new Fault(
  "is a formula with no saved result; open the workbook and save it again",
);
/** Set by programs that write formulas without working them out. hucre does not report it. */
const AWAITS_CALCULATION = /\bfullCalcOnLoad=["'](1|true)/;
/** hucre's error for a tab that has no cells, such as one that is a chart. */
const NO_CELLS = /missing worksheet file for sheet "(.*)"$/s;
/** hucre's error for a sheet whose last row and column enclose too much. */
const TOO_MANY_CELLS = /spans \d+ rows x \d+ columns/;

export class Book {
  readonly #formats = new Map<string, CellFormat>();
  readonly #awaitsCalculation: boolean;

  private constructor(
    private readonly archive: Archive,
    readonly tabs: Tab[],
    private readonly isFrom1904: boolean,
  ) {
    this.#awaitsCalculation = AWAITS_CALCULATION.test(archive.settingsXml);
  }

  static async open(archive: Archive): Promise<Book> {
    const tabs: Tab[] = [];
    const { dateSystem } = await readXlsx(archive.bytes, {
      sheets({ name, hidden, veryHidden }) {
        tabs.push({ name, isHidden: Boolean(hidden || veryHidden) });
        return false;
      },
    }).catch((error: unknown) => {
      throw damaged(error);
    });
    return new Book(archive, tabs, dateSystem === "1904");
  }

  /** The sheets of these tabs, less those that are charts. */
  async read(tabs: Tab[]): Promise<Sheet[]> {
    try {
      const { sheets } = await readXlsx(this.archive.bytes, {
        sheets: ({ name }) => tabs.some((tab) => tab.name === name),
        readStyles: true,
        // hucre turns what it takes for dates into Dates. Only this count, which has no false leap
        // day, can be turned back into the stored number.
        dateSystem: "1904",
      });
      return sheets;
    } catch (error) {
      const { message } = error as Error;
      const chart = NO_CELLS.exec(message)?.[1];
      if (chart !== undefined) return this.read(tabs.filter(({ name }) => name !== chart));

      const span = TOO_MANY_CELLS.exec(message)?.[0];
      throw span ? tooLarge(`has a sheet that ${span}`) : damaged(error);
    }
  }

  /** The rows that hold anything. */
  *rowsOf(sheet: Sheet): Generator<SheetRow> {
    for (const [row, values] of sheet.rows.entries()) {
      const cells = new Map<number, Cell>();

      for (const [column, value] of values.entries()) {
        const cell = this.#cellOf(value, sheet.cells?.get(`${row},${column}`));
        if (cell !== "") cells.set(column, cell);
      }
      const isHidden = sheet.rowDefs?.get(row)?.hidden === true;
      if (cells.size > 0) yield { number: row + 1, cells, isHidden };
    }
  }

  /** As `rowsOf`, with the value of a merged cell in each row that it spans. */
  *mergedRowsOf(sheet: Sheet): Generator<SheetRow> {
    const merges = (sheet.merges ?? []).toSorted((a, b) => b.startRow - a.startRow);
    const spanning = new Map<number, { lastRow: number; cell: Cell }>();

    for (const row of this.rowsOf(sheet)) {
      for (const [column, { lastRow, cell }] of spanning) {
        if (row.number > lastRow) spanning.delete(column);
        else row.cells.set(column, cell);
      }
      while (merges.length > 0 && merges.at(-1)!.startRow < row.number) {
        const { startRow, startCol, endRow } = merges.pop()!;
        const cell = startRow + 1 === row.number ? row.cells.get(startCol) : undefined;
        if (cell !== undefined) spanning.set(startCol, { lastRow: endRow + 1, cell });
      }
      yield row;
    }
  }

  #cellOf(value: CellValue, details: Details | undefined): Cell {
    if (typeof value === "string") return value.trim();
    if (typeof value === "boolean") return value;

    const isFormula = details?.formula !== undefined;
    if (value === null) return isFormula ? NOT_CALCULATED : "";

    // East Asian editions have date formats of their own, which come with no code.
    const format = this.#formatOf(
      details?.style?.numFmt ?? (value instanceof Date ? "yyyy-mm-dd" : "General"),
    );
    const stored = value instanceof Date ? storedNumberOf(value, format) : value;
    if (!Number.isFinite(stored)) return new Fault("is too large for its format");

    // A program that cannot work out a formula saves nothing for it, or 0.
    if (isFormula && stored === 0 && this.#awaitsCalculation) return NOT_CALCULATED;
    return { value: stored, format, isFrom1904: this.isFrom1904 };
  }

  #formatOf(code: string): CellFormat {
    if (!this.#formats.has(code)) this.#formats.set(code, formatOf(code));
    return this.#formats.get(code)!;
  }
}

/** hucre also takes some currency formats for dates. A millisecond keeps seven of their decimals. */
function storedNumberOf(date: Date, { kind }: CellFormat): number {
  const days = (date.getTime() - DAY_ZERO_MS[1904]) / DAY_MS;
  return kind === "date" || kind === "time" ? days : Number(days.toFixed(7));
}
