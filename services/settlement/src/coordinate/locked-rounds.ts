import type { Ledger, ShardProgress, Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { chunksOf, groupBy, joined } from "@laurel/shared/runtime";
import { lockRound } from "../tables/shard-store.ts";

export type Locked<Item> = Item & { shards: ShardProgress[] };

/**
 * Gives a function that does some work under its round's lock. Rounds that ask at the same time share
 * a transaction, and `workOnAll` gives an answer for each.
 */
export function underRoundLock<Item extends { round: RoundDefinition }, Answer>(
  workOnAll: (sql: Sql, items: Locked<Item>[]) => Promise<Answer[]>,
): (ledger: Ledger, item: Item) => Promise<Answer> {
  async function lockAndWork(sql: Sql, items: Item[]): Promise<Answer[]> {
    const locked = await lockRound(sql, ...items.map(({ round }) => round.key));
    const byRound = groupBy(locked, ({ roundKey }) => roundKey);
    return workOnAll(
      sql,
      items.map((item) => ({ ...item, shards: byRound.get(item.round.key) ?? [] })),
    );
  }

  return joined(async (ledger, items: Item[]) => {
    const answers: Answer[] = [];
    // Vitess would take one statement's locks on all its shards at once, in no order.
    for (const chunk of chunksOf(items, ledger.isVitess ? 1 : items.length)) {
      answers.push(...(await ledger.transaction((sql) => lockAndWork(sql, chunk))));
    }
    return answers;
  });
}
