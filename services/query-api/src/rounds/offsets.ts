// What offsets say about a read: whether the ranking store has rolled back, and whether a write shows.
import { markerOffset, type ShardProgress } from "@laurel/shared/ledger";
import type { Receipt } from "@laurel/shared/log";

/** The ranking store follows MySQL within this time, unless it has rolled back. */
export const RANKED_WITHIN_MS = 3000;

/** The offsets that MySQL held at a recent moment, and at one long enough ago to rely on. */
export interface TrackedOffsets {
  recent: number[];
  recentAt: number;
  relied: number[];
}

export function trackOffsets(
  shards: ShardProgress[],
  last: TrackedOffsets | undefined,
  now: number,
): TrackedOffsets {
  if (last && now - last.recentAt < RANKED_WITHIN_MS) return last;

  return {
    recent: shards.map((shard) => markerOffset(shard)),
    recentAt: now,
    relied: last?.recent ?? [],
  };
}

/** How far the ranking store must have got. A busy shard may be a few batches behind MySQL. */
export function leastOffset(shard: ShardProgress, relied = -1): number {
  const isStill = shard.frozen || shard.idleMs > RANKED_WITHIN_MS;
  if (isStill) return markerOffset(shard);

  const startOfLog = markerOffset(shard, -1);
  return Math.min(Math.max(relied, startOfLog), markerOffset(shard));
}

/** The revision, which ends at `included`, has the write, or the write was applied and changed nothing. */
export function isInRevision(
  { offsets }: Receipt,
  included: number[],
  shards: ShardProgress[],
): boolean {
  return offsets.every(([shard, offset]) => {
    const [last, progress] = [included[shard], shards[shard]];
    if (last === undefined || !progress) return false;
    return last >= offset || (progress.appliedOffset >= offset && progress.changedOffset <= last);
  });
}

/** An index whose shards have reached these offsets, as markers count them, has the write. */
export function isInRanks(
  { offsets }: Receipt,
  reached: number[],
  shards: ShardProgress[],
): boolean {
  return offsets.every(([shard, offset]) => {
    const progress = shards[shard];
    return (reached[shard] ?? -1) >= (progress ? markerOffset(progress, offset) : offset);
  });
}
