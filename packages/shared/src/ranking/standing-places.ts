import { groupPlacesOf, WHOLE_BOARD, type Places } from "./groups.ts";
import { tierFinder, tierGroupings, type RewardTier } from "./rewards.ts";
import type { Rules } from "./rules.ts";
import type { Standing, StandingTable } from "./standings.ts";

/** Enough for the cohorts of ten million players. */
const MAX_KNOWN_TOTALS = 400_000;

/** Gives the standings of one table their places. A standing has all but its groups' totals. */
export class StandingPlaces {
  /** By grouping, then name. */
  private readonly known = new Map<string, Map<string, number>>();

  constructor(
    private readonly table: StandingTable,
    private readonly rules: Rules,
    private readonly total: number,
  ) {}

  async of(standings: Standing[], groupings: string[]): Promise<Places[]> {
    const places = standings.map((): Places => new Map());
    if (groupings.length === 0) return places;

    const stored = standings.map((standing) => {
      const { position, rank, ahead } = standing;
      const onBoard = { name: "", position, rank, ahead };
      return groupPlacesOf(this.rules, standing).set(WHOLE_BOARD, onBoard);
    });

    for (const grouping of groupings) {
      const found = stored.map((each) => each.get(grouping));
      const names = found.flatMap((place) => place?.name ?? []);
      const totals = await this.totalsOf(grouping, names);

      found.forEach((place, index) => {
        if (place) places[index]!.set(grouping, { ...place, total: totals.get(place.name) ?? 0 });
      });
    }
    return places;
  }

  async tiersOf(standings: Standing[], tiers: RewardTier[]): Promise<(string | null)[]> {
    const tierOf = tierFinder(this.rules, tiers, this.total);
    const places = await this.of(standings, tierGroupings(this.rules, tiers));
    return standings.map(({ position, rank, ahead, score }, index) =>
      tierOf({ position, rank, ahead, score, places: places[index] }),
    );
  }

  /** It has at least those of the named groups that have an entry. */
  async totalsOf(grouping: string, names: string[]): Promise<Map<string, number>> {
    if (grouping === WHOLE_BOARD) return new Map([["", this.total]]);

    const kept = this.known.get(grouping);
    const totals = kept && kept.size < MAX_KNOWN_TOTALS ? kept : new Map<string, number>();
    this.known.set(grouping, totals);

    const missing = [...new Set(names)].filter((name) => !totals.has(name));
    if (missing.length === 0) return totals;

    for (const { name, total } of await this.table.groupSizes(grouping, missing)) {
      totals.set(name, total);
    }
    return totals;
  }
}
