// The name that keeps an erased player's places. It is the same on a board and all its seasons, so
// that a correction of it reaches them, and reports count one player.
import { pseudonymFor, shardOf } from "@laurel/shared/ranking";

/** Finding a name takes about this many hashes at most. */
const MAX_COMMON_SHARDS = 10_000;

export interface BoardFamily {
  /** The incarnation of the board that the others derive from. */
  source: string;
  /** The numbers of shards that its rounds and theirs had when the erasure was asked for. */
  shardCounts: number[];
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** The least number that every count divides, leaving out counts that would make it too large. */
function commonShards(counts: number[]): number {
  return counts
    .toSorted((a, b) => a - b)
    .reduce((common, count) => {
      const wider = (common / greatestDivisor(common, count)) * count;
      return wider <= MAX_COMMON_SHARDS ? wider : common;
    }, 1);
}

/** The pseudonym for a round with this many shards. It must fall in the player's own shard. */
export function pseudonymIn(
  { erasureId, userId }: { erasureId: string; userId: string },
  { source, shardCounts }: BoardFamily,
  shards: number,
): string {
  const common = commonShards(shardCounts);
  const modulus = common % shards === 0 ? common : shards;

  return pseudonymFor(`${erasureId}/${source}`, shardOf(userId, modulus), modulus);
}
