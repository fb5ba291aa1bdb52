import type { Logged, ShardProgress, Sql } from "@laurel/shared/ledger";
import type { RoundDefinition, ShardRecord } from "@laurel/shared/log";
import type { RankedScore } from "@laurel/shared/ranking";
import { lastChangeOf } from "../live/progress.ts";
import {
  applyRecord,
  remember,
  type PlayerChange,
  type ShardState,
} from "../shard/apply-record.ts";
import { causeOf, noCounts, type CorrectionCounts } from "../shard/effects.ts";
import { storedExtentOf } from "../shard/extent.ts";
import { seatingOf, type Seating } from "../shard/seating.ts";
import { addCause } from "../tables/cause-store.ts";
import { addCorrection, readCorrectionIds } from "../tables/correction-store.ts";
import { readShardFolds, saveFold } from "../tables/fold-store.ts";
import { deleteLiveFold, readShardLiveFolds, saveLiveFold } from "../tables/live-fold-store.ts";
import { readShardVoids, saveShardVoids } from "../tables/shard-void-store.ts";

/** One shard's part of a batch, while it is being applied. */
export interface ShardBatch {
  round: RoundDefinition;
  /** The locked row, and what these records ask about. It is changed in place and saved at the end. */
  progress: ShardProgress & ShardState;
  /** Only a league has it. */
  seating: Seating | undefined;
  /** The last offset applied before this batch. */
  fromOffset: number;
  /** The last change before this batch, as live seasons count it. */
  fromChange: number;
  /** The records still to apply, in order. */
  records: Logged<ShardRecord>[];
  /** The record that was applied last. A new correction's `counts` grow as its players are merged. */
  last?: Logged<ShardRecord> & { counts?: CorrectionCounts };
  /** Those that came too late to count. */
  refused: Logged<ShardRecord>[];
  /** For the ranking store: the new entry of each player whose entry changed. */
  entries: Map<string, RankedScore | null>;
}

export async function startBatch(
  sql: Sql,
  round: RoundDefinition,
  row: ShardProgress,
  records: Logged<ShardRecord>[],
): Promise<ShardBatch> {
  const ids = records.flatMap(({ record }) => (record.type === "correction" ? record.id : []));
  const sources = records.flatMap(({ record }) => ("source" in record ? record.source : []));

  const corrections = await readCorrectionIds(sql, row, ids);
  const folds = await readShardFolds(sql, row, sources);
  const liveFolds = await readShardLiveFolds(sql, row, round.rules.live ? sources : []);
  const voids = row.voidStep > 0 ? await readShardVoids(sql, row) : [];
  const progress = { ...row, corrections, folds, liveFolds, voids, extent: storedExtentOf(row) };

  return {
    round,
    progress,
    seating: round.rules.league && seatingOf(round.rules, row.shard, progress),
    fromOffset: row.appliedOffset,
    fromChange: lastChangeOf(row),
    records,
    refused: [],
    entries: new Map(),
  };
}

/** Applies the next few records to the shard itself, and gives what they ask of its players. */
export async function applyNextRecords(sql: Sql, batch: ShardBatch): Promise<PlayerChange[]> {
  const { progress } = batch;
  const changes: PlayerChange[][] = [];

  for (const logged of takeRecords(batch)) {
    const { voids } = progress;
    const outcome = applyRecord(progress, logged.record, logged.offset);
    if (keepsIndex(batch, logged)) progress.indexedOffset = logged.offset;
    remember(progress, outcome, logged.offset);
    changes.push(outcome.changes);
    batch.last = { ...logged, counts: outcome.correction && noCounts() };

    if (outcome.isRefused) batch.refused.push(logged);
    if (outcome.fold) await saveFold(sql, progress, outcome.fold);
    if (outcome.liveFold) await saveLiveFold(sql, progress, outcome.liveFold);
    if (outcome.fold && progress.liveFolds.delete(outcome.fold.source)) {
      await deleteLiveFold(sql, progress, outcome.fold.source);
    }
    if (outcome.voids) {
      await saveShardVoids(
        sql,
        progress,
        progress.voids.filter((each) => !voids.includes(each)),
      );
    }
  }
  return changes.flat();
}

/** An erasure adds no player to an indexed shard, so the round need not be read again for it. */
function keepsIndex(
  { round, progress }: ShardBatch,
  { record, offset }: Logged<ShardRecord>,
): boolean {
  const { indexedOffset, appliedOffset } = progress;
  const isNext = indexedOffset === appliedOffset && offset > appliedOffset;
  return isNext && record.type === "erase" && !round.rules.team;
}

/** Notes for the list of revisions what the last record did, once its players have been merged. */
export async function noteEffects(sql: Sql, { progress, last }: ShardBatch): Promise<void> {
  const { record, offset, counts } = last!;
  if (record.type === "correction" && counts) {
    await addCorrection(sql, progress, record, offset, counts);
  }

  const cause = progress.sealed && progress.changedOffset === offset && causeOf(record);
  if (cause) await addCause(sql, progress, offset, cause);
}

/** The shard's row as the batch leaves it. */
export function rowAfter({ progress }: ShardBatch): ShardProgress {
  return { ...progress, storedExtent: progress.extent && JSON.stringify(progress.extent) };
}

/**
 * Takes the next records that can be merged in one go: a run of scores, or any one other record.
 * Behind the seal they go one by one, so that `changedOffset` names the very record that changed the
 * standings. If it depended on how records were batched, a replay could invent a revision.
 */
function takeRecords({ records, progress }: ShardBatch): Logged<ShardRecord>[] {
  if (progress.sealed) return records.splice(0, 1);

  const firstOther = records.findIndex(({ record }) => record.type !== "scores");
  return records.splice(0, firstOther === -1 ? records.length : Math.max(firstOther, 1));
}
