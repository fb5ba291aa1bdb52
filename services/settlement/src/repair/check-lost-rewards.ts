import type { Sql } from "@laurel/shared/ledger";
import { Tally } from "@laurel/shared/repair";
import type { RoundState } from "../round/state.ts";
import { findLostRewards } from "../settle/rewards.ts";
import { readLostRewards } from "../tables/reward-store.ts";

const PAGE_PLAYERS = 5000;

/** The players who are listed as having lost a tier and have not, or who have and are not listed. */
export async function wrongLostRewards(
  sql: Sql,
  { round, revisions, result }: RoundState,
): Promise<Tally> {
  const { storedDraft: draft, rewarded } = result!;
  const earlier = revisions.slice(0, -1);

  // Both lists come in the order of ids, so what one side alone has seen stays small.
  const unmatched = new Set<string>();
  const toggle = (userId: string): unknown => unmatched.delete(userId) || unmatched.add(userId);

  let after = "";
  const readStored = async (limit: number): Promise<number> => {
    const stored = await readLostRewards(sql, { roundKey: round.key, draft }, after, limit);
    stored.forEach(toggle);
    after = stored.at(-1) ?? after;
    return stored.length;
  };

  for await (const lost of findLostRewards(sql, { round, draft, rewarded, earlier })) {
    lost.forEach(toggle);
    await readStored(lost.length);
  }
  while ((await readStored(PAGE_PLAYERS)) > 0);

  return new Tally(unmatched);
}
