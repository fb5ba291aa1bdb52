// The places in a round, or in one of its groups, once some entries have left and others have come.
// It reads only the neighbourhood of those entries, however large the round is.
import {
  compareBytes,
  tieKey,
  sortKey,
  type Entry,
  type Place,
  type RankedEntry,
  type Rules,
} from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import type { RoundReader } from "../read/reader.ts";

export type Pages = Pick<RoundReader, "page">;

/** All that tiers go by. */
export type Rank = Pick<Place, "rank" | "ahead">;

export class Reordering {
  /** These hold rank keys, in order. Entries share a rank exactly when they share such a key. */
  private readonly left: string[];
  private readonly come: string[];
  /** The keys that nobody has any more, and those that nobody had. Only dense ranks go by them. */
  private readonly vacated: string[] = [];
  private readonly opened: string[] = [];
  /** By the key of an entry that comes: the rank that it would have had among the old ones. */
  private readonly landings = new Map<string, Rank>();

  private constructor(
    private readonly rules: Rules,
    readonly pages: Pages,
    readonly totalBefore: number,
    leaving: Entry[],
    coming: Entry[],
  ) {
    this.left = leaving.map((entry) => this.keyOf(entry)).sort(compareBytes);
    this.come = coming.map((entry) => this.keyOf(entry)).sort(compareBytes);
  }

  /** `leaving` have their places in `pages`. A player who moves is in both lists. */
  static async read(
    rules: Rules,
    pages: Pages,
    leaving: RankedEntry[],
    coming: Entry[],
  ): Promise<Reordering> {
    const { total } = await pages.page({ offset: 0 }, 1);
    const reordering = new Reordering(rules, pages, total, leaving, coming);

    await reordering.findLandings();
    if (rules.ties === "dense") await reordering.findVacated(leaving);
    return reordering;
  }

  get total(): number {
    return this.totalBefore - this.left.length + this.come.length;
  }

  /** The new rank of an entry that stays, given its old one. */
  rankOf(entry: Entry, old: Rank): Rank {
    const key = this.keyOf(entry);
    const ahead = old.ahead - countBelow(this.left, key) + countBelow(this.come, key);
    if (this.rules.ties !== "dense") return { ahead, rank: ahead + 1 };

    return { ahead, rank: old.rank - countBelow(this.vacated, key) + countBelow(this.opened, key) };
  }

  rankOfComing(entry: Entry): Rank {
    return this.rankOf(entry, this.landings.get(this.keyOf(entry))!);
  }

  private keyOf(entry: Entry): string {
    return (this.rules.ties === "earliest" ? sortKey : tieKey)(this.rules, entry);
  }

  private async findLandings(): Promise<void> {
    let pastEnd: Rank | undefined;

    for (const key of new Set(this.come)) {
      const [next] = pastEnd ? [] : (await this.pages.page({ fromKey: key }, 1)).entries;
      this.landings.set(key, next ?? (pastEnd ??= await this.rankAfterLast()));
      if (!next || this.keyOf(next) !== key) this.opened.push(key);
    }
  }

  private async rankAfterLast(): Promise<Rank> {
    const ahead = this.totalBefore;
    const last =
      ahead > 0 && this.rules.ties === "dense" ? await this.entryAt(ahead - 1) : undefined;
    return { ahead, rank: (last?.rank ?? ahead) + 1 };
  }

  private async findVacated(leaving: RankedEntry[]): Promise<void> {
    for (const [key, tied] of groupBy(leaving, (entry) => this.keyOf(entry))) {
      if (this.landings.has(key)) continue;

      const beyond = await this.entryAt(tied[0]!.ahead + tied.length);
      if (!beyond || this.keyOf(beyond) !== key) this.vacated.push(key);
    }
    this.vacated.sort(compareBytes);
  }

  private async entryAt(offset: number): Promise<RankedEntry | undefined> {
    return (await this.pages.page({ offset }, 1)).entries[0];
  }
}

function countBelow(keys: string[], key: string): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compareBytes(keys[middle]!, key) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
