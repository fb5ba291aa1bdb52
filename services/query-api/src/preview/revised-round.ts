// A round as a correction would leave it, seen through the round as it stands.
import {
  groupingsOf,
  groupNamesOf,
  WHOLE_BOARD,
  type Entry,
  type Group,
  type Grouped,
  type Places,
  type RankedEntry,
  type Rules,
  type ScoredPlace,
} from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import type { RoundReader } from "../read/reader.ts";
import { Reordering, type Rank } from "./reordering.ts";

/** An entry with its place on the whole board, and those in the groups that tiers go by. */
export type PlacedEntry = RankedEntry & { places: Places };

export type NewEntry = Entry & Grouped;

export class RevisedRound {
  private constructor(
    private readonly rules: Rules,
    readonly board: Reordering,
    /** By grouping and name, the groups that an entry leaves or joins. */
    readonly groups: Map<string, Map<string, Reordering>>,
  ) {}

  static async read(
    rules: Rules,
    reader: RoundReader,
    groupings: string[],
    leaving: PlacedEntry[],
    coming: NewEntry[],
  ): Promise<RevisedRound> {
    const groups = new Map<string, Map<string, Reordering>>();

    for (const grouping of groupings) {
      const left = groupBy(leaving, ({ places }) => places.get(grouping)?.name ?? null);
      const come = groupBy(coming, (entry) => groupNameOf(rules, entry, grouping));
      const byName = new Map<string, Reordering>();

      for (const name of new Set([...left.keys(), ...come.keys()])) {
        if (name === null) continue;

        const pages = reader.within({ grouping, name });
        const inGroup = (left.get(name) ?? []).map((e) => ({ ...e, ...e.places.get(grouping)! }));
        byName.set(name, await Reordering.read(rules, pages, inGroup, come.get(name) ?? []));
      }
      groups.set(grouping, byName);
    }
    return new RevisedRound(rules, await Reordering.read(rules, reader, leaving, coming), groups);
  }

  /** Where an entry that stays would stand. */
  placeOf(entry: PlacedEntry): ScoredPlace {
    const places: Places = new Map();

    for (const [grouping, old] of entry.places) {
      const group = this.groups.get(grouping)?.get(old.name);
      const moved = group && { ...placeAt(group.rankOf(entry, old)), total: group.total };
      places.set(grouping, { ...old, ...moved });
    }
    return { ...placeAt(this.board.rankOf(entry, entry)), score: entry.score, places };
  }

  placeOfComing(entry: NewEntry): ScoredPlace {
    const places: Places = new Map();

    for (const [grouping, byName] of this.groups) {
      const name = groupNameOf(this.rules, entry, grouping);
      if (name === null) continue;

      const group = byName.get(name)!;
      places.set(grouping, { ...placeAt(group.rankOfComing(entry)), name, total: group.total });
    }
    return { ...placeAt(this.board.rankOfComing(entry)), score: entry.score, places };
  }

  /** The whole board, or those of a grouping's groups that change. */
  changedIn(grouping: string): [Group, Reordering][] {
    if (grouping === WHOLE_BOARD) return [[{ grouping, name: "" }, this.board]];
    return Array.from(this.groups.get(grouping) ?? [], ([name, group]) => [
      { grouping, name },
      group,
    ]);
  }
}

function groupNameOf(rules: Rules, entry: Grouped, grouping: string): string | null {
  return groupNamesOf(rules, entry)[groupingsOf(rules).indexOf(grouping)] ?? null;
}

/** No tier goes by the position within a tie, so it is not worked out. */
export function placeAt({ rank, ahead }: Rank): Rank & { position: number } {
  return { rank, ahead, position: ahead + 1 };
}
