import { cohortOfSeat, type Rules } from "@laurel/shared/ranking";
import type { Seating } from "../shard/seating.ts";

/**
 * Gives a league's players the cohorts of the log's order, to an audit that follows them in another.
 * Its first pass notes which changes took a seat, and the second counts how many came before each.
 */
export class LoggedSeats implements Seating {
  /** Where the change that is being followed stands in the log, among the shard's. */
  order = 0;
  /** The order of the first change that found the shard placing. */
  opensAt = Infinity;

  /** By division, the order of each change that took a seat. */
  private readonly taken: number[][] = [];
  private isCounted = false;

  constructor(
    private readonly rules: Rules,
    private readonly shard: number,
  ) {}

  isOpen(): boolean {
    return this.order >= this.opensAt;
  }

  take(division: number): number {
    const { rules, shard, taken, order } = this;
    while (taken.length <= division) taken.push([]);
    if (!this.isCounted) taken[division]!.push(order);

    const before = this.isCounted ? countBelow(taken[division]!, order) : 0;
    return cohortOfSeat(rules.league!, { shard, shards: rules.shards }, division, before);
  }

  /** Ends the first pass, and gives how many seats each division has had taken. */
  count(): number[] {
    this.isCounted = true;
    return this.taken.map((orders) => orders.sort((a, b) => a - b).length);
  }
}

function countBelow(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
