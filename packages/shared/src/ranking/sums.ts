// Totals over a player's events: `keep: "sum"`, and every derived round.
import { replaceAttributes } from "./attribute-value.ts";
import type { Merged } from "./merge.ts";
import type { Player, PlayerEvent } from "./player.ts";
import type { Rules } from "./rules.ts";
import { compareByBest, scoreLimit, type Score } from "./score.ts";

/** Holds the total that a correction set. No client can use it, since ids are never empty. */
export const CORRECTION_EVENT_ID = "";

export const NO_SCORE: Score = {
  score: 0,
  subscore: 0,
  finishedAt: 0,
  version: 0,
  attributes: null,
};

/** Stands for an event that a void took. Any copy of it has a higher version, and counts. */
export const NO_EVENT = { ...NO_SCORE, version: -1, withdrawn: true };

/**
 * Takes an event in, and adjusts the total without reading the player's other events. The player's
 * `lastFinishedAt` must not include the event yet.
 */
export function addEvent(rules: Rules, merged: Merged, event: PlayerEvent): void {
  const { player } = merged;
  const stored = merged.events!.get(event.eventId);
  const rival = stored && !isCutOff(player, stored) ? stored : undefined;
  if (rival && compareCopies(rules, event, rival) >= 0) return;
  // A retry of what a correction cut off, which looks later if it left its time to the gateway.
  if (stored && !rival && event.version <= stored.version) return;

  merged.events!.set(event.eventId, event);
  if (merged.needsRecount) return;

  const replaced = rival?.withdrawn ? undefined : rival;
  const total = adjustPlayer(rules, player, replaced, event);
  if (total === undefined) merged.needsRecount = true;
  else player.counted = total;
}

/** A sum with a term added, or put in place of another. Undefined if that takes a recount. */
export function adjustSum(
  rules: Rules,
  sum: Score | undefined,
  replaced: Score | undefined,
  term: Score,
): Score | undefined {
  return sum ? adjustTotal(rules, sum, Infinity, replaced, term) : totalOf(term);
}

/** The player's total from all their events. Sums are exact, and show as the limit beyond it. */
export function recount(rules: Rules, player: Player, events: PlayerEvent[]): Score | null {
  const results = events
    .filter((event) => !event.withdrawn && !isCutOff(player, event))
    .map(totalOf);
  if (results.length < (rules.minRounds ?? 1)) return null;
  if (rules.keep === "best") return bestOfResults(rules, results);

  const terms = rules.bestOf
    ? results.toSorted((a, b) => compareByBest(rules, a, b)).slice(0, rules.bestOf)
    : results;
  return {
    score: clampedSum(terms, "score", scoreLimit(rules.decimals)),
    subscore: clampedSum(terms, "subscore", Number.MAX_SAFE_INTEGER),
    finishedAt: timeOfSum(rules, terms),
    attributes: latestOf(results).attributes,
    version: 0,
  };
}

/** The best result, in the segments of the latest, as a sum is. */
function bestOfResults(rules: Rules, results: Score[]): Score {
  const best = results.reduce((a, b) => betterOf(rules, a, b));
  const latest = latestOf(results);
  if (rules.segments.length === 0 || latest.attributes === best.attributes) return best;

  return {
    ...best,
    attributes: replaceAttributes(best.attributes, rules.segments, latest.attributes),
  };
}

function latestOf(results: Score[]): Score {
  return results.reduce((a, b) => (isLater(b, a) ? b : a));
}

/** The time of the latest term that can move it or, with no such term, of the earliest. */
function timeOfSum(rules: Rules, terms: Score[]): number {
  const moving = terms.filter((term) => movesTime(rules, term));
  return moving.length > 0
    ? moving.reduce((time, term) => Math.max(time, term.finishedAt), -Infinity)
    : terms.reduce((time, term) => Math.min(time, term.finishedAt), Infinity);
}

/** A result worth nothing must not lose its player a tie. Rounds made by 0.1.0 let it. */
function movesTime(rules: Rules, { score, subscore }: Score): boolean {
  return !rules.zeroKeepsTime || score !== 0 || subscore !== 0;
}

function isCutOff(player: Player, event: PlayerEvent): boolean {
  if (player.cutoff === null || event.eventId === CORRECTION_EVENT_ID) return false;
  return event.finishedAt <= player.cutoff;
}

/** Negative when `a` is the copy of an event that counts. */
function compareCopies(rules: Rules, a: PlayerEvent, b: PlayerEvent): number {
  return (
    b.version - a.version ||
    Number(a.withdrawn) - Number(b.withdrawn) ||
    a.finishedAt - b.finishedAt ||
    compareByBest(rules, a, b)
  );
}

/** Undefined, here and in its parts, when the answer depends on events that are not at hand. */
function adjustPlayer(
  rules: Rules,
  { counted: total, lastFinishedAt }: Player,
  replaced: PlayerEvent | undefined,
  event: PlayerEvent,
): Score | null | undefined {
  if (event.withdrawn) return replaced ? undefined : total;
  if (total === null) return (rules.minRounds ?? 1) > 1 ? undefined : totalOf(event);

  return adjustTotal(rules, total, lastFinishedAt!, replaced, event);
}

/** No term of the total finished after `lastFinishedAt`. */
function adjustTotal(
  rules: Rules,
  total: Score,
  lastFinishedAt: number,
  replaced: Score | undefined,
  event: Score,
): Score | undefined {
  if (rules.bestOf) return undefined;

  if (rules.keep === "best") {
    if (rules.segments.length > 0) return undefined;

    const wasBest = replaced && compareByBest(rules, totalOf(replaced), total) === 0;
    if (wasBest && compareByBest(rules, totalOf(event), total) > 0) return undefined;
    return betterOf(rules, total, event);
  }

  const score = adjust(total.score, replaced?.score, event.score, scoreLimit(rules.decimals));
  const subscore = adjust(
    total.subscore,
    replaced?.subscore,
    event.subscore,
    Number.MAX_SAFE_INTEGER,
  );
  if (score === undefined || subscore === undefined) return undefined;

  const finishedAt = adjustTime(rules, total, replaced, event);
  const latestBound = rules.zeroKeepsTime ? lastFinishedAt : total.finishedAt;
  const attributes = adjustAttributes(total, latestBound, replaced, event);
  if (finishedAt === undefined || attributes === undefined) return undefined;

  return { score, subscore, finishedAt, attributes, version: 0 };
}

function adjustTime(
  rules: Rules,
  total: Score,
  replaced: Score | undefined,
  event: Score,
): number | undefined {
  const time = total.finishedAt;
  const moves = movesTime(rules, event);
  if (moves && event.finishedAt >= time) return event.finishedAt;
  if (replaced?.finishedAt === event.finishedAt && movesTime(rules, replaced) === moves)
    return time;

  // A total of zero does not say whether its terms are all zero, or cancel out.
  if (!movesTime(rules, total)) return !replaced && event.finishedAt >= time ? time : undefined;

  const gaveTheTime = replaced?.finishedAt === time && movesTime(rules, replaced);
  return gaveTheTime ? undefined : time;
}

/** They are the latest event's, which finished between the total's time and `latestBound`. */
function adjustAttributes(
  total: Score,
  latestBound: number,
  replaced: Score | undefined,
  event: Score,
): string | null | undefined {
  const onlyAmountDiffers =
    replaced?.finishedAt === event.finishedAt && replaced.attributes === event.attributes;
  if (onlyAmountDiffers) return total.attributes;

  const mayHaveGivenThem = replaced?.attributes === total.attributes && !isLater(total, replaced);
  if (mayHaveGivenThem && isLater(replaced, event)) return undefined;

  if (event.attributes === total.attributes || !isLater(event, total)) return total.attributes;
  const isLatest = isLater(event, { ...total, finishedAt: latestBound });
  return isLatest ? event.attributes : undefined;
}

/** A total at the limit may hide a larger true sum, so only totals inside it can be adjusted. */
function adjust(total: number, removed = 0, added: number, limit: number): number | undefined {
  const rest = total - removed;
  const sum = rest + added;
  return Math.max(Math.abs(total), Math.abs(rest), Math.abs(sum)) < limit ? sum : undefined;
}

function clampedSum(events: Score[], field: "score" | "subscore", limit: number): number {
  const sum = events.reduce((total, event) => total + BigInt(event[field]), 0n);
  return Math.min(Math.max(Number(sum), -limit), limit);
}

/** Of two events that finish together, the attributes decide, so that arrival order does not. */
function isLater(a: Score, b: Score): boolean {
  if (a.finishedAt !== b.finishedAt) return a.finishedAt > b.finishedAt;
  return (a.attributes ?? "") > (b.attributes ?? "");
}

function betterOf(rules: Rules, total: Score, event: Score): Score {
  const candidate = totalOf(event);
  return compareByBest(rules, candidate, total) < 0 ? candidate : total;
}

function totalOf({ score, subscore, finishedAt, attributes }: Score): Score {
  return { score, subscore, finishedAt, attributes, version: 0 };
}
