// Catches what a spreadsheet does to a table that would otherwise pass as players.
import { quoted } from "../../terminal/text.ts";
import type { Row } from "../row.ts";
import type { Header } from "./header.ts";

const TOTALS_LABEL = /^((grand |sub)?totals?|sum|average):?$/i;
const SHORTENED_NUMBER = /^\d([.,]\d+)?E\+\d\d$/;
const ERROR_VALUE = /^#(N\/A|(REF|VALUE|DIV\/0|NUM|NULL|SPILL)!|NAME\?)$/;
const MAX_FOOTER_ROWS = 50;

export async function* withSpreadsheetChecks(
  rows: AsyncIterable<Row> | Iterable<Row>,
  header: Header,
): AsyncGenerator<Row> {
  // The last row with a score, and the footnotes after it.
  const tail: Row[] = [];

  for await (const row of rows) {
    if (repeatsHeader(row, header)) continue;
    row.fault ??= idFault(String(row.fields.user_id));

    const endsTail = /\d/.test(String(row.fields.score)) || tail.length > MAX_FOOTER_ROWS;
    while (endsTail && tail.length > 0) yield tail.shift()!;
    tail.push(row);
  }

  const labels = [tail[0]?.fields.user_id, tail[0]?.fields.round_id];
  if (labels.some((label) => TOTALS_LABEL.test(String(label)))) {
    tail[0]!.fault = "looks like a row of totals; delete it, or move it up if it is a result";
  }
  yield* tail;
}

/** As on each printed page, or where files were joined. */
function repeatsHeader(row: Row, { layout }: Header): boolean {
  return layout.fields.every(({ field, name }) => row.fields[field] === name);
}

function idFault(userId: string): string | undefined {
  if (SHORTENED_NUMBER.test(userId)) {
    return `user_id ${quoted(userId)} was shortened by a spreadsheet; format the column as text`;
  }
  if (ERROR_VALUE.test(userId)) return `user_id ${quoted(userId)} is a formula's error; mend it`;
}
