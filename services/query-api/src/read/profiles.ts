import { cacheProfiles, readCachedProfiles } from "@laurel/shared/rank-store";
import { chunksOf, Coalescer } from "@laurel/shared/runtime";
import type { Memory } from "../memory/memory.ts";
import type { Stores } from "../stores.ts";

const PLAYERS_PER_CALL = 2000;
/** After MySQL fails, reads do not wait on it again for this long. */
const LEDGER_REST_MS = 5000;

/**
 * Gives each player's profile as JSON, from memory, the ranking store's cache or else MySQL. A rank
 * is worth more than a nickname, so a profile that no store can give is null rather than an error.
 */
export class Profiles {
  private readonly coalescer = new Coalescer((lists: string[][]) => this.readLists(lists));
  private ledgerFailedAt = -Infinity;

  constructor(
    private readonly stores: Stores,
    private readonly memory: Memory,
  ) {}

  async of(entries: { userId: string }[]): Promise<string[]> {
    if (entries.length === 0) return [];

    const copy = await this.memory.profiles();
    if (copy) return entries.map(({ userId }) => copy.jsonOf(userId));
    return this.coalescer.ask(entries.map(({ userId }) => userId));
  }

  private async readLists(lists: string[][]): Promise<string[][]> {
    const profiles: string[] = [];
    for (const userIds of chunksOf(lists.flat(), PLAYERS_PER_CALL))
      profiles.push(...(await this.read(userIds)));

    let end = 0;
    return lists.map(({ length }) => profiles.slice(end, (end += length)));
  }

  private async read(userIds: string[]): Promise<string[]> {
    const cached = await readCachedProfiles(this.stores.ranks, userIds).catch(() =>
      userIds.map(() => null),
    );
    const missing = userIds.filter((_, index) => cached[index] === null);
    const stored = missing.length > 0 ? await this.readStored([...new Set(missing)]) : undefined;

    return userIds.map((userId, index) => cached[index] ?? stored?.get(userId) ?? "null");
  }

  private async readStored(userIds: string[]): Promise<Map<string, string> | undefined> {
    const { ledger, ranks } = this.stores;
    if (performance.now() - this.ledgerFailedAt < LEDGER_REST_MS) return undefined;

    const askedAt = performance.now();
    try {
      const rows = await ledger.rows<{ userId: string; profile: string }>(
        "SELECT user_id AS userId, profile FROM profile WHERE user_id IN (?)",
        [userIds],
      );
      if (rows.length > 0) cacheProfiles(ranks, rows, "fill").catch(() => {});
      return new Map(rows.map(({ userId, profile }) => [userId, profile]));
    } catch {
      // A quick refusal costs nothing to meet again.
      if (performance.now() - askedAt > 1000) this.ledgerFailedAt = performance.now();
      return undefined;
    }
  }
}
