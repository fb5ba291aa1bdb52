import { z } from "zod";

const RFC_3339 =
  /^\d{4}-\d\d-\d\d[Tt ]([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)$/;
const EARLIEST_MS = Date.parse("0000-01-01T00:00:00.000Z");
const LATEST_MS = Date.parse("9999-12-31T23:59:59.999Z");
const SHORT_MONTHS = [4, 6, 9, 11];
const EXAMPLE = "2026-03-14T18:30:00.000Z";

/** Milliseconds since 1970, or undefined when the text is not an RFC 3339 time. */
export function parseTime(text: string): number | undefined {
  if (!RFC_3339.test(text) || !dayExists(text)) return undefined;

  // JavaScript has no leap seconds, so one counts as the second before it.
  const isLeapSecond = text[17] === "6";
  const standard = isLeapSecond ? `${text.slice(0, 17)}59${text.slice(19)}` : text;
  const ms = Date.parse(standard[10] === " " ? standard.replace(" ", "T") : standard);

  return ms >= EARLIEST_MS && ms <= LATEST_MS ? ms : undefined;
}

/** `Date.parse` would turn 30 February into a day in March. */
function dayExists(text: string): boolean {
  const day = Number(text.slice(8, 10));
  if (day <= 28) return true;

  const month = Number(text.slice(5, 7));
  if (month === 2) return new Date(text.slice(0, 10)).getUTCDate() === day;
  return day <= (SHORT_MONTHS.includes(month) ? 30 : 31);
}

const DAY_MS = 86_400_000;
const lastDay = { startMs: NaN, text: "" };

/** As `toISOString`, which is slow enough to be a tenth of a read, so it is asked only for the day. */
export function formatTime(ms: number): string {
  const startMs = Math.floor(ms / DAY_MS) * DAY_MS;
  if (startMs !== lastDay.startMs) {
    lastDay.text = new Date(startMs).toISOString().slice(0, -"00:00:00.000Z".length);
    lastDay.startMs = startMs;
  }

  const sinceMs = Math.floor(ms) - startMs;
  const [hours, minutes, seconds] = [
    sinceMs / 3_600_000,
    (sinceMs / 60_000) % 60,
    (sinceMs / 1000) % 60,
  ];
  return `${lastDay.text}${pad(hours, 2)}:${pad(minutes, 2)}:${pad(seconds, 2)}.${pad(sinceMs % 1000, 3)}Z`;
}

function pad(value: number, digits: number): string {
  return String(Math.floor(value)).padStart(digits, "0");
}

/** A time in a request. It parses to milliseconds since 1970. */
export const timeInputSchema = z
  .string()
  .transform((text, context) => {
    const ms = parseTime(text);
    if (ms !== undefined) return ms;

    context.addIssue(`must be an RFC 3339 time with an offset, such as ${EXAMPLE}`);
    return z.NEVER;
  })
  .meta({ format: "date-time", examples: [EXAMPLE] });

/** A time in an answer: UTC, with milliseconds. */
export const timeSchema = z.string().meta({ format: "date-time", examples: [EXAMPLE] });

function isTimeZone(name: string): boolean {
  // Some versions of Intl also take offsets such as +01:00, which are not names.
  if (!/^[A-Za-z]/.test(name)) return false;

  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

export const timeZoneSchema = z
  .string()
  .max(64)
  .refine(isTimeZone, "must be an IANA time zone name, such as Europe/Paris")
  .meta({ examples: ["Europe/Paris"] });
