// A grouping splits a round's entries into groups, each ranked among itself. A round has one for
// each attribute that it is segmented by, and a league has one for its cohorts.
import { MAX_SEGMENTS } from "../contracts/segments.ts";
import { attributeValues } from "./attribute-value.ts";
import { nextPlace, type Place } from "./ranks.ts";
import type { Rules } from "./rules.ts";

/** Other groupings are named by their attribute, which is never empty and has no colon. */
export const COHORT = ":cohort";
/** Stands for the round as one group, where groupings are listed. */
export const WHOLE_BOARD = "";

export const MAX_GROUPINGS = MAX_SEGMENTS + 1;

/** A control character, so in no group's name. */
export const NAME_SEPARATOR = "\u001f";

export interface Group {
  grouping: string;
  name: string;
}

export interface GroupSize {
  name: string;
  total: number;
}

export interface NamedPlace extends Place {
  name: string;
}

export interface GroupPlace extends NamedPlace, GroupSize {}

/** An entry's places, by grouping. One is missing if the entry is in none of its groups. */
export type Places = Map<string, GroupPlace>;

/** What decides an entry's groups. */
export interface Grouped {
  attributes: string | null;
  cohort?: number | null;
}

/** The stores know a grouping by its index in this list. */
export function groupingsOf(rules: Rules): string[] {
  return rules.league ? [...rules.segments, COHORT] : rules.segments;
}

/** The entry's group in each of `groupingsOf`, or null for none. */
export function groupNamesOf(rules: Rules, { attributes, cohort }: Grouped): (string | null)[] {
  const names = rules.segments.length > 0 ? attributeValues(attributes, rules.segments) : [];
  if (rules.league) names.push(cohort?.toString() ?? null);
  return names;
}

/** A standing keeps its places as text: the name, position, rank and `ahead` in each grouping. */
interface WithGroupPlaces {
  groupPlaces: string | null;
}

const FIELDS_PER_PLACE = 4;
const NO_PLACE = NAME_SEPARATOR.repeat(FIELDS_PER_PLACE - 1);

export function groupPlacesOf(rules: Rules, standing: WithGroupPlaces): Map<string, NamedPlace> {
  const fields = standing.groupPlaces?.split(NAME_SEPARATOR) ?? [];
  const places = new Map<string, NamedPlace>();

  groupingsOf(rules).forEach((grouping, index) => {
    const at = index * FIELDS_PER_PLACE;
    const name = fields[at];
    if (!name) return;

    const [position, rank, ahead] = [+fields[at + 1]!, +fields[at + 2]!, +fields[at + 3]!];
    places.set(grouping, { name, position, rank, ahead });
  });
  return places;
}

/** A standing's cohort is stored only among its places. */
export function cohortOfStanding(rules: Rules, standing: WithGroupPlaces): number | null {
  const place = groupPlacesOf(rules, standing).get(COHORT);
  return place ? Number(place.name) : null;
}

/** Ranks entries within their groups. It remembers the last of each group, and nothing else. */
export class GroupRanker {
  private readonly lasts: Map<string, { place: Place; boardRank: number }>[];

  constructor(private readonly rules: Rules) {
    this.lasts = groupingsOf(rules).map(() => new Map());
  }

  /** Takes entries in board order, each with its rank there, and gives its `groupPlaces`. */
  place(entry: Grouped, boardRank: number): string | null {
    if (this.lasts.length === 0) return null;

    const places = groupNamesOf(this.rules, entry).map((name, index) => {
      if (name === null) return NO_PLACE;

      const last = this.lasts[index]!.get(name);
      // Two who share a rank on the board share one in a group, and no others do.
      const place = nextPlace(this.rules, last?.place, last?.boardRank === boardRank);
      this.lasts[index]!.set(name, { place, boardRank });
      return [name, place.position, place.rank, place.ahead].join(NAME_SEPARATOR);
    });
    return places.join(NAME_SEPARATOR);
  }

  /** How many entries the group has had so far. */
  totalOf({ grouping, name }: Group): number {
    return this.lasts[groupingsOf(this.rules).indexOf(grouping)]?.get(name)?.place.position ?? 0;
  }
}
