// Answers are written as text, so that stored profiles and attributes go out without being parsed.
import { formatTime, type EntryField } from "@laurel/shared/contracts";
import {
  tierFinder,
  topPercent,
  unscaleScore,
  type RankedEntry,
  type RewardTier,
} from "@laurel/shared/ranking";
import type { EntryPage } from "../read/reader.ts";
import type { RoundView } from "../rounds/round-view.ts";

export const JSON_TYPE = "application/json; charset=utf-8";

/** The fields that were asked for, or undefined for all. */
export type Fields = EntryField[] | undefined;

export function wants(fields: Fields, field: EntryField): boolean {
  return fields === undefined || fields.includes(field);
}

export function tiersOf({ board, result }: RoundView): RewardTier[] {
  return result?.rewards ?? board.rewards;
}

/** The fields that every leaderboard answer starts with, without the braces. */
export function headerJson(view: RoundView, total: number, asOf: number = Date.now()): string {
  const { round, status, result, stale } = view;
  // Board and round ids hold nothing that JSON must escape.
  return (
    `"board_id":"${round.boardId}","round_id":"${round.roundId}","status":"${status}",` +
    `"revision":${result?.revision ?? 0},"total":${total},"as_of":"${formatTime(asOf)}","stale":${stale}`
  );
}

/** Gives a function that writes an entry's fields, each with a comma before it. */
function fieldWriter(
  view: RoundView,
  total: number,
  fields: Fields,
): (entry: RankedEntry, profile: string | undefined) => string {
  const { decimals, subscoreOrder } = view.round.rules;
  const tiers = tiersOf(view);
  const tierOf = tiers.length > 0 && wants(fields, "tier") ? tierFinder(tiers, total) : undefined;

  return (entry, profile) => {
    let json = "";
    if (wants(fields, "rank")) json += `,"rank":${entry.rank}`;
    if (wants(fields, "user_id")) json += `,"user_id":${JSON.stringify(entry.userId)}`;
    if (wants(fields, "score")) json += `,"score":${unscaleScore(entry.score, decimals)}`;
    if (subscoreOrder && wants(fields, "subscore")) json += `,"subscore":${entry.subscore}`;
    if (wants(fields, "finished_at")) json += `,"finished_at":"${formatTime(entry.finishedAt)}"`;
    if (tierOf) json += `,"tier":${JSON.stringify(tierOf(entry))}`;
    if (wants(fields, "profile")) json += `,"profile":${profile}`;
    return json;
  };
}

export function entriesJson(
  view: RoundView,
  { total, entries }: EntryPage,
  profiles: string[],
  fields: Fields,
): string[] {
  const write = fieldWriter(view, total, fields);
  return entries.map((entry, index) => `{${write(entry, profiles[index]).slice(1)}}`);
}

export function pageJson(header: string, entries: string[], cursor: string | null): string {
  return `{${header},"next_cursor":${JSON.stringify(cursor)},"items":[${entries.join(",")}]}`;
}

export interface OwnEntry {
  entry: RankedEntry;
  profile: string | undefined;
  /** Undefined for a caller who may not see them. */
  attributes: string | null | undefined;
}

export function playerJson(
  view: RoundView,
  total: number,
  own: OwnEntry | undefined,
  fields: Fields,
): string {
  if (!own) return `{${headerJson(view, total)},"entry":null}`;

  let json = fieldWriter(view, total, fields)(own.entry, own.profile);
  if (wants(fields, "top_percent")) json += `,"top_percent":${topPercent(own.entry, total)}`;
  if (own.attributes !== undefined) json += `,"attributes":${own.attributes}`;
  return `{${headerJson(view, total)},"entry":{${json.slice(1)}}}`;
}
