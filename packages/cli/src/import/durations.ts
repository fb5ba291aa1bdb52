// Scores that are times, such as 1:23.45. They are read as seconds.
import { exactNumber, type DecimalMark } from "./numbers.ts";
import { Fault } from "./row.ts";

/** What a time of two parts, such as 1:23, means. */
export type DurationFormat = "m:ss" | "h:mm";

export interface DurationStyle {
  format?: DurationFormat;
  /** The shortest of the file's times that show their seconds. */
  shortestSeconds?: number;
  /** Whether the file has times of two parts. */
  hasShortTimes?: boolean;
}

const MAX_CHARACTERS = 40;
const SHORT = /^(\d+):([0-5]\d)$/;
const UNDER_A_MINUTE = /^[0-5]?\d[.,]\d+$/;
/** Typed into a spreadsheet, 25:30 is taken for hours and comes out as 25:30:00. */
const STRETCHED = /^(2[4-9]|[3-5]\d):([0-5]\d):00$/;

const FRACTION = String.raw`(?:[.,](?<fraction>\d+))`;
const DAYS = String.raw`(?:(?<days>\d+)(?: ?d| days?,?) ?)`;
const SPELLINGS = [
  // 2:29:35 and 1 day, 2:29:35
  String.raw`${DAYS}?(?<hours>\d+):(?<minutes>[0-5]?\d):(?<seconds>[0-5]\d)${FRACTION}?`,
  // 1:23.45
  String.raw`(?<minutes>\d+)[:'](?<seconds>[0-5]\d)${FRACTION}"?`,
  // 1'23"45
  String.raw`(?<minutes>\d+)' ?(?<seconds>[0-5]\d)"(?<fraction>\d+)`,
  // 4h 12' 30", 2h29m and PT2H29M35S
  String.raw`(?:pt)?${DAYS}?(?<hours>\d+) ?h(?: ?(?<minutes>[0-5]?\d) ?(?:m|min|'))?(?: ?(?<seconds>[0-5]?\d)${FRACTION}? ?(?:s|sec|"))?`,
  // 1m 23.45s and PT1M. A lone 45m may be metres.
  String.raw`(?:pt)?(?:(?<minutes>\d+) ?(?:m|min) ?)?(?<seconds>\d+)${FRACTION}? ?(?:s|sec)`,
  String.raw`pt(?<minutes>\d+)m`,
].map((pattern) => new RegExp(`^(?<sign>-)?${pattern}$`));

/** Undefined for text that is not spelled as a time. */
export function readDuration(cell: string, style: DurationStyle): number | Fault | undefined {
  const text = tidy(cell);
  const short = SHORT.exec(text) ?? (style.hasShortTimes ? STRETCHED.exec(text) : null);
  if (short) return readShort(Number(short[1]) * 60 + Number(short[2]), style);

  const parts = partsOf(text);
  if (!parts) return undefined;

  const { sign = "", days = 0, hours = 0, minutes = 0, seconds = 0, fraction = "0" } = parts;
  const whole = ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
  // Joined as text, since 60 + 1.029 is not the double that 61.029 is.
  return exactNumber(`${sign}${whole}.${fraction}`) ?? new Fault("has too many digits");
}

export function isDuration(cell: string): boolean {
  return readDuration(cell, {}) !== undefined;
}

export function durationStyleOf(cells: string[], format?: DurationFormat): DurationStyle {
  const texts = cells.map(tidy);
  const known = texts
    .filter((text) => !STRETCHED.test(text))
    .map((text) => readDuration(UNDER_A_MINUTE.test(text) ? `${text}s` : text, {}))
    .filter((seconds): seconds is number => typeof seconds === "number" && seconds > 0);

  return {
    format,
    shortestSeconds: known.length > 0 ? Math.min(...known) : undefined,
    hasShortTimes: texts.some((text) => SHORT.test(text)),
  };
}

/** The decimal mark in a time such as 1:23,45. */
export function markInDuration(cell: string): DecimalMark | undefined {
  return isDuration(cell) ? (/\d([.,])\d/.exec(cell)?.[1] as DecimalMark | undefined) : undefined;
}

/** Beside 1:02:10, 59:30 is minutes and seconds. Beside 2:29:35, 2:30 is too far off to be. */
function readShort(smallUnits: number, { format, shortestSeconds }: DurationStyle): number | Fault {
  if (format) return format === "m:ss" ? smallUnits : smallUnits * 60;
  if (smallUnits === 0) return 0;

  const distanceOf = (seconds: number): number => Math.abs(Math.log(seconds / shortestSeconds!));
  if (shortestSeconds && distanceOf(smallUnits) < distanceOf(smallUnits * 60)) return smallUnits;
  return new Fault("could be minutes and seconds (--duration-format m:ss) or hours (h:mm)");
}

function partsOf(text: string): Record<string, string | undefined> | undefined {
  if (!/[:'hms]/.test(text)) return undefined;

  for (const spelling of SPELLINGS) {
    const parts = spelling.exec(text)?.groups;
    if (parts) return parts;
  }
}

function tidy(cell: string): string {
  if (cell.length > MAX_CHARACTERS) return "";
  return cell
    .replace(/[\s\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .trim()
    .toLowerCase()
    .replace(/[’′]/g, "'")
    .replace(/''|[”″]/g, '"');
}
