import { pipeline } from "node:stream";
import { UserError } from "@laurel/shared/config";
import { unguardCell } from "@laurel/shared/contracts";
import { CsvError, parse, type Options } from "csv-parse";
import { parse as parseText } from "csv-parse/sync";
import { quoted } from "../../terminal/text.ts";
import { isExport, rowOf, type ColumnOptions } from "../columns.ts";
import type { Row, Source } from "../row.ts";
import { chooseHeader, headerOf, MAX_TITLE_ROWS, type Header } from "./header.ts";
import { RowSizeGuard } from "./row-size.ts";
import { withSpreadsheetChecks } from "./spreadsheet-checks.ts";

export interface CsvOptions extends ColumnOptions {
  delimiter?: string;
}

interface CsvHeader extends Header {
  line: number;
  /** Where the header starts in the text. */
  offset: number;
  dialect: Options & { delimiter: string };
}

const DELIMITERS = [",", ";", "\t", "|"];
const LINE_BREAK = /\r\n|\r|\n/g;
/** Programs write ="007" to keep a spreadsheet from dropping the zeros. */
const TEXT_FORMULA = /^="([^"]*)"$/;

export function csvSource(head: string, text: AsyncIterable<string>, options: CsvOptions): Source {
  const header = chooseHeader([...candidatesIn(head, options)], options);
  const rows = rowsOf(text, header);

  return {
    // Laurel's own export may hold any id, however odd.
    rows: isExport(header.names) ? rows : withSpreadsheetChecks(rows, header),
    isTable: true,
    // Where the comma is the decimal mark, spreadsheets separate with semicolons.
    favoursPoint: header.dialect.delimiter === ",",
  };
}

/** Each of the first lines, split by each separator. */
function* candidatesIn(head: string, options: CsvOptions): Generator<CsvHeader> {
  // Excel writes and reads this line.
  const declared = options.delimiter ?? /^"?sep=(.)/i.exec(head)?.[1];
  const dialects = (declared ? [declared] : DELIMITERS).map((mark) => dialectOf(mark, head));
  let line = 0;

  for (const { 1: text = "", index: offset } of head.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)) {
    if (++line > MAX_TITLE_ROWS) return;

    for (const dialect of dialects) {
      // A name in quotes may go on in the next line.
      const names = firstRecord(text.includes('"') ? head.slice(offset) : text, dialect);
      if (names) yield { ...headerOf(`line ${line}`, names, options), line, offset, dialect };
    }
  }
}

function dialectOf(delimiter: string, head: string): CsvHeader["dialect"] {
  return {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    trim: true,
    relax_column_count: true,
    // Most programs that write tabs do not quote.
    relax_quotes: delimiter === "\t" || /(^|[,;|])="[^",;|]*"([,;|]|$)/m.test(head),
  };
}

function firstRecord(text: string, dialect: Options): string[] | undefined {
  try {
    return parseText(text, { ...dialect, to: 1 })[0]?.map(textOf);
  } catch {
    return undefined;
  }
}

function textOf(cell: string): string {
  return TEXT_FORMULA.exec(cell)?.[1] ?? unguardCell(cell);
}

async function* rowsOf(text: AsyncIterable<string>, header: CsvHeader): AsyncGenerator<Row> {
  const guard = new RowSizeGuard();
  const lines: number[] = [];
  let nextLine = header.line;

  const parser = parse({
    ...header.dialect,
    // Counted here, because the parser runs ahead of the loop below and may fail ahead of it.
    on_record(cells) {
      const line = nextLine;
      nextLine += cells.reduce((sum, cell) => sum + (cell.match(LINE_BREAK)?.length ?? 0), 1);
      guard.rowEnded();

      if (line === header.line || isFiller(cells)) return null;
      lines.push(line);
      return cells;
    },
  });

  async function* fromHeader(): AsyncGenerator<string> {
    let toSkip = header.offset;
    for await (const chunk of text) {
      guard.add(chunk, `line ${nextLine}`);
      if (toSkip < chunk.length) yield chunk.slice(toSkip);
      toSkip = Math.max(0, toSkip - chunk.length);
    }
  }

  try {
    // A failure reaches the loop through the parser, so the callback has nothing to do.
    for await (const cells of pipeline(fromHeader, parser, () => {})) {
      yield tableRow(`line ${lines.shift()}`, header, cells as string[]);
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UserError(`line ${nextLine}: ${explainQuotes(error)}`);
  }
}

/** An empty row, a rule of dashes, or the end of the code fence that a pasted table came in. */
function isFiller(cells: string[]): boolean {
  return (
    cells.every((cell) => /^(:?-{3,}:?)?$/.test(cell)) || (cells.length === 1 && cells[0] === "```")
  );
}

/** A row may stop short of its last, empty cells. */
function tableRow(location: string, header: CsvHeader, cells: string[]): Row {
  const row = rowOf(location, header.layout, (index) => textOf(cells[index] ?? ""));
  const expected = header.names.findLastIndex(Boolean) + 1;
  const filled = cells.findLastIndex(Boolean) + 1;

  if (filled > expected) {
    const cure = `put a value that holds ${quoted(header.dialect.delimiter)} in quotes`;
    row.fault = `has ${filled} cells, but the header has ${expected}; ${cure}`;
  }
  return row;
}

function explainQuotes({ code }: CsvError): string {
  return code === "CSV_QUOTE_NOT_CLOSED"
    ? "a quote is opened and never closed."
    : 'a quote is out of place. A value that holds one goes in quotes, with it doubled: "5"" nail".';
}
