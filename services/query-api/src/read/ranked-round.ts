import {
  compareBytes,
  entryOfKey,
  FIRST_PLACE,
  groupKeyLength,
  offsetAround,
  rankedEntry,
  rankFrom,
  resultKeyLength,
  seekValue,
  type Place,
  type RankedEntry,
  type Rules,
} from "@laurel/shared/ranking";
import {
  HAS_ATTRIBUTES,
  ShardReader,
  type Answer,
  type Probe,
  type RankStore,
  type StoredRules,
} from "@laurel/shared/rank-store";
import { mergeWindows } from "./merge-windows.ts";
import type { EntryPage } from "./reader.ts";

/** Sort keys in board order, and how many entries precede the first. */
interface Slice {
  total: number;
  offset: number;
  keys: string[];
}

/** A page this near to a known key is fetched with the entries in between. */
const NEAR_ENTRIES = 64;
const MAX_JUMPS = 2000;

/**
 * Exact ranks over a round's shards. A rank is the sum, over the shards, of the entries before a
 * key. Shards are not read at one instant, so a board that is moving may be a score or two apart.
 */
export class RankedRound {
  readonly shards: ShardReader;
  private readonly rules: Rules;

  constructor(
    store: RankStore,
    private readonly round: StoredRules,
  ) {
    this.shards = new ShardReader(store, round);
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
  async find(userIds: string[]): Promise<EntryPage<RankedEntry & { hasAttributes: boolean }>> {
    const found = await this.lookUp(userIds);
    if (found.length === 0) return this.emptyPage();
    found.sort((a, b) => compareBytes(a.key, b.key));

    const probes = found.flatMap(({ key }) => [this.probe(key), ...this.tieProbes(key)]);
    const answer = await this.shards.ask(probes);
    const perEntry = probes.length / found.length;

    const entries = found.map(({ key, hasAttributes }, index) => {
      const [own, ...ties] = answer.probes.slice(index * perEntry, (index + 1) * perEntry);
      const entry = rankedEntry(entryOfKey(this.rules, key), placeOf(own!.count, ties));
      return Object.assign(entry, { hasAttributes });
    });
    return { total: totalOf(answer), entries };
  }

  private async emptyPage(): Promise<EntryPage<never>> {
    return { total: totalOf(await this.shards.ask([])), entries: [] };
  }

  private async lookUp(userIds: string[]): Promise<{ key: string; hasAttributes: boolean }[]> {
    const values = await this.shards.lookUp(userIds);
    const length = resultKeyLength(this.rules);

    return values.flatMap((value, index) =>
      value === null
        ? []
        : {
            key: value.slice(0, length) + userIds[index],
            hasAttributes: value[length] === HAS_ATTRIBUTES,
          },
    );
  }

  /** Up to `before` keys that precede `key`, and `after` that do not. */
  private async slice(key: string, before: number, after: number): Promise<Slice> {
    const answer = await this.shards.ask([this.probe(key, [-before, after])]);
    const { count, windows } = answer.probes[0]!;

    const earlier = mergeWindows(windows, "backwards", before).reverse();
    const keys = earlier.concat(mergeWindows(windows, "forwards", after));
    return { total: totalOf(answer), offset: count - earlier.length, keys };
  }

  /**
   * Finds a key a little before `offset`, or none if the board ends first. Each jump moves an equal
   * step on in every shard and takes the earliest landing, which therefore cannot overshoot.
   */
  private async approach(offset: number): Promise<{ key: string; offset: number } | undefined> {
    let anchor = { key: "", offset: 0 };

    for (let jumps = 0; offset - anchor.offset > NEAR_ENTRIES; jumps++) {
      if (jumps === MAX_JUMPS) throw new Error("the board moves too fast to seek an offset");

      const step = Math.floor((offset - anchor.offset) / this.rules.shards);
      const landing = await this.shards.ask([this.probe(anchor.key, [step, step + 1])]);
      const [key] = mergeWindows(landing.probes[0]!.windows, "forwards", 1);
      if (key === undefined || offset >= totalOf(landing)) return undefined;

      const { probes } = await this.shards.ask([this.probe(key)]);
      anchor = { key, offset: probes[0]!.count };
    }
    return anchor;
  }

  private async rank({ total, offset, keys }: Slice): Promise<EntryPage> {
    if (keys.length === 0) return { total, entries: [] };

    const entries = keys.map((key) => entryOfKey(this.rules, key));
    if (offset === 0) return { total, entries: rankFrom(this.rules, FIRST_PLACE, entries) };

    const probes = this.tieProbes(keys[0]!);
    const ties = probes.length > 0 ? (await this.shards.ask(probes)).probes : [];
    return { total, entries: rankFrom(this.rules, placeOf(offset, ties), entries) };
  }

  /** Under `shared`, counts the better players; under `dense`, the better scores as well. */
  private tieProbes(key: string): Probe[] {
    if (this.rules.ties === "earliest") return [];

    const group = this.probe(key.slice(0, groupKeyLength(this.rules)));
    return this.rules.ties === "shared" ? [group] : [group, { ...group, groups: true }];
  }

  private probe(key: string, window?: Probe["window"]): Probe {
    return {
      key,
      seekValue: key === "" ? 0 : seekValue(this.rules, this.round.timeScale, key),
      window,
    };
  }
}

function totalOf({ markers }: Answer): number {
  return markers.reduce((total, marker) => total + marker.size, 0);
}

function placeOf(offset: number, [betterPlayers, betterScores]: { count: number }[]): Place {
  const ahead = Math.min(betterPlayers?.count ?? offset, offset);
  return { position: offset + 1, rank: (betterScores?.count ?? ahead) + 1, ahead };
}
