import { decodeCursor, encodeCursor, invalidField } from "@laurel/shared/contracts";
import { Problem } from "@laurel/shared/http";
import { sortKey, type RankedEntry } from "@laurel/shared/ranking";
import { z } from "zod";
import type { PageStart } from "../read/reader.ts";
import type { RoundView } from "../rounds/round-view.ts";

function listName({ round, group }: RoundView): string {
  return group ? `${round.key}${group.grouping}:${group.name}` : round.key;
}

/** A place in one revision of one round, or of one group in it. */
export function cursorIn(view: RoundView, place: unknown): string {
  return encodeCursor([listName(view), view.result?.revision ?? 0, place]);
}

export function placeIn<Place>(view: RoundView, schema: z.ZodType<Place>, cursor: string): Place {
  const { round, result } = view;
  const [name, revision, place] = decodeCursor(z.tuple([z.string(), z.int(), schema]), cursor);

  if (!name.startsWith(round.key)) {
    throw new Problem(
      "conflict",
      "The cursor is from another round. Page by round id, not by an alias that moves.",
    );
  }
  if (name !== listName(view)) {
    throw invalidField(
      "cursor",
      "is from another segment; send the same `segment` with every page",
    );
  }
  if (revision > (result?.revision ?? 0)) {
    throw new Problem(
      "unavailable",
      "This server has not seen the cursor's revision yet. Try again shortly.",
    );
  }
  if (revision < (result?.revision ?? 0)) {
    throw new Problem(
      "conflict",
      "The round has a newer revision than the cursor. Start again from the first page.",
    );
  }
  return place as Place;
}

const entryPlace = z.tuple([
  z.int().min(0),
  z.int(),
  z.int(),
  z.int().min(-1e15).max(1e15),
  z.string(),
]);

/** Null when the page is the last. */
export function cursorAfter(view: RoundView, entries: RankedEntry[], total: number): string | null {
  const last = entries.at(-1);
  if (!last || last.position >= total) return null;

  return cursorIn(view, [last.position, last.score, last.subscore, last.finishedAt, last.userId]);
}

export function startOfCursor(view: RoundView, cursor: string): PageStart {
  const [position, score, subscore, finishedAt, userId] = placeIn(view, entryPlace, cursor);
  return startAfter(view, { position, score, subscore, finishedAt, userId });
}

export function startAfter(view: RoundView, entry: Omit<RankedEntry, "rank" | "ahead">): PageStart {
  return { offset: entry.position, afterKey: sortKey(view.round.rules, entry) };
}
