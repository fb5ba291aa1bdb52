// Reads one shard of the ranking store entry by entry, which no query ever needs to.
import type { RoundDefinition } from "@laurel/shared/log";
import {
  groupingsOf,
  groupNamesOf,
  resultKeyLength,
  seekFraction,
  seekValue,
  sortKey,
  tieKey,
  type Entry,
  type Grouped,
  type Result,
} from "@laurel/shared/ranking";
import {
  defineScript,
  groupingKeys,
  playerValue,
  shardKeys,
  SIZE_SPAN,
  tieInGroup,
  type RankStore,
} from "@laurel/shared/rank-store";
import { chunksOf } from "@laurel/shared/runtime";

const ITEMS_PER_CALL = 1000;

const SCORES_OF = defineScript(
  "read",
  `local scores = {}
for i, member in ipairs(ARGV) do scores[i] = redis.call('ZSCORE', KEYS[1], member) end
return scores`,
);

export type RankedPlayer = Entry & Grouped;

/** The players who are wrong in the map from player to entry, and in a sorted set. */
export interface WrongEntries {
  lookup: string[];
  order: string[];
}

/** How many of a shard's players have one score, in a group or on the whole board. */
interface Tie {
  name?: string;
  key: string;
  size: number;
}

/** What a shard's players add up to, in each grouping. */
export class GroupTally {
  readonly sizes: Map<string, number>[];
  /** Dense rounds only. By member of the set of ties. */
  readonly ties: Map<string, Tie>[];

  constructor(private readonly round: RoundDefinition) {
    this.sizes = groupingsOf(round.rules).map(() => new Map());
    this.ties = this.sizes.map(() => new Map());
  }

  add(player: RankedPlayer): void {
    const { rules } = this.round;

    groupNamesOf(rules, player).forEach((name, index) => {
      if (name === null) return;

      const [sizes, ties] = [this.sizes[index]!, this.ties[index]!];
      sizes.set(name, (sizes.get(name) ?? 0) + 1);
      if (rules.ties !== "dense") return;

      const key = tieKey(rules, player);
      const member = tieInGroup(name, key);
      ties.set(member, { name, key, size: (ties.get(member)?.size ?? 0) + 1 });
    });
  }
}

export class RankAudit {
  private readonly keys: string[];

  constructor(
    private readonly store: RankStore,
    private readonly round: RoundDefinition,
    shard: number,
  ) {
    this.keys = shardKeys(store.prefix, round, shard);
  }

  async wrongEntries(players: RankedPlayer[]): Promise<WrongEntries> {
    const { rules } = this.round;
    const userIds = players.map(({ userId }) => userId);
    const values = await this.valuesOf(this.keys[1]!, userIds);
    const lookup = userIds.filter((_, at) => values[at] !== playerValue(rules, players[at]!));

    const keys = players.map((player) => sortKey(rules, player));
    const scores = await this.scoresOf(this.keys[0]!, keys);
    const misplaced = new Set(keys.filter((key, at) => scores[at] !== this.seekValueOf(key)));

    const names = players.map((player) => groupNamesOf(rules, player));
    for (const index of groupingsOf(rules).keys()) {
      const [set, directory] = groupingKeys(this.keys, rules, index);
      const members = keys.map((key, at) => ({ key, name: names[at]![index]! }));
      const expected = await this.scoresInGroups(directory!, members);
      const found = await this.scoresOf(set!, keys);
      for (const [at, key] of keys.entries()) if (found[at] !== expected[at]) misplaced.add(key);
    }
    return { lookup, order: [...misplaced].map((key) => key.slice(resultKeyLength(rules))) };
  }

  /** Whether a dense round has each of these scores, held by that many players. */
  holdsTies(ties: (Result & { size: number })[]): Promise<boolean> {
    const keyed = ties.map((tie) => ({ key: tieKey(this.round.rules, tie), size: tie.size }));
    const scores = keyed.map(({ key }) => this.seekValueOf(key));
    return this.matchesTies(this.keys.slice(3), keyed, scores);
  }

  countTies(): Promise<number> {
    return this.count(this.keys[3]!);
  }

  /** Whether each grouping has just the groups of this tally, each of that size. */
  async holdsGroups(tally: GroupTally): Promise<boolean> {
    for (const [index, sizes] of tally.sizes.entries()) {
      const [set, directory, ...tieKeys] = groupingKeys(this.keys, this.round.rules, index);
      const expected = [...sizes.values()];
      const found = await this.scoresOf(directory!, [...sizes.keys()]);

      const isRight =
        found.every((score, at) => (score ?? 0) % SIZE_SPAN === expected[at]) &&
        (await this.count(directory!)) === sizes.size &&
        (await this.count(set!)) === expected.reduce((sum, size) => sum + size, 0);
      if (!isRight) return false;
      if (tieKeys.length === 0) continue;

      const ties = [...tally.ties[index]!.values()];
      const scores = await this.scoresInGroups(directory!, ties);
      if (!(await this.matchesTies(tieKeys, ties, scores))) return false;
      if ((await this.count(tieKeys[0]!)) !== ties.length) return false;
    }
    return true;
  }

  /** The ids in a range of the sorted set. */
  async userIdsAt(offset: number, limit: number): Promise<string[]> {
    const [first, last] = [String(offset), String(offset + limit - 1)];
    const members = await this.store.use((redis) => redis.zrange(this.keys[0]!, first, last));
    return members.map((member) => member.slice(resultKeyLength(this.round.rules)));
  }

  private async matchesTies(
    [set, map]: string[],
    ties: Tie[],
    scores: (number | null)[],
  ): Promise<boolean> {
    const members = ties.map(({ name, key }) => (name ? tieInGroup(name, key) : key));
    const [found, sizes] = [await this.scoresOf(set!, members), await this.valuesOf(map!, members)];
    return ties.every(({ size }, at) => found[at] === scores[at] && sizes[at] === String(size));
  }

  /** The score that each key should have in a grouping's set, or null if it should not be there. */
  private async scoresInGroups(
    directory: string,
    members: { key: string; name?: string | null }[],
  ): Promise<(number | null)[]> {
    const names = [...new Set(members.flatMap(({ name }) => name ?? []))];
    const scores = await this.scoresOf(directory, names);
    const numbers = new Map(names.map((name, at) => [name, Math.floor(scores[at]! / SIZE_SPAN)]));

    return members.map(({ key, name }) =>
      name ? Number(numbers.get(name)! + seekFraction(this.seekValueOf(key))) : null,
    );
  }

  private seekValueOf(key: string): number {
    return seekValue(this.round.rules, this.round.timeScale, key);
  }

  private count(set: string): Promise<number> {
    return this.store.use((redis) => redis.zcard(set));
  }

  private async scoresOf(set: string, members: string[]): Promise<(number | null)[]> {
    const scores = await inChunks(members, (some) => this.store.run(SCORES_OF, [set], some));
    return scores.map((score) => (score === null ? null : Number(score)));
  }

  private valuesOf(map: string, fields: string[]): Promise<(string | null)[]> {
    return inChunks(fields, (some) => this.store.use((redis) => redis.hmget(map, ...some)));
  }
}

async function inChunks(
  items: string[],
  read: (some: string[]) => Promise<unknown>,
): Promise<(string | null)[]> {
  const replies: (string | null)[][] = [];
  for (const some of chunksOf(items, ITEMS_PER_CALL))
    replies.push((await read(some)) as (string | null)[]);
  return replies.flat();
}
