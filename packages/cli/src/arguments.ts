import { InvalidArgumentError } from "commander";
import { DateTime } from "luxon";

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function positiveNumber(text: string): number {
  const number = wholeNumber(text);
  if (number === 0) throw new InvalidArgumentError("Give 1 or more.");
  return number;
}

const SECONDS_IN = { s: 1, m: 60, h: 3600, d: 86_400 };

export function seconds(text: string): number {
  const [, count, unit] = /^(\d+)([smhd]?)$/.exec(text) ?? [];
  if (!count) throw new InvalidArgumentError("Give a length such as 30s, 5m, 1h or 1d.");
  return wholeNumber(count) * SECONDS_IN[(unit || "s") as keyof typeof SECONDS_IN];
}

/** A time without an offset is UTC, whatever the host's zone. */
export function time(text: string): Date {
  if (text === "now") return new Date();

  const parsed = DateTime.fromISO(text, { zone: "utc" });
  if (!/^\d{4}-\d\d-\d\d/.test(text) || !parsed.isValid) {
    throw new InvalidArgumentError("Give a time such as 2026-05-17, 2026-05-17T10:00Z or now.");
  }
  return parsed.toJSDate();
}

export function timeOrNone(text: string): Date | "none" {
  return text === "none" ? text : time(text);
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Splits `left=right` at the last sign, since a user id may hold one. */
export function pair(text: string, example: string): [string, string] {
  const at = text.lastIndexOf("=");
  if (at < 1 || at === text.length - 1) throw new InvalidArgumentError(`Write it like ${example}.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

/** Names with commas between them, in an option that may be repeated. */
export function commaList(text: string, earlier: string[] = []): string[] {
  const names = text.split(",").map((name) => name.trim());
  return [...earlier, ...names.filter(Boolean)];
}
