import {
  bestFirst,
  compareBytes,
  countBefore,
  groupPlacesOf,
  offsetAround,
  sortKey,
  StandingPlaces,
  type Group,
  type GroupSize,
  type Places,
  type RankedEntry,
  type Rules,
  type Standing,
  type StandingList,
  type StandingTable,
} from "@laurel/shared/ranking";
import { chunksOf, Coalescer } from "@laurel/shared/runtime";
import { Problem } from "@laurel/shared/http";
import type { EntryPage, PageStart, RoundReader } from "./reader.ts";

const PLAYERS_PER_STATEMENT = 2000;

/** A standing under its place in a group. */
type Member = Standing & { onBoard: Standing };

/** Standings that the list is known to have. */
export async function readWhole(
  list: StandingList,
  offset: number,
  count: number,
): Promise<Standing[]> {
  const standings = await list.range(offset, count);
  if (standings.length < count)
    throw new Problem("unavailable", "The round was revised or archived just now. Try again.");
  return standings;
}

/** Reads one revision of a settled round, from MySQL or ClickHouse. */
export class TableReader implements RoundReader {
  private readonly finder: Coalescer<string[], Standing[]>;
  private readonly places: StandingPlaces;
  private readonly group: Group | undefined;

  /** The reader of a group shares the calls of the whole round's. */
  constructor(
    readonly table: StandingTable,
    readonly rules: Rules,
    private readonly boardTotal: number,
    part?: { group: Group; of: TableReader },
  ) {
    this.finder = part?.of.finder ?? new Coalescer((lists) => this.findAll(lists));
    this.places = part?.of.places ?? new StandingPlaces(table, rules, boardTotal);
    this.group = part?.group;
  }

  async page(start: PageStart, limit: number): Promise<EntryPage> {
    const [total, list] = [await this.total(), this.list()];
    const offset =
      "offset" in start ? start.offset : await countBefore(list, total, this.precedes(start));

    const wanted = Math.min(limit, total - offset);
    if (wanted <= 0) return { total, entries: [] };

    return { total, entries: await readWhole(list, offset, wanted) };
  }

  async around(userId: string, radius: number): Promise<EntryPage> {
    const { total, entries } = await this.find([userId]);
    if (!entries[0]) return { total, entries: [] };

    return this.page({ offset: offsetAround(entries[0].position, radius, total) }, 2 * radius + 1);
  }

  async find(userIds: string[]): Promise<EntryPage<Standing>> {
    const entries = this.placed(await this.finder.ask(userIds));
    return { total: await this.total(), entries: entries.sort((a, b) => a.position - b.position) };
  }

  async attributesOf(userId: string): Promise<string | null> {
    return (await this.finder.ask([userId]))[0]?.attributes ?? null;
  }

  within(group: Group): RoundReader {
    return new TableReader(this.table, this.rules, this.boardTotal, { group, of: this });
  }

  async placesOf(
    entries: (RankedEntry | Standing | Member)[],
    groupings: string[],
  ): Promise<Places[]> {
    // An archived round's entries may have come from the ranking store.
    const standings = entries.every((entry) => "groupPlaces" in entry)
      ? entries.map((entry) => ("onBoard" in entry ? entry.onBoard : entry))
      : await this.finder.ask(entries.map(({ userId }) => userId));

    const places = await this.places.of(standings, groupings);
    const byPlayer = new Map(standings.map(({ userId }, index) => [userId, places[index]!]));
    return entries.map(({ userId }) => byPlayer.get(userId) ?? new Map());
  }

  async groupNameOf(userId: string, grouping: string): Promise<string | null> {
    const [standing] = await this.finder.ask([userId]);
    return (standing && groupPlacesOf(this.rules, standing).get(grouping)?.name) ?? null;
  }

  groupSizes(grouping: string): Promise<GroupSize[]> {
    return this.table.groupSizes(grouping);
  }

  private precedes(
    start: { score: number } | { fromKey: string },
  ): (standing: Standing) => boolean {
    const { rules } = this;
    if ("score" in start) return ({ score }) => bestFirst(rules.order, score - start.score) < 0;
    return (standing) => compareBytes(sortKey(rules, standing), start.fromKey) < 0;
  }

  private async total(): Promise<number> {
    if (!this.group) return this.boardTotal;

    const { grouping, name } = this.group;
    return (await this.places.totalsOf(grouping, [name])).get(name) ?? 0;
  }

  private list(): StandingList {
    const { table, group } = this;
    if (!group) return table;

    return {
      range: async (offset, limit) => this.placed(await table.rangeIn(group, offset, limit)),
    };
  }

  /** In a group, only its members, each with their place there. */
  private placed(standings: Standing[]): (Standing | Member)[] {
    const { group } = this;
    if (!group) return standings;

    return standings.flatMap((onBoard) => {
      const place = groupPlacesOf(this.rules, onBoard).get(group.grouping);
      if (place?.name !== group.name) return [];

      return {
        ...onBoard,
        position: place.position,
        rank: place.rank,
        ahead: place.ahead,
        onBoard,
      };
    });
  }

  private async findAll(lists: string[][]): Promise<Standing[][]> {
    const found = new Map<string, Standing>();
    for (const userIds of chunksOf([...new Set(lists.flat())], PLAYERS_PER_STATEMENT)) {
      for (const standing of await this.table.find(userIds)) found.set(standing.userId, standing);
    }
    return lists.map((userIds) => userIds.flatMap((userId) => found.get(userId) ?? []));
  }
}
