import type { Board } from "@laurel/client";
import { formatDuration } from "@laurel/shared/display";

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60, second: 1 };

const DATE = { year: "numeric", month: "short", day: "numeric" } as const;
const TIME = { hour: "numeric", minute: "2-digit", timeZoneName: "short" } as const;

const dateAndTime = new Intl.DateTimeFormat(undefined, { ...DATE, ...TIME, second: "2-digit" });
const zonedTime = new Intl.DateTimeFormat(undefined, { ...DATE, ...TIME });
const timeOfDay = new Intl.DateTimeFormat(undefined, { ...TIME, second: "2-digit" });
const dateAlone = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export const NOTHING = "–";

/** The browser's, in which times are shown and typed. */
export const TIME_ZONE = dateAndTime.resolvedOptions().timeZone;

export function formatNumber(value: number | null | undefined, mostDecimals = 0): string {
  return value?.toLocaleString(undefined, { maximumFractionDigits: mostDecimals }) ?? NOTHING;
}

/** Keeps trailing zeros, so that a column of lap times lines up. */
export function formatScore(score: number | null | undefined, board: Board): string {
  const { decimals, score_format } = board;
  if (score == null) return NOTHING;
  if (score_format === "duration") return formatDuration(score, decimals);

  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return score.toLocaleString(undefined, digits);
}

/** A mean, median or percentile of scores, which may fall between two that can be posted. */
export function formatAverage(score: number | null | undefined, board: Board): string {
  const { decimals, score_format } = board;
  if (score == null || score_format === "duration") return formatScore(score, board);

  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals + 2 };
  return score.toLocaleString(undefined, digits);
}

export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatDateTime(time: string | null | undefined): string {
  return time ? dateAndTime.format(new Date(time)) : NOTHING;
}

/** To the minute, such as "May 17, 2026, 10:04 AM GMT+2". */
export function formatZonedTime(time: string | null): string {
  return time ? zonedTime.format(new Date(time)) : NOTHING;
}

export function formatTime(time: string | number): string {
  return timeOfDay.format(new Date(time));
}

/** A length of time in the largest unit that measures it exactly, such as "5 minutes". */
export function formatPeriod(seconds: number): string {
  const exact = Object.entries(SECONDS_IN).find(
    ([, size]) => seconds >= size && seconds % size === 0,
  );
  const [unit, size] = exact ?? ["second", 1];
  return formatCount(seconds / size, unit);
}

/** Time left, as "4:07", "2:04:07" or "3d 2h". It reads 0:00 only once the time has come. */
export function formatCountdown(leftMs: number): string {
  const left = Math.max(0, Math.ceil(leftMs / 1000));
  const days = Math.floor(left / SECONDS_IN.day);
  const hours = Math.floor(left / SECONDS_IN.hour) % 24;
  const minutes = Math.floor(left / SECONDS_IN.minute) % 60;
  const twoDigits = (value: number): string => String(value).padStart(2, "0");

  if (days > 0) return `${days}d ${hours}h`;
  if (hours > 0) return `${hours}:${twoDigits(minutes)}:${twoDigits(left % 60)}`;
  return `${minutes}:${twoDigits(left % 60)}`;
}

/** Roughly, in the largest unit that fits twice, such as "45 seconds" or "3 hours". */
export function formatWait(seconds: number): string {
  const [unit, size] = Object.entries(SECONDS_IN).find(([, size]) => seconds >= 2 * size) ?? [
    "second",
    1,
  ];
  return formatCount(Math.floor(seconds / size), unit);
}

/** The time of day for today, and the date for any other day. */
export function formatMoment(time: string): string {
  const moment = new Date(time);
  const isToday = moment.toDateString() === new Date().toDateString();
  return (isToday ? timeOfDay : dateAlone).format(moment);
}
