import { queueTasks, type Ledger, type Sql } from "@laurel/shared/ledger";
import type { Revision, RoundDefinition } from "@laurel/shared/log";
import { hasErasedSince, isFrozen } from "../round/next-step.ts";
import {
  beginDraft,
  discardDraft,
  discardOtherDrafts,
  lockWrittenDraft,
  type DraftName,
} from "../tables/draft-store.ts";
import { readShown, saveResult } from "../tables/result-store.ts";
import { lockRound } from "../tables/shard-store.ts";

export interface Publication {
  round: RoundDefinition;
  /** All of the round's revisions. The last is the one to publish. */
  revisions: Revision[];
  draft: number;
}

/**
 * The one way to move readers to a draft, in a transaction that holds the round's lock. False if
 * the draft is not whole in this database.
 */
export async function showDraft(sql: Sql, publication: Publication): Promise<boolean> {
  const { round, revisions, draft } = publication;
  if (!(await lockWrittenDraft(sql, round.key, draft))) return false;

  await saveResult(sql, round, revisions, draft);
  await discardOtherDrafts(sql, round.key, draft);
  for (const kind of ["announce", "fold", "sync"] as const)
    await queueTasks(sql, kind, [round.key]);
  // It also ends the review of an earlier revision, if this one has none.
  if (revisions.some(({ hold }) => hold)) await queueTasks(sql, "review", [round.key]);
  if (round.rules.league) await queueTasks(sql, "place", [round.key]);
  return true;
}

/**
 * Shows a revision that readers have not seen, from a draft that was read at the offsets `readAt`.
 * False if the draft cannot be used: it is not whole, or a player was erased since it was read.
 */
export function publish(
  ledger: Ledger,
  publication: Publication,
  readAt: number[],
): Promise<boolean> {
  const { round, revisions } = publication;

  return ledger.transaction(async (sql) => {
    const shards = await lockRound(sql, round.key);
    const shown = await readShown(sql, round.key);
    if (shown && shown.revision >= revisions.at(-1)!.revision) return true;

    if (isFrozen({ shards }) || hasErasedSince(shards, readAt)) return false;
    return showDraft(sql, publication);
  });
}

/** Gives `work` a draft that no reader sees, and discards it unless `work` publishes it. */
export async function withDraft(
  ledger: Ledger,
  round: RoundDefinition,
  work: (name: DraftName) => Promise<void>,
): Promise<void> {
  const name = await beginDraft(ledger, round);
  try {
    await work(name);
  } finally {
    // If this fails too, the next draft to be published discards this one.
    await discardUnlessShown(ledger, name).catch(() => {});
  }
}

/** An attempt whose answer was lost may have published it. */
function discardUnlessShown(ledger: Ledger, name: DraftName): Promise<void> {
  return ledger.transaction(async (sql) => {
    await lockRound(sql, name.roundKey);
    if ((await readShown(sql, name.roundKey))?.draft !== name.draft) await discardDraft(sql, name);
  });
}
