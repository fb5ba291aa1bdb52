import type { Score } from "@laurel/client";
import { formatTime, scoreSchema, type BoardSettings } from "@laurel/shared/contracts";
import { scaleScore, scoreLimit, unscaleScore } from "@laurel/shared/ranking";
import { quoted } from "../terminal/text.ts";
import { readDuration } from "./durations.ts";
import { NOT_A_NUMBER, readAttribute, readNumber } from "./numbers.ts";
import { readPlace } from "./places.ts";
import { Fault, isBlank, isNested, isObject, type Field, type Row } from "./row.ts";
import type { Spelling } from "./spelling.ts";
import { readTime, type TimeStyle } from "./times.ts";

export interface CheckedScore extends Score {
  user_id: string;
  finished_at?: string;
}

const MAX_AHEAD_MS = 3_600_000;
const READ_FIELDS = ["subscore", "version", "finished_at", "attributes"] as const;
const EMPTY = new Fault("is empty");
/** Timing systems write 0:00:00 or 0 for a player who did not finish, who would then win. */
const NO_TIME = new Fault("is no time at all");
const GAP = new Fault("is a gap to the leader, not a time; the column must hold each player's own");

/** A number, or a time in seconds. */
export function scoreValueOf({ fields: { score } }: Row, spelling: Spelling): number | Fault {
  const value = numberOrTimeIn(score, spelling);
  return value === 0 && spelling.isTimed ? NO_TIME : value;
}

function numberOrTimeIn(score: unknown, spelling: Spelling): number | Fault {
  if (isBlank(score)) return EMPTY;
  if (typeof score !== "string") return typeof score === "number" ? score : NOT_A_NUMBER;

  const number = readNumber(score, spelling.numbers);
  if (score.startsWith("+")) return spelling.isTimed ? GAP : number;
  if (number !== NOT_A_NUMBER) return number;

  const seconds = readDuration(score, spelling.durations);
  return seconds === 0 ? NO_TIME : (seconds ?? NOT_A_NUMBER);
}

export function isUnscored(value: number | Fault): boolean {
  return value === EMPTY || value === NOT_A_NUMBER || value === NO_TIME;
}

/** Turns a row and its score's value into a score that the board will take, or says why it cannot. */
export function readScore(
  row: Row,
  score: number | Fault,
  spelling: Spelling,
  board: BoardSettings,
): CheckedScore | Fault {
  const { user_id, event_id } = row.fields;
  if (score instanceof Fault) return scoreFault(row, score);
  if (isBlank(user_id)) {
    return new Fault("user_id is empty; if this row is not a result, delete it");
  }

  const draft: Row["fields"] = {
    user_id,
    score,
    event_id: isBlank(event_id) ? undefined : event_id,
  };
  for (const field of READ_FIELDS) {
    const value = readField(field, row, spelling);
    if (value instanceof Fault) return faultIn(row, field, value.message);
    draft[field] = value;
  }

  const parsed = scoreSchema.safeParse(draft);
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!;
    return faultIn(row, path[0] as Field, message.replace(/^Invalid input: /, "is wrong: "));
  }

  const refusal = boardRefusal(parsed.data.score, board);
  if (refusal) return faultIn(row, "score", refusal);
  return { ...draft, user_id: parsed.data.user_id } as CheckedScore;
}

function scoreFault(row: Row, fault: Fault): Fault {
  if (!isUnscored(fault)) return faultIn(row, "score", fault.message);

  const cure = "--skip-unscored leaves out such rows";
  if (!("score" in row.fields)) {
    return new Fault(`has no score; if another key holds it, add --map score=KEY. ${cure}`);
  }
  return faultIn(row, "score", `${fault.message}; ${cure}`);
}

function faultIn(row: Row, field: Field, message: string): Fault {
  if (field === "attributes") {
    return new Fault(`attributes ${message}; --only a,b keeps just those, and --ignore drops one`);
  }

  const given = row.fields[field];
  const shown = isNested(given) || isBlank(given) ? "" : ` ${quoted(String(given))}`;
  return new Fault(`${field}${shown} ${message}`);
}

function readField(field: (typeof READ_FIELDS)[number], row: Row, spelling: Spelling): unknown {
  if (field === "attributes") return attributesOf(row, spelling);

  const given = row.fields[field];
  if (isBlank(given)) return undefined;
  if (given instanceof Fault) return given;
  if (field === "finished_at") return finishOf(given, spelling.times);

  const value = typeof given === "string" ? readNumber(given, spelling.numbers) : given;
  if (value === NOT_A_NUMBER && field === "subscore") return readPlace(given) ?? value;
  if (value instanceof Fault) return value;
  if (typeof value !== "number") return NOT_A_NUMBER;
  return Number.isInteger(value) ? value : new Fault("must be a whole number");
}

function finishOf(given: unknown, style: TimeStyle): string | Fault {
  const ms =
    typeof given === "object" ? new Fault("is not a time") : readTime(String(given), style);
  if (ms instanceof Fault) return ms;
  return ms > Date.now() + MAX_AHEAD_MS
    ? new Fault("is over an hour in the future")
    : formatTime(ms);
}

function attributesOf(row: Row, { isTable, numbers }: Spelling): object | Fault | undefined {
  const nested = attributesColumnOf(row);
  if (nested instanceof Fault) return nested;

  const extras = row.extras.map(([name, value]): [string, unknown] => [
    name,
    isTable && typeof value === "string" ? readAttribute(value, numbers) : value,
  ]);
  // An empty cell is no value, but inside `attributes` an empty string was written on purpose.
  const given = [
    ...extras.filter(([, value]) => !isBlank(value)),
    ...Object.entries(nested).filter(([, value]) => value !== null),
  ].filter(([, value]) => !isNested(value));
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** In a table, an `attributes` column holds JSON. */
export function attributesColumnOf({ fields: { attributes: given } }: Row): object | Fault {
  if (isBlank(given)) return {};

  try {
    const value: unknown = typeof given === "string" ? JSON.parse(given) : given;
    if (isObject(value)) return value;
  } catch {
    // It gets the same answer as JSON of the wrong kind.
  }
  return new Fault("must be a JSON object");
}

function boardRefusal(
  score: number,
  { decimals, score_range: range }: BoardSettings,
): string | undefined {
  const limit = unscaleScore(scoreLimit(decimals), decimals);
  if (Math.abs(score) > limit) return `is beyond ±${limit}, the limit of this board`;

  if (scaleScore(score, decimals) === undefined) {
    return `is never rounded, and the board has ${decimals} decimals (--decimals for a new one)`;
  }
  if (score < (range?.min ?? -Infinity)) return `is below the board's minimum of ${range?.min}`;
  if (score > (range?.max ?? Infinity)) return `is above the board's maximum of ${range?.max}`;
}
