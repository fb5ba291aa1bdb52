// When the rounds of an import start and end. Reports go by a round's start, and seasons by its end.
import type { Round } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { formatTime, type BoardSettings } from "@laurel/shared/contracts";
import { counted, quoted } from "../terminal/text.ts";
import type { Checked, RoundTally } from "./check.ts";
import type { RoundsPlan } from "./plan.ts";
import { Fault } from "./row.ts";
import type { SpellingOptions } from "./spelling.ts";
import { readTime } from "./times.ts";

export interface TimeOptions extends SpellingOptions {
  startsAt?: string;
  endsAt?: string;
  dated?: boolean;
}

export interface RoundTimes {
  startsMs: number;
  endsMs?: number;
}

export interface TimesPlan {
  /** For the rounds that are missing, and those that an interrupted import made. */
  byRound: Map<string, RoundTimes>;
  notes: string[];
}

const DAY_MS = 86_400_000;

export function isDating({ startsAt, endsAt, dated }: TimeOptions): boolean {
  return startsAt !== undefined || endsAt !== undefined || dated === true;
}

/** Reads --starts-at and --ends-at as a row's time would be read. */
export function givenTimes(options: TimeOptions, board: BoardSettings): RoundTimes | undefined {
  const nowMs = Date.now();

  function read(flag: string, text: string | undefined): number | undefined {
    if (text === undefined) return undefined;

    const style = { order: options.dateOrder, zone: options.timezone ?? board.timezone };
    const ms = text === "now" ? nowMs : readTime(text, style);
    if (ms instanceof Fault) throw new UserError(`${flag} ${quoted(text)} ${ms.message}.`);
    return ms;
  }

  if (options.startsAt === undefined && options.endsAt === undefined) return undefined;
  const startsMs = read("--starts-at", options.startsAt) ?? nowMs;
  const endsMs = read("--ends-at", options.endsAt);

  if (startsMs > nowMs) throw new UserError("--starts-at is in the future.");
  if (endsMs !== undefined && endsMs <= startsMs) {
    throw new UserError("--ends-at must be after --starts-at, which is now unless given.");
  }
  return { startsMs, endsMs };
}

/** Gives the rounds their times, and refuses rows that a round's `finish_window` would. */
export function planTimes(
  board: BoardSettings,
  { missing, open }: RoundsPlan,
  { rounds }: Checked,
  options: TimeOptions & { given?: RoundTimes; close?: boolean },
): TimesPlan {
  const plan: TimesPlan = { byRound: new Map(), notes: [] };
  const wantedFor = (id: string): RoundTimes | undefined =>
    options.dated ? timesOfRows(id, rounds.get(id)!) : options.given;

  for (const id of missing) {
    const times = wantedFor(id);
    if (times) plan.byRound.set(id, times);
    if (board.finish_window === "round") assertWithin(id, rounds.get(id)!, times);
  }

  for (const round of open) {
    const id = round.round_id;
    const [own, wanted] = [timesOf(round), wantedFor(id)];
    const isResumed =
      wanted?.startsMs === own.startsMs && (own.endsMs ?? wanted.endsMs) === wanted.endsMs;

    if (isResumed) plan.byRound.set(id, wanted);
    if (round.rules?.finish_window === "round") {
      assertWithin(id, rounds.get(id)!, isResumed ? wanted : own);
    }
  }

  const unchanged = open.filter((round) => !plan.byRound.has(round.round_id)).length;
  const isOld = (id: string): boolean =>
    Date.parse(rounds.get(id)!.latest?.at ?? "") < Date.now() - DAY_MS;

  if (isDating(options) && unchanged > 0) {
    plan.notes.push(
      `The times of ${counted(unchanged, "round")} that already existed were not changed.`,
    );
  }
  if (!isDating(options) && missing.some(isOld)) {
    plan.notes.push(
      "The rows are from earlier days, but new rounds start now, so reports and seasons count " +
        "them today. --dated gives each round the times of its rows.",
    );
  }
  if (options.close && options.given && options.given.endsMs === undefined) {
    plan.notes.push("Without --ends-at the rounds end now, so they count in today's season.");
  }
  return plan;
}

function timesOf({ starts_at, ends_at }: Round): RoundTimes {
  return { startsMs: Date.parse(starts_at), endsMs: ends_at ? Date.parse(ends_at) : undefined };
}

/** The end is just after the last finish, since a round does not include its end. */
function timesOfRows(roundId: string, { earliest, latest }: RoundTally): RoundTimes {
  if (!earliest || !latest) {
    throw new UserError(
      `--dated needs times, and no row of round ${roundId} has a finished_at. ` +
        "Name its column with --map finished_at=COLUMN, or use --starts-at and --ends-at.",
    );
  }
  if (Date.parse(earliest.at) > Date.now()) {
    throw new UserError(`Round ${roundId} would start in the future, at ${earliest.at}.`);
  }
  return { startsMs: Date.parse(earliest.at), endsMs: Date.parse(latest.at) + 1 };
}

/** A round with no times given starts now. */
function assertWithin(roundId: string, { earliest, latest }: RoundTally, times?: RoundTimes): void {
  const { startsMs, endsMs = Infinity } = times ?? { startsMs: Date.now() };
  const early = earliest && Date.parse(earliest.at) < startsMs ? earliest : undefined;
  const late = latest && Date.parse(latest.at) >= endsMs ? latest : undefined;
  const outside = early ?? late;
  if (!outside) return;

  const bound = early ? "before the start" : "not before the end";
  throw new UserError(
    `${outside.location}: finished_at ${outside.at} is ${bound} of round ${roundId} ` +
      `(${formatTime(early ? startsMs : endsMs)}), and the board's finish_window is "round".\n` +
      "Remove such rows, or give a new round its real times with --dated, or --starts-at and --ends-at.",
  );
}
