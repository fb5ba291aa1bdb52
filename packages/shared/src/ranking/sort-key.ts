// A sort key is an entry written so that byte order is board order: score, subscore (if the board
// has one), finish time, user id. Each number takes 8 characters of 7 bits, which keeps the key
// valid UTF-8, and so a plain string to Node and to Redis.
import type { Rules } from "./rules.ts";
import { bestFirst, type Result } from "./score.ts";

export interface Entry extends Result {
  userId: string;
}

const NUMBER_LENGTH = 8;
const HALF = 2 ** 28;
const SIGN_BIAS = 2 ** 27;

function encodeNumber(value: number): string {
  const whole = Math.floor(value / HALF);
  const [high, low] = [whole + SIGN_BIAS, value - whole * HALF];
  // prettier-ignore
  return String.fromCharCode(
    high >> 21, (high >> 14) & 127, (high >> 7) & 127, high & 127,
    low >> 21, (low >> 14) & 127, (low >> 7) & 127, low & 127,
  );
}

function decodeHalf(key: string, start: number): number {
  let half = 0;
  for (let index = start; index < start + 4; index++) half = (half << 7) | key.charCodeAt(index);
  return half;
}

function decodeNumber(key: string, start: number): number {
  return (decodeHalf(key, start) - SIGN_BIAS) * HALF + decodeHalf(key, start + 4);
}

/** How much of a key is the same for players who may share a rank. */
export function tieKeyLength(rules: Rules): number {
  return rules.subscoreOrder ? 2 * NUMBER_LENGTH : NUMBER_LENGTH;
}

/** How much of a key comes before the user id. */
export function resultKeyLength(rules: Rules): number {
  return tieKeyLength(rules) + NUMBER_LENGTH;
}

/** Sorts just before every entry with this score. */
export function scoreKey(rules: Rules, score: number): string {
  return encodeNumber(bestFirst(rules.order, score));
}

/** Sorts just before every entry with this score and subscore. */
export function tieKey(rules: Rules, result: Result): string {
  const key = scoreKey(rules, result.score);
  if (!rules.subscoreOrder) return key;
  return key + encodeNumber(bestFirst(rules.subscoreOrder, result.subscore));
}

export function resultKey(rules: Rules, result: Result): string {
  return tieKey(rules, result) + encodeNumber(result.finishedAt);
}

export function sortKey(rules: Rules, entry: Entry): string {
  return resultKey(rules, entry) + entry.userId;
}

export function entryOfKey(rules: Rules, key: string): Entry {
  return {
    userId: key.slice(resultKeyLength(rules)),
    score: bestFirst(rules.order, decodeNumber(key, 0)),
    subscore: bestFirst(rules.subscoreOrder, decodeNumber(key, NUMBER_LENGTH)),
    finishedAt: decodeNumber(key, tieKeyLength(rules)),
  };
}

/** Compares as UTF-8 bytes. JavaScript's `<` would put emoji before U+E000 to U+FFFF. */
export function compareBytes(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let index = 0; index < length; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) {
      return a.codePointAt(index)! - b.codePointAt(index)!;
    }
  }
  return a.length - b.length;
}

/** The span of finish times that a round's seek values tell apart. Fixed when the round is made. */
export interface TimeScale {
  originMs: number;
  spanMs: number;
}

const DAY_MS = 86_400_000;

export function timeScaleFor(startsAt: number, endsAt: number | null): TimeScale {
  const lengthMs = endsAt === null ? 365 * DAY_MS : Math.max(endsAt - startsAt, DAY_MS);
  return { originMs: startsAt - lengthMs, spanMs: 4 * lengthMs };
}

/**
 * A double that never decreases along board order, for a whole key or the start of one. It is the
 * sorted-set score. Order never depends on it: it only keeps runs of equal doubles short.
 */
export function seekValue(rules: Rules, scale: TimeScale, key: string): number {
  const score = decodeNumber(key, 0);
  if (key.length === NUMBER_LENGTH) return score;

  const next = decodeNumber(key, NUMBER_LENGTH);
  const share = rules.subscoreOrder ? next / 2 ** 32 + 0.5 : (next - scale.originMs) / scale.spanMs;
  return score + Math.min(Math.max(share, 0), 1);
}

/**
 * A seek value squeezed between 0 and 1, as the text from its decimal point on. Behind a group's
 * number it is the score in a grouping's sorted set. Square roots are rounded exactly, unlike
 * logarithms, so this never decreases and is the same on every machine.
 */
export function seekFraction(value: number): string {
  const squeezed = Math.sign(value) * Math.sqrt(Math.sqrt(Math.sqrt(Math.abs(value))));
  return String(0.5 + squeezed / 512).slice(1);
}
