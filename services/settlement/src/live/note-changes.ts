import { liveSourcesAmong, queueTasks, type Sql } from "@laurel/shared/ledger";
import type { ShardBatch } from "../apply/shard-batch.ts";
import { writeChanges } from "../tables/live-change-store.ts";
import { lastChangeOf } from "./progress.ts";

/** Lets changes gather, since a pass has a fixed cost. */
const GATHER_MS = 300;

/** Keeps what a batch has changed in rounds that live seasons follow, in the batch's transaction. */
export async function noteLiveChanges(sql: Sql, shards: ShardBatch[]): Promise<void> {
  const changed = shards.filter(
    ({ round, progress, fromChange }) =>
      !round.rules.derived && !progress.frozen && lastChangeOf(progress) > fromChange,
  );
  const sources = await liveSourcesAmong(
    sql,
    changed.map(({ round }) => round.incarnation),
  );
  const followed = changed.filter(({ round }) => sources.has(round.incarnation));

  await writeChanges(sql, followed);
  await queueTasks(sql, "live", [...new Set(followed.map(({ round }) => round.key))], GATHER_MS);
}
