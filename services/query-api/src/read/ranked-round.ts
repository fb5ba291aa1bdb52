import {
  compareBytes,
  entryOfKey,
  FIRST_PLACE,
  groupingsOf,
  offsetAround,
  rankedEntry,
  rankFrom,
  seekValue,
  sortKey,
  tieKeyLength,
  WHOLE_BOARD,
  type Group,
  type GroupPlace,
  type GroupSize,
  type Place,
  type Places,
  type RankedEntry,
  type Rules,
} from "@laurel/shared/ranking";
import type { Answer, Probe, StoredPlayer, StoredRules } from "@laurel/shared/rank-store";
import { mergeWindows } from "./merge-windows.ts";
import type { EntryPage } from "./reader.ts";

/** A round's sort keys, in one or more parts that are each in order. */
export interface RankIndex {
  readonly parts: number;
  players(userIds: string[]): Promise<(StoredPlayer | undefined)[]>;
  /** Puts each probe to every part. */
  ask(probes: Probe[]): Promise<Pick<Answer, "probes">>;
  groupSizes(grouping: string): Promise<GroupSize[]>;
}

/** Sort keys in board order, and how many entries precede the first. */
interface Slice {
  total: number;
  offset: number;
  keys: string[];
}

export type LiveEntry = RankedEntry & Omit<StoredPlayer, "key">;

/** A page this near to a known key is fetched with the entries in between. */
const NEAR_ENTRIES = 64;
const MAX_JUMPS = 2000;

/**
 * Exact ranks over a round's shards, on the whole board or in one group. A rank is the sum, over the
 * shards, of the entries before a key. Shards are not read at one instant, so a board that is moving
 * may be a score or two apart.
 */
export class RankedRound {
  private readonly rules: Rules;

  constructor(
    private readonly index: RankIndex,
    private readonly round: StoredRules,
    private readonly group?: Group,
  ) {
    this.rules = round.rules;
  }

  /** A page that starts at the first entry not before `key`, which may be the start of a key. */
  async pageFrom(key: string, limit: number): Promise<EntryPage> {
    return this.rank(await this.slice(key, 0, limit));
  }

  async pageAt(offset: number, limit: number): Promise<EntryPage> {
    const anchor = await this.approach(offset);
    if (!anchor) return this.emptyPage();

    const skip = Math.max(offset - anchor.offset, 0);
    const { total, offset: first, keys } = await this.slice(anchor.key, 0, skip + limit);
    return this.rank({ total, offset: first + skip, keys: keys.slice(skip) });
  }

  async around(userId: string, radius: number): Promise<EntryPage> {
    const found = await this.lookUp([userId]);
    if (!found[0]) return this.emptyPage();

    const near = await this.slice(found[0].key, radius, radius + 1);
    const size = 2 * radius + 1;
    if (near.keys.length >= Math.min(size, near.total)) return this.rank(near);

    // At either end of the board, the page shifts to stay full.
    const wide = await this.slice(found[0].key, size, size);
    const position =
      wide.offset + wide.keys.filter((key) => compareBytes(key, found[0]!.key) < 0).length + 1;
    const offset = Math.max(offsetAround(position, radius, wide.total), wide.offset);
    const keys = wide.keys.slice(offset - wide.offset, offset - wide.offset + size);
    return this.rank({ total: wide.total, offset, keys });
  }

  /** The entries of those players who have one, in board order. */
  async find(userIds: string[]): Promise<EntryPage<LiveEntry>> {
    const found = await this.lookUp(userIds);
    if (found.length === 0) return this.emptyPage();
    found.sort((a, b) => compareBytes(a.key, b.key));

    const places = await this.placesOfKeys(found.map(({ key }) => key));
    const entries = found.map(({ key, hasAttributes, groupNames }, index) => {
      const entry = rankedEntry(entryOfKey(this.rules, key), places[index]!);
      return Object.assign(entry, { hasAttributes, groupNames });
    });
    return { total: places[0]!.total, entries };
  }

  async placesOf(entries: (RankedEntry | LiveEntry)[], groupings: string[]): Promise<Places[]> {
    const names = await this.groupNamesOf(entries, groupings);
    const places = entries.map((): Places => new Map());
    const wanted = entries.flatMap((entry, index) =>
      groupings.flatMap((grouping) => {
        const name = grouping === WHOLE_BOARD ? "" : this.nameIn(grouping, names[index]);
        return name === null ? [] : { index, grouping, name, key: sortKey(this.rules, entry) };
      }),
    );
    if (wanted.length === 0) return places;

    const found = await this.placesOfKeys(
      wanted.map(({ key }) => key),
      wanted.map((group) => (group.grouping === WHOLE_BOARD ? undefined : group)),
    );
    for (const [at, { index, grouping, name }] of wanted.entries()) {
      const place = found[at]!;
      // The player may have left the group since their entry was read.
      places[index]!.set(grouping, {
        ...place,
        name,
        total: Math.max(place.total, place.position),
      });
    }
    return places;
  }

  async groupNameOf(userId: string, grouping: string): Promise<string | null> {
    const [player] = await this.index.players([userId]);
    return this.nameIn(grouping, player?.groupNames);
  }

  /** Each key is placed in the group at its index, if `groups` are given. */
  private async placesOfKeys(
    keys: string[],
    groups?: (Group | undefined)[],
  ): Promise<Omit<GroupPlace, "name">[]> {
    const probes = keys.flatMap((key, index) => {
      const own = [this.probe(key), ...this.tieProbes(key)];
      if (groups) for (const probe of own) probe.group = groups[index];
      return own;
    });
    const answer = await this.index.ask(probes);
    const perKey = probes.length / keys.length;

    return keys.map((_, index) => {
      const [own, ...ties] = answer.probes.slice(index * perKey, (index + 1) * perKey);
      return Object.assign(placeOf(own!.count, ties), { total: own!.total });
    });
  }

  private async groupNamesOf(
    entries: (RankedEntry | LiveEntry)[],
    groupings: string[],
  ): Promise<(string[] | undefined)[]> {
    if (groupings.every((grouping) => grouping === WHOLE_BOARD)) return [];

    const players = entries.every((entry) => "groupNames" in entry)
      ? entries
      : await this.index.players(entries.map(({ userId }) => userId));
    return players.map((player) => player?.groupNames);
  }

  private nameIn(grouping: string, groupNames: string[] | undefined): string | null {
    return groupNames?.[groupingsOf(this.rules).indexOf(grouping)] || null;
  }

  private async emptyPage(): Promise<EntryPage<never>> {
    const { probes } = await this.index.ask([this.probe("")]);
    return { total: probes[0]!.total, entries: [] };
  }

  /** Those of the players who have an entry here. */
  private async lookUp(userIds: string[]): Promise<StoredPlayer[]> {
    const { group } = this;
    return (await this.index.players(userIds))
      .filter((player) => player !== undefined)
      .filter(({ groupNames }) => !group || this.nameIn(group.grouping, groupNames) === group.name);
  }

  /** Up to `before` keys that precede `key`, and `after` that do not. */
  private async slice(key: string, before: number, after: number): Promise<Slice> {
    const answer = await this.index.ask([this.probe(key, [-before, after])]);
    const { count, total, windows } = answer.probes[0]!;

    const earlier = mergeWindows(windows, "backwards", before).reverse();
    const keys = earlier.concat(mergeWindows(windows, "forwards", after));
    return { total, offset: count - earlier.length, keys };
  }

  /**
   * Finds a key a little before `offset`, or none if the board ends first. Each jump moves an equal
   * step on in every shard and takes the earliest landing, which therefore cannot overshoot.
   */
  private async approach(offset: number): Promise<{ key: string; offset: number } | undefined> {
    let anchor = { key: "", offset: 0 };

    for (let jumps = 0; offset - anchor.offset > NEAR_ENTRIES; jumps++) {
      if (jumps === MAX_JUMPS) throw new Error("the board moves too fast to seek an offset");

      const step = Math.floor((offset - anchor.offset) / this.index.parts);
      const landing = await this.index.ask([this.probe(anchor.key, [step, step + 1])]);
      const [key] = mergeWindows(landing.probes[0]!.windows, "forwards", 1);
      if (key === undefined || offset >= landing.probes[0]!.total) return undefined;

      const { probes } = await this.index.ask([this.probe(key)]);
      anchor = { key, offset: probes[0]!.count };
    }
    return anchor;
  }

  private async rank({ total, offset, keys }: Slice): Promise<EntryPage> {
    if (keys.length === 0) return { total, entries: [] };

    const entries = keys.map((key) => entryOfKey(this.rules, key));
    if (offset === 0) return { total, entries: rankFrom(this.rules, FIRST_PLACE, entries) };

    const probes = this.tieProbes(keys[0]!);
    const ties = probes.length > 0 ? (await this.index.ask(probes)).probes : [];
    return { total, entries: rankFrom(this.rules, placeOf(offset, ties), entries) };
  }

  /** Under `shared`, counts the better players; under `dense`, the better scores as well. */
  private tieProbes(key: string): Probe[] {
    if (this.rules.ties === "earliest") return [];

    const tie = this.probe(key.slice(0, tieKeyLength(this.rules)));
    return this.rules.ties === "shared" ? [tie] : [tie, { ...tie, ties: true }];
  }

  private probe(key: string, window?: Probe["window"]): Probe {
    return {
      key,
      seekValue: key === "" ? 0 : seekValue(this.rules, this.round.timeScale, key),
      window,
      group: this.group,
    };
  }
}

function placeOf(offset: number, [betterPlayers, betterScores]: { count: number }[]): Place {
  const ahead = Math.min(betterPlayers?.count ?? offset, offset);
  return { position: offset + 1, rank: (betterScores?.count ?? ahead) + 1, ahead };
}
