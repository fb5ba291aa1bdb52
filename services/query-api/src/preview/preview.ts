// What a correction, or other tiers, would do to a round.
import { MAX_PREVIEWED_OTHERS, type Preview, type PreviewPlace } from "@laurel/shared/contracts";
import {
  sortKey,
  tierFinder,
  tierGroupings,
  unscaleScore,
  WHOLE_BOARD,
  type RankedEntry,
  type Rules,
  type ScoredPlace,
} from "@laurel/shared/ranking";
import type { PageStart, RoundReader } from "../read/reader.ts";
import { RevisedRound, type NewEntry, type PlacedEntry } from "./revised-round.ts";
import { findStretches, type Stretch, type Tiers } from "./stretches.ts";

const PAGE_ENTRIES = 1000;

type Line = Preview["players"][number];

/** `named` has each named player's entry after the correction, or null for none. */
export async function preview(
  rules: Rules,
  reader: RoundReader,
  named: Map<string, NewEntry | null>,
  tiers: Tiers,
): Promise<Omit<Preview, "unknown">> {
  const groupings = tierGroupings(rules, [...tiers.before, ...tiers.after]);
  const found = named.size > 0 ? (await reader.find([...named.keys()])).entries : [];
  const leaving = await withPlaces(reader, found, WHOLE_BOARD, groupings);
  const coming = [...named.values()].filter((entry) => entry !== null);

  const revised = await RevisedRound.read(rules, reader, groupings, leaving, coming);
  const before = placeWriter(rules, tiers.before, revised.board.totalBefore);
  const after = placeWriter(rules, tiers.after, revised.board.total);

  const old = new Map(leaving.map((entry) => [entry.userId, entry]));
  const lines = Array.from(named, ([userId, entry]): Line => {
    const was = old.get(userId);
    const now = entry && after(revised.placeOfComing(entry));
    return { user_id: userId, before: was ? before(was) : null, after: now };
  });

  const others = new Others(named.keys());
  for (const stretch of await findStretches(rules, revised, tiers)) {
    for await (const page of entriesIn(rules, stretch)) {
      const placed = await withPlaces(reader, page, stretch.grouping, groupings);
      others.add(stretch, placed, (entry) => [before(entry), after(revised.placeOf(entry))]);
    }
  }

  return {
    players: [...lines, ...others.lines],
    tiers_changed: lines.filter(changesTier).length + others.count,
  };
}

function changesTier({ before, after }: Line): boolean {
  return (before?.tier ?? null) !== (after?.tier ?? null);
}

/** The players who are not named and whose tier changes: how many, and the best placed of them. */
class Others {
  count = 0;
  lines: Line[] = [];
  private readonly judged: Set<string>;

  constructor(named: Iterable<string>) {
    this.judged = new Set(named);
  }

  add(
    { grouping }: Stretch,
    entries: PlacedEntry[],
    judge: (entry: PlacedEntry) => [before: PreviewPlace, after: PreviewPlace],
  ): void {
    const lines = entries
      .filter(({ userId }) => !this.judged.has(userId))
      .map((entry): Line => {
        const [before, after] = judge(entry);
        return { user_id: entry.userId, before, after };
      })
      .filter(changesTier);

    // No later stretch overlaps one of the whole board, which may be too long to remember.
    if (grouping !== WHOLE_BOARD) for (const { userId } of entries) this.judged.add(userId);

    this.count += lines.length;
    this.lines = [...this.lines, ...lines]
      .sort((a, b) => a.before!.rank - b.before!.rank)
      .slice(0, MAX_PREVIEWED_OTHERS);
  }
}

function placeWriter(
  rules: Rules,
  tiers: Tiers["before"],
  total: number,
): (place: ScoredPlace) => PreviewPlace {
  const tierOf = tierFinder(rules, tiers, total);
  return (place) => ({
    rank: place.rank,
    score: unscaleScore(place.score, rules.decimals),
    tier: tierOf(place),
  });
}

async function* entriesIn(
  rules: Rules,
  { pages, from, to }: Stretch,
): AsyncGenerator<RankedEntry[]> {
  let start: PageStart = { offset: from };

  for (let offset = from; offset < to;) {
    const { entries }: { entries: RankedEntry[] } = await pages.page(
      start,
      Math.min(PAGE_ENTRIES, to - offset),
    );
    if (entries.length === 0) return;

    yield entries;
    offset += entries.length;
    start = { afterKey: sortKey(rules, entries.at(-1)!), offset };
  }
}

/** `entries` were read within a group of `readIn`, and so have their places there. */
async function withPlaces(
  reader: RoundReader,
  entries: RankedEntry[],
  readIn: string,
  groupings: string[],
): Promise<PlacedEntry[]> {
  if (groupings.length === 0 || entries.length === 0) {
    return entries.map((entry) => ({ ...entry, places: new Map() }));
  }

  const wanted = readIn === WHOLE_BOARD ? groupings : [WHOLE_BOARD, ...groupings];
  const found = await reader.placesOf(entries, wanted);
  return entries.map((entry, index) => {
    const places = found[index]!;
    return { ...entry, ...places.get(WHOLE_BOARD), places };
  });
}
