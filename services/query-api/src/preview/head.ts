import type { RankedEntry } from "@laurel/shared/ranking";
import type { Pages } from "./reordering.ts";

const NEARBY_ENTRIES = 32;

/** Finds how many entries head a round by some test, in few reads when the guess is close. */
export class HeadFinder {
  private readonly seen = new Map<number, RankedEntry>();

  constructor(
    private readonly pages: Pages,
    private readonly total: number,
  ) {}

  /** `passes` must hold for the first entries, and for no others. */
  async count(passes: (entry: RankedEntry) => boolean, guess: number): Promise<number> {
    let [low, high] = [0, this.total];
    let offset = guess;

    // The steps double away from the guess until one overshoots, and then halve the rest.
    for (let step = 1; low < high; step *= 2) {
      offset = Math.min(Math.max(offset, low), high - 1);
      const entry = await this.entryAt(offset);
      const isInHead = entry !== undefined && passes(entry);

      if (isInHead) low = offset + 1;
      else high = offset;

      const stride = Math.min(step, Math.ceil((high - low) / 2));
      offset += isInHead ? stride : -stride;
    }
    return low;
  }

  private async entryAt(offset: number): Promise<RankedEntry | undefined> {
    if (!this.seen.has(offset)) {
      const first = Math.max(offset - NEARBY_ENTRIES, 0);
      const { entries } = await this.pages.page({ offset: first }, 2 * NEARBY_ENTRIES);
      entries.forEach((entry, index) => this.seen.set(first + index, entry));
    }
    return this.seen.get(offset);
  }
}
