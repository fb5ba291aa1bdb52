// A workbook stores ids, times and dates all as numbers. Only a cell's format tells them apart.
import { formatTime } from "@laurel/shared/contracts";
import { format, getFormatDateInfo, getFormatInfo, isValidFormat } from "numfmt";
import { Fault, type Field } from "../../row.ts";

export interface CellFormat {
  /** A `padded` number is shown with leading zeros, such as 007. */
  kind: "number" | "padded" | "percent" | "time" | "date";
  code: string;
  showsSeconds?: boolean;
}

export interface NumberCell {
  value: number;
  format: CellFormat;
  isFrom1904: boolean;
}

export type Cell = string | boolean | NumberCell | Fault;

const GENERAL: CellFormat = { kind: "number", code: "General" };

export const DAY_MS = 86_400_000;
export const DAY_ZERO_MS = { 1900: Date.UTC(1899, 11, 30), 1904: Date.UTC(1904, 0, 1) };
const LAST_DAY = 2_900_000;
const ID_FIELDS: (Field | undefined)[] = ["user_id", "round_id", "event_id"];
/** A spreadsheet keeps 15 digits, and turns those after them into zeros. */
const KEPT_DIGITS = 15;

export function formatOf(given: string): CellFormat {
  // Some programs write the fraction of a second with the comma of their language.
  const code = given.replace(/(s\]?),0/i, "$1.0");
  if (!isValidFormat(code)) return GENERAL;

  const { isDate, isPercent, type } = getFormatInfo(code);
  if (isDate) {
    const { year, month, day, seconds, hours, minutes } = getFormatDateInfo(code);
    // The library takes the mm of mm:ss for a month.
    const isTime = !year && !(month && day) && (hours || minutes || seconds);
    return { kind: isTime ? "time" : "date", code, showsSeconds: seconds };
  }
  if (isPercent) return { kind: "percent", code };

  const isPadded = type === "number" && /^[^.#;]*0[^.#;]*0[^.#;]*$/.test(code);
  return isPadded ? { kind: "padded", code } : GENERAL;
}

/** What a cell means in this field, or as an attribute. Times and dates come out as text. */
export function valueOf(cell: Cell | undefined, field?: Field): unknown {
  if (cell === undefined) return "";
  if (typeof cell === "boolean") return field ? String(cell).toUpperCase() : cell;
  if (typeof cell === "string" || cell instanceof Fault) return cell;

  const { kind, code } = cell.format;
  if (kind === "time") return field === "user_id" ? turnedInto("time") : timeText(cell);
  if (kind === "date") return dateValue(cell, field);
  if (kind === "percent" && (field === "score" || field === "subscore")) {
    return new Fault(
      `is a percentage, so could be ${tidy(cell.value * 100)} or ${tidy(cell.value)}; format it as a number`,
    );
  }

  const isId = ID_FIELDS.includes(field);
  if (isId && Math.abs(cell.value) >= 10 ** KEPT_DIGITS) {
    return new Fault("is a number of over 15 digits, which a spreadsheet cuts; enter it as text");
  }
  if (kind === "padded" && Number.isInteger(cell.value) && (isId || !field))
    return format(code, cell.value).trim();
  return isId ? String(tidy(cell.value)) : tidy(cell.value);
}

/** Takes off the noise of binary arithmetic, which leaves 100.1 - 100 as 0.0999999999999943. */
function tidy(value: number): number {
  if (Number.isInteger(value)) return value;

  const shown = Number(value.toPrecision(KEPT_DIGITS));
  const short = Number(shown.toFixed(6));
  return short !== 0 && Math.abs(short - shown) < 1e-10 ? short : shown;
}

/** Typing 18:23 gives 18 hours whatever was meant, so that spelling is kept for the reader to judge. */
function timeText({ value, format: { showsSeconds } }: NumberCell): string {
  const ms = Math.round(Math.abs(value) * DAY_MS);
  const hours = `${value < 0 ? "-" : ""}${Math.floor(ms / 3_600_000)}`;
  const [, minutes, seconds] = formatTime(ms % 3_600_000)
    .replace(/\.?0{0,3}Z$/, "")
    .split(":");
  return !showsSeconds && seconds === "00"
    ? `${hours}:${minutes}`
    : `${hours}:${minutes}:${seconds}`;
}

function dateValue({ value, isFrom1904 }: NumberCell, field?: Field): string | Fault {
  if (field && field !== "finished_at" && field !== "round_id" && field !== "event_id")
    return turnedInto("date");
  if (Math.abs(value) > LAST_DAY)
    return new Fault("is formatted as a date, but is too large for one");

  const text = formatTime(DAY_ZERO_MS[isFrom1904 ? 1904 : 1900] + Math.round(value * DAY_MS));
  // A cell has no time zone.
  return text.replace(/(T00:00:00)?\.000Z$|Z$/, "").replace("T", " ");
}

function turnedInto(kind: string): Fault {
  return new Fault(
    `holds a ${kind}, perhaps by the spreadsheet's own guess; enter it again as text`,
  );
}
