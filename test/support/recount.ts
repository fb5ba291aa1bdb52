// The reports, counted the plain way. It shares no code with the product, on purpose.
import type { Score } from "./model.ts";

export interface Result extends Score {
  round_id: string;
  day: string;
  rank: number;
}

const DAY_MS = 86_400_000;

const scoresOf = (results: Result[]) => results.map((result) => result.score);
const playersIn = (results: Result[]) => new Set(results.map((result) => result.user_id)).size;
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const median = (values: number[]) => percentileOf(values, 50);

function groups<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  const keys = [...new Set(items.map(keyOf))].sort();
  return keys.map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

export const percentile = (results: Result[], percent: number) =>
  percentileOf(scoresOf(results), percent);

function percentileOf(values: number[], percent: number) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = ((sorted.length - 1) * percent) / 100;
  const [below, above] = [sorted[Math.floor(place)]!, sorted[Math.ceil(place)]!];
  return below + (above - below) * (place % 1);
}

export function participation(results: Result[], by: "day" | "round_id") {
  return groups(results, (result) => result[by]).map(([period, some]) => ({
    period,
    players: playersIn(some),
    scores: some.length,
  }));
}

export function segments(results: Result[], attribute: string, order: "asc" | "desc") {
  const valueOf = (result: Result) => JSON.stringify(result.attributes?.[attribute] ?? null);

  return groups(results, valueOf).map(([value, some]) => ({
    value: JSON.parse(value),
    players: playersIn(some),
    scores: some.length,
    mean: mean(scoresOf(some)),
    median: percentile(some, 50),
    best: (order === "asc" ? Math.min : Math.max)(...scoresOf(some)),
  }));
}

/** `ever` is all that the board has had, of which the report covers `results`. */
export function retention(results: Result[], ever = results) {
  const daysOfNewPlayers = groups(results, (result) => result.user_id).flatMap(([id, own]) => {
    const days = own.map((result) => result.day).sort();
    return ever.some(({ user_id, day }) => user_id === id && day < days[0]!) ? [] : [days];
  });

  return groups(daysOfNewPlayers, (days) => days[0]!).map(([cohort, players]) => {
    const backAfter = (gap: number) => {
      const then = new Date(Date.parse(cohort) + gap * DAY_MS).toISOString().slice(0, 10);
      if (!results.some(({ day }) => day === then)) return null;
      return players.filter((days) => days.includes(then)).length;
    };
    const [day_1, day_7, day_30] = [1, 7, 30].map(backAfter);
    return { cohort, players: players.length, day_1, day_7, day_30 };
  });
}

/** For rounds whose scores are spread out. */
export function outliers(results: Result[], order: "asc" | "desc") {
  const sign = order === "asc" ? -1 : 1;

  const judged = results.map(({ round_id, user_id, score, rank }) => {
    const field = scoresOf(results.filter((other) => other.round_id === round_id));
    field.sort((a, b) => sign * (b - a));
    const [middle, quarter] = [field[field.length >> 1]!, field[field.length >> 2]!];

    const own = scoresOf(results.filter((r) => r.user_id === user_id && r.round_id !== round_id));
    const ownDeviation = median(own.map((other) => Math.abs(other - median(own)))) / 0.6745;
    const hasRecord = own.length >= 3;
    return {
      ...{ round_id, user_id, score, rank },
      player_mean: hasRecord ? mean(own) : null,
      field_mean: mean(field),
      player_z: hasRecord ? (sign * (score - median(own))) / ownDeviation : null,
      field_z: (0.6745 * (score - middle)) / (quarter - middle),
      player_median: hasRecord ? median(own) : null,
      field_median: middle,
    };
  });
  return judged
    .filter(({ field_z, player_z }) => field_z >= ((player_z ?? Infinity) >= 3.5 ? 3.5 : 10))
    .sort((a, b) => b.field_z - a.field_z);
}

/** Rounds off the last digits, in which two ways of averaging differ. */
export function roughly(value: unknown) {
  return JSON.parse(JSON.stringify(value), (_, field) =>
    typeof field === "number" ? Number(field.toPrecision(9)) : field,
  );
}
