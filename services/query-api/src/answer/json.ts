// Answers are written as text, so that stored profiles and attributes go out without being parsed.
import { formatTime, LEAGUE_FIELDS, type EntryField } from "@laurel/shared/contracts";
import { topPercent, unscaleScore } from "@laurel/shared/ranking";
import type { EntryPage } from "../read/reader.ts";
import type { RoundView } from "../rounds/round-view.ts";

export const JSON_TYPE = "application/json; charset=utf-8";

/** The fields that were asked for, or undefined for all. */
export type Fields = EntryField[] | undefined;

export function wants(fields: Fields, field: EntryField): boolean {
  return fields === undefined || fields.includes(field);
}

const DETAILS = [
  "tier",
  "profile",
  "attributes",
  "segments",
  "previous_rank",
  ...LEAGUE_FIELDS,
] as const;

/** For each field that a page has beyond its entries' own, the JSON of each entry's value. */
export type Details = Partial<Record<(typeof DETAILS)[number], string[]>>;

/** The fields that every leaderboard answer starts with, without the braces. */
export function headerJson(view: RoundView, total: number, asOf: number = Date.now()): string {
  const { round, status, result, stale } = view;
  // Board and round ids hold nothing that JSON must escape.
  return (
    `"board_id":"${round.boardId}","round_id":"${round.roundId}","status":"${status}",` +
    `"revision":${result?.revision ?? 0},"total":${total},"as_of":"${formatTime(asOf)}","stale":${stale}`
  );
}

/** Each entry's fields, with a comma before each. */
function fieldsJson(view: RoundView, page: EntryPage, details: Details, fields: Fields): string[] {
  const { decimals, subscoreOrder } = view.round.rules;
  const added = DETAILS.filter((name) => details[name] && wants(fields, name));

  return page.entries.map((entry, index) => {
    let json = "";
    if (wants(fields, "rank")) json += `,"rank":${entry.rank}`;
    if (wants(fields, "user_id")) json += `,"user_id":${JSON.stringify(entry.userId)}`;
    if (wants(fields, "score")) json += `,"score":${unscaleScore(entry.score, decimals)}`;
    if (subscoreOrder && wants(fields, "subscore")) json += `,"subscore":${entry.subscore}`;
    if (wants(fields, "finished_at")) json += `,"finished_at":"${formatTime(entry.finishedAt)}"`;
    for (const name of added) json += `,"${name}":${details[name]![index]}`;
    return json;
  });
}

export function entriesJson(
  view: RoundView,
  page: EntryPage,
  details: Details,
  fields: Fields,
): string[] {
  return fieldsJson(view, page, details, fields).map((json) => `{${json.slice(1)}}`);
}

export function pageJson(header: string, entries: string[], cursor: string | null): string {
  return `{${header},"next_cursor":${JSON.stringify(cursor)},"items":[${entries.join(",")}]}`;
}

/** `page` has the player's entry, or none. */
export function playerJson(
  view: RoundView,
  page: EntryPage,
  details: Details,
  fields: Fields,
): string {
  const { total, entries } = page;
  if (!entries[0]) return `{${headerJson(view, total)},"entry":null}`;

  let json = fieldsJson(view, page, details, fields)[0]!;
  if (wants(fields, "top_percent")) json += `,"top_percent":${topPercent(entries[0], total)}`;
  return `{${headerJson(view, total)},"entry":{${json.slice(1)}}}`;
}
