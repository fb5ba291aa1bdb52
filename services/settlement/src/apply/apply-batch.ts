import {
  findIncarnation,
  queueTasks,
  type Batch,
  type Logged,
  type Sql,
} from "@laurel/shared/ledger";
import type { RoundDefinition, ShardRecord } from "@laurel/shared/log";
import { partitionOf, type Change } from "@laurel/shared/ranking";
import { noteLiveChanges } from "../live/note-changes.ts";
import { hasUnansweredCall } from "../leagues/placing-step.ts";
import { isLeagueRecord } from "../shard/league-records.ts";
import { blankCauses } from "../tables/cause-store.ts";
import { lockShards, saveShards } from "../tables/shard-store.ts";
import { eraseMember, teamSteps } from "../teams/apply.ts";
import { applyErasure } from "./erase.ts";
import type { RoundLookup } from "./known-rounds.ts";
import { mergeSteps, type Step } from "./merge-step.ts";
import {
  applyNextRecords,
  noteEffects,
  rowAfter,
  startBatch,
  type ShardBatch,
} from "./shard-batch.ts";

interface Addressed {
  round: RoundDefinition;
  roundKey: string;
  shard: number;
  records: Logged<ShardRecord>[];
}

/** The rows that a batch counted on are gone: MySQL was restored, or the board was deleted. */
export class ShardsMissing extends Error {}

/**
 * Applies a batch to MySQL, inside the caller's transaction. Safe to run twice: records at or below
 * a shard's offset are skipped.
 */
export async function applyBatch(
  sql: Sql,
  batch: Batch<ShardRecord>,
  roundOf: (record: ShardRecord) => RoundLookup,
): Promise<ShardBatch[]> {
  const locked = await lockBatches(sql, addressRecords(batch, roundOf));

  for (
    let busy = locked;
    busy.length > 0;
    busy = busy.filter(({ records }) => records.length > 0)
  ) {
    const steps: Step[] = [];
    for (const shard of busy) steps.push(await takeStep(sql, shard));
    const merged = await mergeSteps(sql, steps);
    await mergeSteps(sql, await teamSteps(sql, merged));
    for (const shard of busy) await noteEffects(sql, shard);
  }
  for (const shard of locked) await parkRefused(sql, batch, shard);

  const moved = locked.filter(({ progress, fromOffset }) => progress.appliedOffset > fromOffset);
  await saveShards(sql, moved.map(rowAfter));
  await queueTasks(sql, "settle", roundKeysOf(moved.filter(({ progress }) => progress.sealed)));
  await noteLiveChanges(sql, moved);
  await queueTasks(sql, "place", roundKeysOf(moved.filter(callsForPlacing)));
  return moved;
}

/** Players wait for a seat, or what the round leaves to the next may have changed. */
function callsForPlacing({ progress }: ShardBatch): boolean {
  return hasUnansweredCall(progress) || (progress.sealed === 1 && progress.league !== null);
}

/** An erasure is made at once. Other changes are merged together with those of the other shards. */
async function takeStep(sql: Sql, batch: ShardBatch): Promise<Step> {
  const changes = await applyNextRecords(sql, batch);
  const [first] = changes;
  if (first?.kind !== "erase") return { batch, changes: changes as Change[] };

  await blankCauses(sql, batch.progress, first.userId);
  if (batch.round.rules.team) return { batch, changes: await eraseMember(sql, batch, first) };
  await applyErasure(sql, batch, first);
  return { batch, changes: [] };
}

export function roundKeysOf(shards: ShardBatch[]): string[] {
  return [...new Set(shards.map(({ round }) => round.key))];
}

function addressRecords(
  batch: Batch<ShardRecord>,
  roundOf: (record: ShardRecord) => RoundLookup,
): Map<string, Addressed> {
  const byShard = new Map<string, Addressed>();

  for (const message of batch.records) {
    const round = roundOf(message.record);
    if (round === "deleted") continue;

    const reason = round === "unknown" ? "its round is not in the log" : faultOf(round, message);
    if (reason || round === "unknown") {
      batch.unusable.push({ message, reason: reason! });
      continue;
    }

    const { shard } = message.record;
    const name = round.key + shard;
    if (!byShard.has(name)) byShard.set(name, { round, roundKey: round.key, shard, records: [] });
    byShard.get(name)!.records.push(message);
  }
  return byShard;
}

/** Why a record that decodes still cannot be applied to its round, if it cannot. */
export function faultOf(
  round: RoundDefinition,
  { record, partition }: Pick<Logged<ShardRecord>, "record" | "partition">,
): string | undefined {
  const { shards, keep, derived, live, league } = round.rules;
  if (record.shard >= shards || partition !== partitionOf(round, record.shard))
    return "it is on the wrong partition";
  if (record.type === "fold" && !derived) return "its round is not derived";
  if (record.type === "live-fold" && !live) return "its round is not live";
  if (isLeagueRecord(record) && !league) return "its round is no league";
  if (record.type !== "scores") return undefined;

  if (derived) return "its round takes no scores";
  if (keep === "sum" && record.scores.some((score) => !score[6])) return "a score has no event id";
}

async function lockBatches(sql: Sql, byShard: Map<string, Addressed>): Promise<ShardBatch[]> {
  const locked = await lockShards(sql, [...byShard.values()]);
  if (locked.length < byShard.size) throw new ShardsMissing();

  const batches: ShardBatch[] = [];
  for (const row of locked) {
    const { round, records } = byShard.get(row.roundKey + row.shard)!;
    batches.push(await startBatch(sql, round, row, records));
  }
  return batches;
}

/** A frozen shard's scores are not in MySQL, so a change to them is parked rather than lost. */
async function parkRefused(
  sql: Sql,
  { unusable }: Batch<ShardRecord>,
  { round, refused }: ShardBatch,
): Promise<void> {
  if (refused.length === 0 || (await findIncarnation(sql, round.incarnation))?.deletedAt) return;

  unusable.push(...refused.map((message) => ({ message, reason: "its round has left MySQL" })));
}
