import { RESTORED_DEFINITIONS, selectRoundKeys, waitToCatchUp } from "@laurel/shared/ledger";
import { ANY_SHARD_KEY, roundKeyIn } from "@laurel/shared/rank-store";
import { groupBy } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";

/**
 * Drops the keys of rounds that have expired or were deleted. A store that goes back in time brings
 * them back, with any player who has been erased since, and nothing else would look at them again.
 */
export async function dropStrays(stores: Stores): Promise<void> {
  const { ledger, ranks, signal } = stores;

  for await (const keys of ranks.scan(ANY_SHARD_KEY)) {
    signal.throwIfAborted();
    const byRound = groupBy(keys, roundKeyIn);
    if ((await unwantedAmong(ledger, [...byRound.keys()])).length === 0) continue;

    // A restored MySQL does not know the newest rounds yet.
    await waitToCatchUp(stores, RESTORED_DEFINITIONS, signal);

    for (const roundKey of await unwantedAmong(ledger, [...byRound.keys()])) {
      for (const key of byRound.get(roundKey)!) await ranks.use((redis) => redis.unlink(key));
    }
  }
}

async function unwantedAmong(ledger: Stores["ledger"], roundKeys: string[]): Promise<string[]> {
  const ranked = await selectRoundKeys(ledger, { keys: roundKeys, ranked: true });
  const wanted = new Set(ranked.map(({ roundKey }) => roundKey));

  return roundKeys.filter((roundKey) => !wanted.has(roundKey));
}
