import { isDeepStrictEqual } from "node:util";
import { holdersOf, type Sql } from "@laurel/shared/ledger";
import { tierGroupings, type StandingTable } from "@laurel/shared/ranking";
import { Tally } from "@laurel/shared/repair";
import type { RoundState } from "../round/state.ts";
import { draftOfLatest, findHolders, findLostRewards } from "../settle/rewards.ts";
import { readLostRewards } from "../tables/reward-store.ts";

const PAGE_PLAYERS = 5000;

/** Whether the list of holders, in a round that keeps one, names others than the standings do. */
export async function listsWrongHolders(
  sql: Sql,
  { round, revisions, result }: RoundState,
  standings: StandingTable,
): Promise<boolean> {
  const judged = draftOfLatest(round, result!.storedDraft, revisions);
  if (tierGroupings(round.rules, judged.rewards).length === 0) return false;

  const list = holdersOf(sql, judged, standings);
  let count = 0;
  for await (const positions of findHolders(judged, standings)) {
    const listed = (await list.range(count, positions.length)).map(({ position }) => position);
    if (!isDeepStrictEqual(listed, positions)) return true;
    count += positions.length;
  }
  return count !== judged.rewarded;
}

/** The players who are listed as having lost a tier and have not, or who have and are not listed. */
export async function wrongLostRewards(
  sql: Sql,
  { round, revisions, result }: RoundState,
): Promise<Tally> {
  const draft = result!.storedDraft;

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

  for await (const lost of findLostRewards(sql, draftOfLatest(round, draft, revisions))) {
    lost.forEach(toggle);
    await readStored(lost.length);
  }
  while ((await readStored(PAGE_PLAYERS)) > 0);

  return new Tally(unmatched);
}
