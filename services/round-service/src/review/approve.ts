// Approving a held revision, which a request and the clock do in the same way.
import { Problem } from "@laurel/shared/contracts";
import {
  APPLIED_MODERATION,
  APPLIED_REVISIONS,
  APPLIED_SCORES,
  approvalOf,
  bannedThrough,
  findIncarnation,
  findRoundByKey,
  findTask,
  finishTask,
  hasBanToRevise,
  hasPendingVoid,
  hasReached,
  isHeld,
  readRevisions,
  readShards,
  selectRoundKeys,
  type Ledger,
  type RoundResult,
  type Sql,
  type StoredRound,
} from "@laurel/shared/ledger";
import type { Log, RoundDefinition } from "@laurel/shared/log";
import { pollUntil } from "@laurel/shared/runtime";
import type { Write } from "../definitions/writer.ts";
import { lockRounds, saveRounds } from "../rounds/round-store.ts";

const CATCH_UP_MS = 5000;

/** Call it before approving, so that no approval passes a correction, void or ban that has had its 202. */
export async function waitForSettlement(ledger: Ledger, log: Log): Promise<void> {
  for (const subscription of [APPLIED_MODERATION, APPLIED_SCORES, APPLIED_REVISIONS]) {
    const goal = await log.ends(subscription.topic);
    const hasRead = (): Promise<boolean> => hasReached(ledger, subscription, goal);
    if (await pollUntil(hasRead, { withinMs: CATCH_UP_MS })) continue;

    const detail = "Settlement is behind, and may hold a correction of this round. Try again.";
    throw new Problem("unavailable", detail);
  }
}

/** Fails with a 409 unless `revision` is the round's latest. Changes nothing if it is not held. */
export async function approve(
  { sql, now }: Write,
  roundKey: string,
  revision: number,
): Promise<StoredRound> {
  await lockRounds(sql, [roundKey]);
  // Read before the result, so that a revision which comes in between keeps its task.
  const task = await findTask(sql, "review", roundKey);
  const stored = await findRoundByKey(sql, roundKey);

  if (!stored?.result) {
    throw new Problem("conflict", "The round has not settled, so it has no revision to approve.");
  }
  const { round, result } = stored;
  if (revision !== result.revision) {
    const cause = `The round's latest revision is ${result.revision}, not ${revision}.`;
    throw new Problem("conflict", `${cause} Review that one, and approve it.`);
  }
  if (!isHeld(stored)) return stored;

  // In this order, since a void or a ban is pending until the shards have had what it changes.
  if (await awaitsModeration(sql, round)) {
    const cause = "A void or a ban is being carried out, and may revise this round.";
    throw new Problem("conflict", `${cause} Try again when it is done.`);
  }
  if (await awaitsSource(sql, round)) {
    const cause = "A round that this season counts is being revised, which may revise the season.";
    throw new Problem("conflict", `${cause} Try again when it is done.`);
  }
  if (await isBeingRevised(sql, result)) {
    const cause = `The round has changed since revision ${revision}, and the next is being made.`;
    throw new Problem("conflict", `${cause} Review that one, and approve it.`);
  }

  const approved = { ...round, approvals: [...(round.approvals ?? []), approvalOf(result, now)] };
  await saveRounds(sql, [{ before: round, after: approved }]);
  if (task) await finishTask(sql, task);
  return { round: approved, result };
}

/** Those of a season's source count too. */
async function awaitsModeration(sql: Sql, round: RoundDefinition): Promise<boolean> {
  const incarnations = bannedThrough((await findIncarnation(sql, round.incarnation))!);
  return (
    (await hasPendingVoid(sql, incarnations)) || hasBanToRevise(sql, incarnations, round.endsAt!)
  );
}

/** A source's change is a `settle` task, then a `fold` task, and then in the season's shards. */
async function awaitsSource(sql: Sql, season: RoundDefinition): Promise<boolean> {
  const source = season.rules.derived && (await findIncarnation(sql, season.incarnation))!.source;
  if (!source) return false;

  const { incarnation } = source;
  const counted = { incarnation, endsAfter: season.startsAt, endsBy: season.endsAt!, limit: 1 };
  for (const withTask of ["settle", "fold"] as const) {
    if ((await selectRoundKeys(sql, { ...counted, withTask })).length > 0) return true;
  }
  return false;
}

/** A frozen round never gets another revision, whatever its shards have had. */
async function isBeingRevised(sql: Sql, result: RoundResult): Promise<boolean> {
  const { roundKey, revision, offsets } = result;
  const shards = await readShards(sql, roundKey);
  if (shards.some(({ frozen }) => frozen)) return false;
  if (shards.some(({ shard, changedOffset }) => changedOffset > offsets[shard]!)) return true;

  return (await readRevisions(sql, roundKey)).some((logged) => logged.revision > revision);
}
