// Lets consumers go on past records that expired before MySQL read them.
import {
  APPLIED_REVISIONS,
  APPLIED_SCORES,
  moveCheckpoint,
  queueTasks,
  RESTORED_DEFINITIONS,
  waitToCatchUp,
  type Sql,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { findBrokenCheckpoints, LogReach, partitionsOf, roundsIn } from "@laurel/shared/repair";
import { readState, type RoundState } from "../round/state.ts";
import type { Stores } from "../stores.ts";
import {
  createShards,
  freezeShards,
  lockRound,
  skipTo,
  unrankShards,
} from "../tables/shard-store.ts";

/** Freezes and yields each round that may lack records, and only then moves the checkpoints. */
export async function* acceptExpired(
  stores: Stores,
  { dryRun }: { dryRun: boolean },
): AsyncGenerator<RoundDefinition> {
  const { ledger, log, signal } = stores;
  const starts = await log.starts("scores");
  const expired = (await findBrokenCheckpoints(stores, [])).filter(
    ({ fault, topic }) => fault === "expired" && topic === "scores",
  );
  const gaps = new Set(
    expired.filter(({ consumer }) => consumer === APPLIED_SCORES.consumer).map((c) => c.partition),
  );

  if (gaps.size > 0) {
    await waitToCatchUp(stores, RESTORED_DEFINITIONS, signal);
    await waitToCatchUp(stores, APPLIED_REVISIONS, signal);
    const reach = await LogReach.read(log);

    for await (const { round } of roundsIn(ledger, {}, { archived: false })) {
      const state = await readState(ledger, round.key);
      if (!state || !mayLackRecords(state, gaps, reach)) continue;

      if (!dryRun) await ledger.transaction((sql) => giveUp(sql, state));
      yield round;
    }
  }

  for (const checkpoint of dryRun ? [] : expired) {
    const { partition, nextOffset: from } = checkpoint;
    const to = starts.get(partition)!;
    await moveCheckpoint(ledger, checkpoint, { partition, from, to, consumed: 0 });
  }
}

/** A shard that has all that the round's last revision included lacks nothing that counts. */
function mayLackRecords(state: RoundState, gaps: Set<number>, reach: LogReach): boolean {
  const { round, shards, revisions } = state;

  return partitionsOf(round).some((partition, shard) => {
    const included = revisions.at(-1)?.offsets[shard] ?? Infinity;
    const hasAll = (shards[shard]?.appliedOffset ?? -1) >= included;
    return gaps.has(partition) && reach.mayHaveExpired(round, partition) && !hasAll;
  });
}

async function giveUp(sql: Sql, { round, revisions }: RoundState): Promise<void> {
  await createShards(sql, [round]);
  await lockRound(sql, round.key);
  await freezeShards(sql, round.key);
  await unrankShards(sql, [round.key]);
  for (const kind of ["refill", "settle"] as const) await queueTasks(sql, kind, [round.key]);

  // What a revision included has counted, and is skipped rather than parked.
  for (const [shard, offset] of revisions.at(-1)?.offsets.entries() ?? []) {
    await skipTo(sql, { roundKey: round.key, shard }, offset);
  }
}
