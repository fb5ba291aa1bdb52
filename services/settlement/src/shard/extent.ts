// Where a shard's records lie in the log, and when its scores finished. A void reads only the
// shards that may hold its scores, and only their part of the log.
import type { VoidFilter } from "@laurel/shared/ranking";
import type { PlayerChange } from "./apply-record.ts";

export type Span = [first: number, last: number];

export interface Extent {
  /** In order. Every record of the shard lies in one of them, among those of other shards. */
  offsets: Span[];
  /** Null until it has had a score. */
  finishes: Span | null;
}

/** Reading past this many records of other shards costs less than starting another read. */
const MIN_GAP_RECORDS = 500;
const MAX_SPANS = 12;

export const NO_EXTENT: Extent = { offsets: [], finishes: null };

export function widen(extent: Extent, offset: number, changes: PlayerChange[]): Extent {
  let [earliest, latest] = extent.finishes ?? [Infinity, -Infinity];
  for (const change of changes) {
    if (change.kind !== "score") continue;
    earliest = Math.min(earliest, change.finishedAt);
    latest = Math.max(latest, change.finishedAt);
  }

  return {
    offsets: withOffset(extent.offsets, offset),
    finishes: earliest <= latest ? [earliest, latest] : null,
  };
}

function withOffset(spans: Span[], offset: number): Span[] {
  const all: Span[] = [...spans, [offset, offset]];
  const gaps = spans.map(([, last], index) => all[index + 1]![0] - last);
  const smallest = Math.min(...gaps);
  if (smallest > MIN_GAP_RECORDS && all.length <= MAX_SPANS) return all;

  const index = gaps.indexOf(smallest);
  return all.toSpliced(index, 2, [all[index]![0], all[index + 1]![1]]);
}

/** Null, for unknown, unless it covers every record: release 0.1.0 applies them without it. */
export function storedExtentOf(shard: {
  storedExtent: string | null;
  appliedOffset: number;
}): Extent | null {
  const extent = shard.storedExtent ? (JSON.parse(shard.storedExtent) as Extent) : NO_EXTENT;
  return (extent.offsets.at(-1)?.[1] ?? -1) === shard.appliedOffset ? extent : null;
}

export function mayHoldScoresOf(extent: Extent | null, { from, to }: VoidFilter): boolean {
  if (extent === null) return true;
  return extent.finishes !== null && extent.finishes[0] < to && extent.finishes[1] >= from;
}
