import {
  APPLIED_REVISIONS,
  APPLIED_SCORES,
  hasTask,
  KEPT_STANDINGS,
  queueTasks,
  waitToCatchUp,
} from "@laurel/shared/ledger";
import { roundAfter } from "../leagues/neighbours.ts";
import { isCarriedOn } from "../leagues/placing-step.ts";
import { indexPlayers } from "../players/player-index.ts";
import { nextStep, type RoundState } from "../round/next-step.ts";
import { readStateOf, readWholeState } from "../round/state.ts";
import type { NotYet, Stores } from "../stores.ts";
import { deleteRows } from "../tables/delete-rows.ts";
import { tablesWhere } from "../tables/list.ts";
import { markResultArchived } from "../tables/result-store.ts";
import { freezeShards, lockRound } from "../tables/shard-store.ts";
import { deleteStandings } from "../tables/standing-store.ts";

const SOON: NotYet = { retryInMs: 1000 };
const MUCH_LATER: NotYet = { retryInMs: 600_000 };

/** Readers go on for this long with what they last knew of a round. */
export const READERS_MOVE_MS = 3000;

/**
 * Takes a round that is marked archived out of MySQL, in two runs. The first sends readers to
 * ClickHouse, once that holds the last revision. The second deletes. Either may be killed.
 */
export async function archiveRound(stores: Stores, roundKey: string): Promise<NotYet | void> {
  const state = await readWholeState(stores, roundKey);
  if (!state) return;

  const step = nextStep(state);
  if (step.kind === "rest") return;
  if (step.kind === "purge") return purge(stores, state);
  if (step.kind === "archive") return sendReadersToWarehouse(stores, state);
  // An approval queues this task again.
  if (step.kind === "wait") return ["analytics", "approval"].includes(step.for) ? MUCH_LATER : SOON;

  // Settling takes the other steps, and reports a round that is stuck.
  if (!(await hasTask(stores.ledger, ["settle"], roundKey))) {
    await queueTasks(stores.ledger, "settle", [roundKey]);
  }
  return step.kind === "stuck" && step.reason === "scores_lost" ? MUCH_LATER : SOON;
}

async function sendReadersToWarehouse(stores: Stores, state: RoundState): Promise<NotYet> {
  const { ledger, warehouse, signal } = stores;
  const { round, result } = state;

  // A correction accepted just before the mark must be settled, folded and synced first.
  await waitToCatchUp(stores, APPLIED_SCORES, signal);
  await waitToCatchUp(stores, APPLIED_REVISIONS, signal);

  // ClickHouse is asked too, in case it was emptied after the sync read it back.
  const held = await warehouse!.heldRevision(round);
  if (held?.revision !== result!.revision || held.digest !== result!.digest) {
    await queueTasks(ledger, "sync", [round.key]);
    return SOON;
  }

  return ledger.transaction(async (sql) => {
    await lockRound(sql, round.key);
    const now = await readWholeState({ ledger: sql, warehouse }, round.key);
    if (now?.result?.revision !== held.revision || nextStep(now).kind !== "archive") return SOON;

    await freezeShards(sql, round.key);
    await markResultArchived(sql, round.key);
    return { retryInMs: READERS_MOVE_MS };
  });
}

async function purge(stores: Stores, state: RoundState): Promise<void> {
  const { round, result } = state;
  const draft = { roundKey: round.key, endsAt: round.endsAt!, draft: result!.storedDraft };

  await deleteStandings(stores.ledger, draft, KEPT_STANDINGS, stores.signal);

  // A league's players stay until the next round has their divisions, which then asks for this again.
  const after = await readStateOf(stores.ledger, await roundAfter(stores.ledger, round));
  if (round.rules.league && !isCarriedOn(state, after)) {
    // That round may have looked at this one halfway through its archiving, and given up.
    return queueTasks(stores.ledger, "place", after ? [after.round.key] : []);
  }

  await deleteRows(stores, tablesWhere("archived", "emptied"), { roundKey: round.key });
  await indexPlayers(stores, round.key);
  stores.logger.info({ board: round.boardId, round: round.roundId }, "archived");
}
