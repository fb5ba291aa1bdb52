// Carries out voids. It only reads and logs records, so any copy can go on from where another
// stopped, and a replay finds the results in the log. Rounds that open later need nothing: a gateway
// that knows such a round knows the void, and drops its scores.
import {
  findIncarnation,
  findRoundByKey,
  hasPendingVoid,
  readShards,
  voidTaskKey,
  type ShardProgress,
  type Sql,
  type StoredRound,
} from "@laurel/shared/ledger";
import {
  definitionMessage,
  shardMessage,
  type RoundDefinition,
  type VoidDefinition,
} from "@laurel/shared/log";
import { shardOf, type VoidFilter } from "@laurel/shared/ranking";
import { LogReach, roundsIn } from "@laurel/shared/repair";
import { upTo } from "@laurel/shared/runtime";
import { waitForRound } from "../apply/wait-for-round.ts";
import { CaughtUp } from "../players/caught-up.ts";
import { isFrozen, type RoundState } from "../round/next-step.ts";
import { mayHoldScoresOf, storedExtentOf } from "../shard/extent.ts";
import type { NotYet, Stores } from "../stores.ts";
import { hasHadVoid, hasOpenVoid, readOpenVoidIds } from "../tables/shard-void-store.ts";
import { readFinishedVoids, readPendingVoids } from "../tables/void-store.ts";
import { VoidTally } from "./tally.ts";
import { Overtaken, ShardVoiding } from "./void-shard.ts";

/** A score may finish an hour after it is accepted, and clocks may be as far apart again. */
const FINISH_AHEAD_MS = 2 * 3_600_000;
/** A gateway that stalled may still log a score for a round that settled this long ago. */
const LATE_SCORE_MS = 600_000;

/** Carries out a board's pending voids, oldest first. After a failure, a void starts again. */
export async function runVoids(stores: Stores, taskKey: string): Promise<NotYet | void> {
  const caughtUp = new CaughtUp(stores);
  // In a replay, the record that says that a void is done may be just ahead.
  await caughtUp.wait();

  const [request] = await readPendingVoids(stores.ledger, taskKey);
  if (!request) return;

  await runVoid(stores, request, caughtUp);
  return { retryInMs: 0 };
}

/** Whether a round that is about to settle for the first time must have a pending void first. */
export async function awaitsVoid(sql: Sql, { round, shards }: RoundState): Promise<boolean> {
  if (!(await hasPendingVoid(sql, [round.incarnation]))) return false;
  const pending = await readPendingVoids(sql, voidTaskKey(round.incarnation));

  for (const { voidId, filter, isDryRun } of pending) {
    if (isDryRun || !mayHoldScores(round, shards, filter)) continue;
    // It may have begun since the round's state was read.
    if (!(await hasHadVoid(sql, round.key, voidId)) || (await hasOpenVoid(sql, round))) return true;
  }
  return false;
}

/**
 * Ends the voids that are done, yet open in this round: a second copy began one here that the first
 * had no need to, and then stopped. The board's task does not come back to a void that is done.
 */
export async function finishLeftVoids(stores: Stores, round: RoundDefinition): Promise<void> {
  const { ledger, log } = stores;
  const readLeft = async (): Promise<VoidDefinition[]> =>
    readFinishedVoids(ledger, await readOpenVoidIds(ledger, round));
  if ((await readLeft()).length === 0) return;

  // In a replay, the records that end it may be just ahead.
  await new CaughtUp(stores).wait();

  for (const request of await readLeft()) {
    const stored = await findRoundByKey(ledger, round.key);
    if (!stored) return;

    // Its outcome is logged, so these counts go unused.
    const tally = new VoidTally();
    try {
      await voidRound(stores, request, stored, await LogReach.read(log), tally);
    } finally {
      tally.remove();
    }
  }
}

function mayHoldScores(
  round: RoundDefinition,
  shards: ShardProgress[],
  filter: VoidFilter,
): boolean {
  if (round.outlivedLog) return true;
  return shards.some((shard) => mayHoldScoresOf(storedExtentOf(shard), filter));
}

async function runVoid(stores: Stores, request: VoidDefinition, caughtUp: CaughtUp): Promise<void> {
  const { ledger, log, logger } = stores;
  const { voidId, requestId, incarnation, boardId, isDryRun } = request;
  const tally = new VoidTally();

  try {
    const reach = await LogReach.read(log);
    for await (const stored of roundsInReach(ledger, request)) {
      await voidRound(stores, request, stored, reach, tally);
      // A round may have been passed over for what a restored MySQL did not know of it yet.
      await caughtUp.confirm();
    }

    const isDeleted = (await findIncarnation(ledger, incarnation))?.deletedAt !== null;
    const outcome = await tally.outcome(isDeleted ? "failed" : "done");
    await caughtUp.confirm();
    await log.append([definitionMessage({ type: "void-outcome", voidId, requestId, outcome })]);

    const { rounds, scores } = outcome;
    if (!isDryRun) logger.info({ board: boardId, rounds, scores }, "voided");
  } finally {
    tally.remove();
  }
}

/** The rounds that took scores late enough to hold the void's, with the unsettled ones first. */
async function* roundsInReach(
  sql: Sql,
  { incarnation, filter }: VoidDefinition,
): AsyncGenerator<StoredRound> {
  const seen = new Set<string>();

  for await (const stored of roundsIn(sql, {}, { incarnation, settled: false })) {
    seen.add(stored.round.key);
    yield stored;
  }

  const settledSince = filter.from - FINISH_AHEAD_MS;
  for await (const stored of roundsIn(sql, {}, { settledOn: incarnation, settledSince })) {
    if (!seen.has(stored.round.key)) yield stored;
  }
}

async function voidRound(
  stores: Stores,
  request: VoidDefinition,
  { round, result }: StoredRound,
  reach: LogReach,
  tally: VoidTally,
): Promise<void> {
  const { ledger } = stores;
  const shards = await readShards(ledger, round.key);
  const isAffected = !result || mayHoldScores(round, shards, request.filter);
  if (!isAffected && result.settledAt < request.at - LATE_SCORE_MS) return;

  // A void that has reached a round must end there, also if the round is being archived by now.
  const hasBegun = !request.isDryRun && (await hasHadVoid(ledger, round.key, request.voidId));
  // A void starts again after a failure, and with many rounds it would otherwise never get through.
  if (hasBegun && !isAffected && !(await hasOpenVoid(ledger, round))) return;

  const isLeaving = isFrozen({ shards }) || (round.archivedAt !== null && !hasBegun);

  if (isLeaving || !reach.holdsAll(round)) {
    if (mayHoldScores(round, shards, request.filter)) tally.skip(round);
    if (hasBegun && !isFrozen({ shards })) await giveUp(stores, request, round);
    return;
  }

  if (!request.isDryRun) await begin(stores, request, round);
  const now = await readShards(ledger, round.key);
  // It was archived just before the void reached it.
  if (isFrozen({ shards: now })) return tally.skip(round);

  // Only a shard that has to be read takes memory, so the others go side by side.
  const mustRead = (shard: number): boolean =>
    mayHoldScores(round, now.slice(shard, shard + 1), request.filter);
  const toRead = upTo(round.rules.shards).filter(mustRead);
  const others = upTo(round.rules.shards).filter((shard) => !mustRead(shard));

  await Promise.all(others.map((shard) => voidShard(stores, request, round, shard, tally)));
  for (const shard of toRead) await voidShard(stores, request, round, shard, tally);
}

/** Every shard has the void before any has results, so no revision holds half of them. */
async function begin(
  stores: Stores,
  { voidId: id, filter }: VoidDefinition,
  round: RoundDefinition,
): Promise<void> {
  const { shards } = round.rules;

  await stores.log.append(
    upTo(shards).map((shard) => {
      const userIds = filter.userIds?.filter((userId) => shardOf(userId, shards) === shard) ?? null;
      return shardMessage(round, shard, { type: "void", id, filter: { ...filter, userIds } });
    }),
  );
  await waitForRound(stores, round);
}

async function voidShard(
  stores: Stores,
  request: VoidDefinition,
  round: RoundDefinition,
  shard: number,
  tally: VoidTally,
): Promise<void> {
  for (;;) {
    try {
      return await new ShardVoiding(stores, request, round, shard).run(tally);
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    }

    tally.forget(round, shard);
    await waitForRound(stores, round);
    if (isFrozen({ shards: await readShards(stores.ledger, round.key) })) return;
  }
}

/** For a round whose first records expired while the void was at work on it. */
async function giveUp(
  stores: Stores,
  request: VoidDefinition,
  round: RoundDefinition,
): Promise<void> {
  await begin(stores, request, round);

  for (const { shard, voidStep } of await readShards(stores.ledger, round.key)) {
    await new ShardVoiding(stores, request, round, shard).end(voidStep);
  }
}
