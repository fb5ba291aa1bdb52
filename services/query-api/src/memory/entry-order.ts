import type { Answer, Probe } from "@laurel/shared/rank-store";
import { bytesOf, compareSpans, type Bytes, type Records } from "./records.ts";
import type { Ref } from "./slots.ts";
import { SortedRefs, type Spot } from "./sorted-refs.ts";

/** Entries by the number of their group, and then by sort key, so that each group is one run. */
export class EntryOrder {
  private readonly entries = new SortedRefs();
  /** In a dense round, the first entry of each group that has each score. */
  private readonly ties: SortedRefs | undefined;

  /** `tieLength` is how much of a key tied players share. Only a dense round gives it. */
  constructor(
    private readonly records: Records,
    private readonly groupOf: (ref: Ref) => number,
    private readonly tieLength?: number,
  ) {
    if (tieLength) this.ties = new SortedRefs();
  }

  get bytes(): number {
    return this.entries.bytes + (this.ties?.bytes ?? 0);
  }

  add(ref: Ref): void {
    const { entries, ties } = this;
    const spot = this.spotOf(entries, ref);

    if (ties && !this.isTied(ref, entries.near(spot, -1))) {
      const next = entries.near(spot, 0);
      if (this.isTied(ref, next)) ties.remove(this.spotOf(ties, next));
      ties.insert(this.spotOf(ties, ref), ref);
    }
    entries.insert(spot, ref);
  }

  remove(ref: Ref): void {
    const { entries, ties } = this;
    const spot = this.spotOf(entries, ref);

    if (ties && !this.isTied(ref, entries.near(spot, -1))) {
      const next = entries.near(spot, 1);
      ties.remove(this.spotOf(ties, ref));
      if (this.isTied(ref, next)) ties.insert(this.spotOf(ties, next), next);
    }
    entries.remove(spot);
  }

  /** As one shard of the ranking store would, for a group that has `total` entries. */
  answer({ key, ties, window }: Probe, group: number, total: number): Answer["probes"][number] {
    const list = ties ? this.ties! : this.entries;
    const start = group === 0 ? 0 : list.countBefore(this.seek(list, group, bytesOf("")));
    const count = list.countBefore(this.seek(list, group, bytesOf(key))) - start;
    if (!window) return { count, total, windows: [] };

    const [from, to] = [Math.max(count + window[0], 0), Math.min(count + window[1], total)];
    const keys = list.slice(start + from, start + to).map((ref) => this.records.key(ref));
    return { count, total, windows: [{ keys, before: Math.max(count - from, 0) }] };
  }

  private spotOf(list: SortedRefs, ref: Ref): Spot {
    return this.seek(list, this.groupOf(ref), this.records.keyBytes(ref));
  }

  private seek(list: SortedRefs, group: number, key: Bytes): Spot {
    const { records, groupOf } = this;
    return list.seek(
      (ref) => (groupOf(ref) - group || compareSpans(records.keyBytes(ref), key)) < 0,
    );
  }

  private isTied(ref: Ref, other: Ref): boolean {
    if (other === 0 || this.groupOf(ref) !== this.groupOf(other)) return false;
    return compareSpans(this.tieBytes(ref), this.tieBytes(other)) === 0;
  }

  private tieBytes(ref: Ref): Bytes {
    const { buffer, start } = this.records.keyBytes(ref);
    return { buffer, start, end: start + this.tieLength! };
  }
}
