import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { UserError } from "@laurel/shared/config";
import { unreadable } from "../../files.ts";
import type { Progress } from "../../terminal/progress.ts";
import { peek } from "../peek.ts";
import type { Source } from "../row.ts";
import { csvSource, type CsvOptions } from "./csv.ts";
import { jsonSource, type JsonOptions } from "./json/source.ts";
import { workbookSource, type WorkbookOptions } from "./workbook/source.ts";

export interface FileOptions extends CsvOptions, JsonOptions, WorkbookOptions {
  encoding: string;
}

/** A table's header must come within this much text. */
const HEAD_CHARACTERS = 64 * 1024;
const ZIP_START = "504b0304";
/** Of an .xls workbook, and of an .xlsx one that has a password. */
const OLD_OFFICE_START = "d0cf11e0";
const TABLES = [".csv", ".tsv"];
const JSON_FILES = [".json", ".jsonl", ".ndjson"];

/** 0 when it is unknown, as for a pipe. */
export function sizeInBytes(path: string): Promise<number> {
  return stat(path).then(
    ({ size }) => size,
    () => 0,
  );
}

/** Opens a CSV, TSV, JSON, JSON Lines or .xlsx file. `-` is standard input. */
export async function fileSource(
  path: string,
  options: FileOptions,
  progress: Progress,
): Promise<Source> {
  const { head, all } = await peek(
    bytesOf(path, progress),
    (read) => Buffer.concat(read).length >= 4,
  );
  const start = Buffer.concat(head).toString("hex", 0, 4);

  if (start === OLD_OFFICE_START) {
    throw new UserError(
      `${path} is an .xls workbook, or has a password. Save it as .xlsx with none.`,
    );
  }
  if (start !== ZIP_START) return textSource(path, textOf(path, all, options.encoding), options);

  assertUnused("--list", options.list, "JSON");
  return workbookSource(all, options);
}

async function textSource(
  path: string,
  text: AsyncIterable<string>,
  options: FileOptions,
): Promise<Source> {
  const { head: chunks, all } = await peek(
    text,
    (read) => read.reduce((length, chunk) => length + chunk.length, 0) >= HEAD_CHARACTERS,
  );
  const head = chunks.join("");
  if (head.trim() === "") throw new UserError(`${path} is empty.`);
  assertUnused("--sheet", options.sheet, "an .xlsx workbook");

  const extension = extname(path).toLowerCase();
  const looksLikeJson = !TABLES.includes(extension) && /^\s*[[{]/.test(head);
  if (JSON_FILES.includes(extension) || looksLikeJson) return jsonSource(all, options);

  assertUnused("--list", options.list, "JSON");
  return csvSource(head, all, options);
}

function assertUnused(flag: string, value: string | undefined, kind: string): void {
  if (value !== undefined) throw new UserError(`${flag} is for ${kind}, which this is not.`);
}

async function* bytesOf(path: string, progress: Progress): AsyncGenerator<Buffer> {
  let bytes = 0;

  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      progress.update((bytes += (chunk as Buffer).length));
      yield chunk as Buffer;
    }
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function* textOf(
  path: string,
  bytes: AsyncIterable<Buffer>,
  encoding: string,
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });

  try {
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `${path} is not ${encoding} text. Name its encoding, such as --encoding windows-1252 ` +
        `(Excel's plain "CSV") or --encoding utf-16le (its "Unicode text").`,
    );
  }
}
