import type { StuckReason } from "@laurel/shared/contracts";
import {
  APPLIED_REVISIONS,
  APPLIED_SCORES,
  findRoundByKey,
  FOLD_SOURCES,
  hasTask,
  queueTasks,
  RESTORED_DEFINITIONS,
  saveStuckReason,
  waitToCatchUp,
} from "@laurel/shared/ledger";
import { waitForBans } from "../players/bans.ts";
import { indexAgainIfMoved } from "../players/player-index.ts";
import { nextStep, type Awaited, type WholeState } from "../round/next-step.ts";
import { readWholeState } from "../round/state.ts";
import type { NotYet, Stores } from "../stores.ts";
import { awaitsVoid, finishLeftVoids } from "../voids/run-voids.ts";
import { discardAbandoned, publish } from "./publish.ts";
import { makeRevision, remakeRevision, WrongScores } from "./revise.ts";
import { ShardsMoved } from "./write-draft.ts";

const SOON: NotYet = { retryInMs: 200 };
/** For a wait that nearly always ends with a record, which asks for settling again by itself. */
const IN_CASE: NotYet = { retryInMs: 1000 };

/** The other waits always end with a record, or belong to archiving. */
const RETRIES: Partial<Record<Awaited, NotYet>> = {
  definition: { retryInMs: 1000 },
  correction: IN_CASE,
  // Only to notice if the void is done elsewhere, and left open here.
  void: IN_CASE,
  source: IN_CASE,
  // Only to notice if that round gets stuck.
  "round before": { retryInMs: 10_000 },
};

const STUCK_RETRY_MS = 10_000;

interface Outcome {
  retry?: NotYet;
  stuck?: StuckReason;
}

/**
 * Brings a round's published revision up to its shards. It may be killed at any step, and run by two
 * copies at once: the log decides what each revision is, and publishing only moves forwards.
 */
export async function settleRound(stores: Stores, roundKey: string): Promise<NotYet | void> {
  await waitToCatchUp(stores, APPLIED_REVISIONS, stores.signal);
  const state = await readWholeState(stores, roundKey);
  if (!state) return deleteIfGone(stores, roundKey);

  const { retry, stuck } = await takeStep(stores, state).catch((error: unknown): Outcome => {
    if (error instanceof ShardsMoved) return { retry: SOON };
    if (!(error instanceof WrongScores)) throw error;

    stores.logger.error(error.message);
    // Each try writes the whole round, so a large one is tried less often.
    const retryInMs = STUCK_RETRY_MS + state.revisions.at(-1)!.total;
    return { stuck: "scores_differ", retry: { retryInMs } };
  });

  await saveStuckReason(stores.ledger, roundKey, stuck);
  return retry;
}

async function takeStep(stores: Stores, state: WholeState): Promise<Outcome> {
  const { round, revisions } = state;
  const step = nextStep(state);

  switch (step.kind) {
    case "revise":
      await waitForLateRecords(stores, state);
      if (revisions.length === 0 && (await awaitsVoid(stores.ledger, state)))
        return { retry: IN_CASE };

      await makeRevision(stores, state);
      return {};
    case "rebuild":
      await remakeRevision(stores, state);
      return {};
    case "publish": {
      const { draft, offsets } = revisions.at(-1)!;
      await publish(stores.ledger, { round, revisions, draft, readAt: offsets });
      // The round may have changed since that revision.
      return { retry: SOON };
    }
    case "fold":
      await queueTasks(stores.ledger, FOLD_SOURCES, [round.key]);
      return { retry: IN_CASE };
    case "place":
      if (!(await hasTask(stores.ledger, ["place"], round.key))) {
        await queueTasks(stores.ledger, "place", [round.key]);
      }
      return { retry: IN_CASE };
    case "wait":
      if (step.for === "void") await finishLeftVoids(stores, round);
      return { retry: RETRIES[step.for] };
    case "stuck":
      // Only a replay brings lost scores back, and it asks for settling again.
      if (step.reason === "scores_lost") return { stuck: step.reason };
      return { stuck: step.reason, retry: { retryInMs: STUCK_RETRY_MS } };
    case "rest":
      await discardAbandoned(stores.ledger, state);
      await indexAgainIfMoved(stores.ledger, state);
      return {};
    case "archive":
    case "purge":
      await indexAgainIfMoved(stores.ledger, state);
      return {};
  }
}

async function waitForLateRecords(stores: Stores, state: WholeState): Promise<void> {
  // The rest of a correction may be behind a backlog, rather than lost.
  if (state.partialCorrectionAgeMs !== undefined) {
    await waitToCatchUp(stores, APPLIED_SCORES, stores.signal);
  }
  if (state.revisions.length === 0) await waitForBans(stores, state.round);
}

/** A restored MySQL may not know the round yet. If it has caught up, the round is gone. */
async function deleteIfGone(stores: Stores, roundKey: string): Promise<NotYet | void> {
  await waitToCatchUp(stores, RESTORED_DEFINITIONS, stores.signal);
  if (await findRoundByKey(stores.ledger, roundKey)) return SOON;

  await queueTasks(stores.ledger, "delete", [roundKey]);
}
