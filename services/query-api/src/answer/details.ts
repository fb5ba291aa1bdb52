// The fields of entries that take more than the page itself to work out.
import { invalidField, LEAGUE_FIELDS, type LeagueField } from "@laurel/shared/contracts";
import {
  COHORT,
  cohortId,
  divisionOf,
  groupPlacesOf,
  outcomeOf,
  pickAttributes,
  type GroupPlace,
  type LeagueRules,
  type RankedEntry,
  type Standing,
} from "@laurel/shared/ranking";
import type { Profiles } from "../read/profiles.ts";
import type { EntryPage, FoundEntry } from "../read/reader.ts";
import type { RoundView } from "../rounds/round-view.ts";
import { wants, type Details, type Fields } from "./json.ts";
import { placesOnPage, tiersOf, tiersOfEntries } from "./places.ts";

/** What a reader wants of each entry, and may have. */
export interface Asked {
  fields: Fields;
  /** All of a score's attributes, and not just the public ones. */
  allAttributes?: boolean;
  /** It is one player's entry, which has its segments unless `fields` leaves them out. */
  isOwnEntry?: boolean;
  /** What a league's entries have unless `fields` says otherwise. */
  ofLeague?: LeagueField[];
}

/** For a list, which has all attributes only if they are named, and the caller may have them. */
export function askedOfList({ board }: RoundView, fields: Fields, mayHaveAll: boolean): Asked {
  const isNamed = fields?.includes("attributes") ?? false;
  if (isNamed && !mayHaveAll && board.publicAttributes.length === 0) {
    throw invalidField(
      "fields",
      "names attributes, but the board has no public_attributes. " +
        "The others need a key, and a route other than /top and /stream",
    );
  }
  return { fields, allAttributes: isNamed && mayHaveAll };
}

/** Without `profiles`, it leaves those out. */
export async function readDetails(
  view: RoundView,
  page: EntryPage,
  { fields, allAttributes = false, isOwnEntry = false, ofLeague }: Asked,
  profiles?: Profiles,
): Promise<Details> {
  if (page.entries.length === 0) return {};

  const hasAttributes = allAttributes || view.board.publicAttributes.length > 0;
  const wantsSegments = fields?.includes("segments") ?? isOwnEntry;

  const [tier, profile, attributes, segments, previous_rank, inLeague] = await Promise.all([
    wants(fields, "tier") && tiersOf(view).length > 0 ? tiersJson(view, page) : undefined,
    wants(fields, "profile") ? profiles?.of(page.entries) : undefined,
    wants(fields, "attributes") && hasAttributes
      ? attributesJson(view, page, allAttributes)
      : undefined,
    wantsSegments && view.round.rules.segments.length > 0 ? segmentsJson(view, page) : undefined,
    fields?.includes("previous_rank") ? previousRanksJson(view, page) : undefined,
    view.round.rules.league && leagueJson(view, page, fields ?? ofLeague),
  ]);
  return { tier, profile, attributes, segments, previous_rank, ...inLeague };
}

async function tiersJson(view: RoundView, page: EntryPage): Promise<string[]> {
  return (await tiersOfEntries(view, page)).map((tier) => JSON.stringify(tier));
}

/** A table's entries carry them. The ranking store's do not, and the reader asks in batches. */
function attributesJson(
  { reader, board }: RoundView,
  { entries }: EntryPage<FoundEntry | RankedEntry>,
  givesAll: boolean,
): Promise<string[]> {
  return Promise.all(
    entries.map(async (entry) => {
      if ("hasAttributes" in entry && !entry.hasAttributes) return "null";

      const all =
        "attributes" in entry ? entry.attributes : await reader.attributesOf(entry.userId);
      return (givesAll ? all : pickAttributes(all, board.publicAttributes)) ?? "null";
    }),
  );
}

async function segmentsJson(view: RoundView, page: EntryPage): Promise<string[]> {
  const { segments } = view.round.rules;

  return (await placesOnPage(view, page, segments)).map((places) => {
    const pairs = segments.flatMap((attribute) => {
      const place = places.get(attribute);
      return place
        ? [[attribute, { value: place.name, rank: place.rank, total: place.total }]]
        : [];
    });
    return JSON.stringify(Object.fromEntries(pairs));
  });
}

const LEAGUE_VALUES: Record<LeagueField, (league: LeagueRules, place: GroupPlace) => unknown> = {
  division: ({ divisions }, { name }) => divisions[divisionOf(+name)],
  cohort_id: (league, { name }) => cohortId(league, +name),
  cohort_rank: (_, { rank }) => rank,
  outcome: (league, place) => outcomeOf(league, +place.name, place),
};

async function leagueJson(view: RoundView, page: EntryPage, fields: Fields): Promise<Details> {
  const named = LEAGUE_FIELDS.filter((name) => fields?.includes(name));
  if (named.length === 0) return {};

  const league = view.round.rules.league!;
  const places = (await placesOnPage(view, page, [COHORT])).map((each) => each.get(COHORT));
  const valuesOf = (name: LeagueField): string[] =>
    places.map((place) => (place ? JSON.stringify(LEAGUE_VALUES[name](league, place)) : "null"));
  return Object.fromEntries(named.map((name) => [name, valuesOf(name)]));
}

/** It is of the same kind as `rank`: on a segment's page, the rank that they had in that segment. */
async function previousRanksJson(view: RoundView, { entries }: EntryPage): Promise<string[]> {
  const { group } = view;
  const previous = await view.previous();
  const found = await previous?.find(entries.map(({ userId }) => userId));

  const rankOf = (standing: Standing): number | undefined => {
    if (!group) return standing.rank;

    // No cohort outlives its round, so there it is the rank in whichever they had.
    const place = groupPlacesOf(previous!.rules, standing).get(group.grouping);
    return group.grouping === COHORT || place?.name === group.name ? place?.rank : undefined;
  };
  const ranks = new Map(found?.entries.map((standing) => [standing.userId, rankOf(standing)]));
  return entries.map(({ userId }) => String(ranks.get(userId) ?? null));
}
