// Places those who played before their shard could place them, or who came by a fold.
import { readShards } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { PacedSender } from "../apply/paced-sender.ts";
import { readState } from "../round/state.ts";
import type { Stores } from "../stores.ts";
import { readFolds } from "../tables/fold-store.ts";
import { readWaiting } from "../tables/score-store.ts";
import { hasUnansweredCall } from "./placing-step.ts";

/** False if it must be tried again. */
export async function seatWaiting(stores: Stores, roundKey: string): Promise<boolean> {
  const state = await readState(stores.ledger, roundKey);
  if (!state?.shards.some(hasUnansweredCall)) return true;

  const { round, shards } = state;
  const sender = new PacedSender(stores, round);
  const isWhole = await forEachWaiting(stores, round, (userIds) =>
    sender.sendByShard(
      userIds,
      (id) => id,
      (own) => ({ type: "seat", userIds: own }),
    ),
  );
  // The end of the fold calls for this again.
  if (!isWhole) return true;

  // A restore of MySQL meanwhile would have hidden some of them.
  const now = await readShards(stores.ledger, roundKey);
  if (shards.some((was) => (now[was.shard]?.appliedOffset ?? -1) < was.appliedOffset)) return false;

  await sender.sendToAll((shard) => ({
    type: "seat",
    userIds: [],
    answers: shards[shard]!.league?.calls,
  }));
  return true;
}

/**
 * Hands over the waiting players in the order of a hash, a page at a time. It hands over nobody, and
 * gives false, while a fold is under way: the part that has arrived holds the best players.
 */
export async function forEachWaiting(
  { ledger }: Stores,
  round: RoundDefinition,
  handle: (userIds: string[]) => Promise<void>,
): Promise<boolean> {
  const foldsNow = async (): Promise<string | undefined> => {
    const folds = round.rules.derived ? [...(await readFolds(ledger, round))] : [];
    return folds.some(([, { begun, ended }]) => begun > ended) ? undefined : JSON.stringify(folds);
  };

  const folds = await foldsNow();
  if (folds === undefined) return false;

  let isChecked = false;
  for await (const userIds of readWaiting(ledger, round.key)) {
    // The statement reads one moment, which has passed by its first row.
    if (!isChecked && (await foldsNow()) !== folds) return false;
    isChecked = true;
    await handle(userIds);
  }
  return true;
}
