import {
  APPLIED_MODERATION,
  APPLIED_PROFILES,
  APPLIED_REVISIONS,
  APPLIED_SCORES,
  SYNCED_SCORES,
  waitToCatchUp,
} from "@laurel/shared/ledger";
import type { Run } from "../run.ts";
import { eventually, sleep } from "../time.ts";

const QUIET_LIMIT_MS = 90_000;
/** Longer than a reader's view of a round is kept. */
const VIEW_AGE_MS = 1000;

const SUBSCRIPTIONS = [
  APPLIED_MODERATION,
  APPLIED_PROFILES,
  APPLIED_SCORES,
  APPLIED_REVISIONS,
  SYNCED_SCORES,
];

// The schedule never rests, so of its rounds only those that had ended by a given time are owed.
const OWED = `SELECT CONCAT(kind, ' ', round_key) AS work FROM round_task WHERE kind NOT IN ('tidy', 'index')
  UNION ALL SELECT CONCAT('a result for ', round_key) FROM game_round g
    LEFT JOIN round_result USING (round_key)
    WHERE revision IS NULL AND IF(planned_end IS NULL, phase = 'closed', g.ends_at < ?)
  UNION ALL SELECT 'a ban' FROM ban WHERE pending
  UNION ALL SELECT 'an erasure' FROM erasure WHERE done_at IS NULL
  UNION ALL SELECT 'a webhook' FROM webhook_delivery WHERE next_attempt_at IS NOT NULL`;

/** Waits until no work is left, and every scheduled round that ended before `endedBefore` is done. */
export async function waitUntilQuiet(run: Run, endedBefore: number): Promise<void> {
  await eventually(QUIET_LIMIT_MS, async () => {
    await run.workload.reviewer.approveAll();
    // Twice, because one piece of work leads to the next.
    await expectNothingOwed(run, endedBefore);
    await sleep(VIEW_AGE_MS);
    await expectNothingOwed(run, endedBefore);
  });
}

async function expectNothingOwed({ cluster }: Run, endedBefore: number): Promise<void> {
  for (const subscription of SUBSCRIPTIONS) {
    await waitToCatchUp(cluster, subscription, AbortSignal.timeout(10_000));
  }

  const owed = await cluster.ledger.rows<{ work: string }>(OWED, [endedBefore]);
  if (owed.length > 0) throw new Error(`still owed: ${owed.map(({ work }) => work).join(", ")}`);
}
