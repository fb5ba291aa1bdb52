import { APPLIED_SCORES, queueTasks, waitToReach, type Sql } from "@laurel/shared/ledger";
import { shardMessage, type RoundDefinition } from "@laurel/shared/log";
import { hasMoved, type RoundState } from "../round/state.ts";
import { showDrafts, withDraft } from "../settle/publish.ts";
import { draftOfLatest, noteHolders, noteLostRewards } from "../settle/rewards.ts";
import { ShardsMoved, writeDraft } from "../settle/write-draft.ts";
import type { Stores } from "../stores.ts";
import { finishDraft, type DraftName } from "../tables/draft-store.ts";
import { lockRound, lockShard, saveShards } from "../tables/shard-store.ts";

/** As `withDraft`, but a round that moves meanwhile is left for the next look. */
export function withSpareDraft(
  { ledger }: Stores,
  round: RoundDefinition,
  work: (name: DraftName) => Promise<void>,
): Promise<void> {
  return withDraft(ledger, round, work).catch((error: unknown) => {
    if (!(error instanceof ShardsMoved)) throw error;
  });
}

/** Locks the round and moves readers to the draft, if the round is still as it was read. */
export async function showIfUnmoved(sql: Sql, state: RoundState, draft: number): Promise<boolean> {
  await lockRound(sql, state.round.key);
  return !(await hasMoved(sql, state)) && (await showDrafts(sql, [{ ...state, draft }])).length > 0;
}

/** Writes the published revision's standings and history again, and moves readers to them. */
export function rewriteStandings(stores: Stores, state: RoundState): Promise<void> {
  const { ledger } = stores;
  const { round, shards, revisions } = state;

  return withSpareDraft(stores, round, async (name) => {
    const { draft } = name;
    await writeDraft(stores, round, shards, draft);
    const judged = draftOfLatest(round, draft, revisions);
    await noteHolders(ledger, judged);
    await noteLostRewards(ledger, judged);
    await finishDraft(ledger, name);
    await ledger.transaction((sql) => showIfUnmoved(sql, state, draft));
  });
}

/** Has settlement publish a new revision. The extra seal gives it an offset past the last one's. */
export async function forceRevision(stores: Stores, round: RoundDefinition): Promise<void> {
  const { ledger, log, signal } = stores;
  const seal = shardMessage(round, 0, { type: "seal" });
  const [offset] = await log.append([seal]);
  await waitToReach(ledger, APPLIED_SCORES, new Map([[seal.partition, offset! + 1]]), signal);

  await ledger.transaction(async (sql) => {
    const progress = await lockShard(sql, round.key, 0);
    if (!progress || progress.frozen) return;

    await saveShards(sql, [{ ...progress, changedOffset: progress.appliedOffset }]);
    await queueTasks(sql, "settle", [round.key]);
  });
}
