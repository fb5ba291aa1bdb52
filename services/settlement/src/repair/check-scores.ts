// The log against MySQL's scores, for the rounds that MySQL holds in full.
import { isDeepStrictEqual } from "node:util";
import {
  APPLIED_SCORES,
  findRoundByKey,
  queueTasks,
  readPositions,
  readShards,
  type Ledger,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import {
  LogReach,
  partitionsOf,
  REPLAY,
  roundPages,
  Tally,
  type Check,
  type Finding,
} from "@laurel/shared/repair";
import { groupBy } from "@laurel/shared/runtime";
import { indexAfresh } from "../players/player-index.ts";
import type { ShardState } from "../shard/apply-record.ts";
import { storedExtentOf } from "../shard/extent.ts";
import type { ShardVoid } from "../shard/voids.ts";
import type { Stores } from "../stores.ts";
import type { ShardName } from "../tables/bulk.ts";
import { addCorrection, readCorrectionIds } from "../tables/correction-store.ts";
import { readShardFolds, saveFold } from "../tables/fold-store.ts";
import { createShards, lockShard, saveShards } from "../tables/shard-store.ts";
import { deleteShardVoids, readShardVoids, saveShardVoids } from "../tables/shard-void-store.ts";
import { lacksUnranked } from "../tables/unranked-store.ts";
import { checkCauses } from "./check-causes.ts";
import { PartitionCopy } from "./partition-copy.ts";
import type { Renamings } from "./renamings.ts";
import { ShardAudit } from "./shard-audit.ts";
import type { ShardSnapshot } from "./shard-snapshot.ts";

export interface ShardInLog {
  round: RoundDefinition;
  shard: number;
  partition: number;
}

interface Reading {
  stores: Stores;
  copy: PartitionCopy;
  /** Settlement had passed this offset before any shard was read. */
  passed: number;
  reach: LogReach;
  renamings: Map<string, Renamings>;
  advance(count: number): void;
}

export function shardsOf(round: RoundDefinition): ShardInLog[] {
  return partitionsOf(round).map((partition, shard) => ({ round, shard, partition }));
}

/** Fills `renamings`, by round key, for the check of digests. */
export function checkScores(stores: Stores, renamings: Map<string, Renamings>): Check {
  const { ledger, log } = stores;

  return {
    name: "scores with the log",
    isTrusted: true,
    async *run(scope, advance): AsyncGenerator<Finding> {
      for await (const page of roundPages(ledger, scope, { archived: false })) {
        const shards = page.flatMap(({ round }) => shardsOf(round));
        for (const [partition, group] of groupBy(shards, (shard) => shard.partition)) {
          const rounds = group.map(({ round }) => round);
          const copy = new PartitionCopy(log, partition, rounds, advance);
          const passed = ((await readPositions(ledger, APPLIED_SCORES)).get(partition) ?? 0) - 1;
          try {
            await copy.readTo(passed);
            // Only now, or records could expire unnoticed before the copy had them.
            const reach = await LogReach.read(log, rounds.flatMap(partitionsOf));
            const reading = { stores, copy, passed, reach, renamings, advance };
            for (const shard of group) yield* checkShard(reading, shard);
          } finally {
            copy.remove();
          }
        }
      }
    },
  };
}

/** Checksums show that all is well, as it mostly is. Rows are compared only if they do not. */
async function* checkShard(
  reading: Reading,
  place: ShardInLog,
  mayUseChecksums = true,
): AsyncGenerator<Finding> {
  const { stores, copy, passed, reach, renamings, advance } = reading;
  const { round, shard } = place;
  const about = { store: "MySQL", round } as const;
  const audit = new ShardAudit(stores.ledger, copy, round, shard, advance);

  try {
    const isInLog = reach.holdsAll(round);
    // No record holds a team's total, so that must be read.
    const checksums =
      mayUseChecksums && isInLog && !round.rules.team && (await audit.readChecksums());
    const snapshot = checksums || (await audit.readLedger());
    // It has been archived, or its board deleted, since it was listed.
    if (snapshot.frozen || !(await findRoundByKey(stores.ledger, round.key))) return;

    if (isInLog) await audit.readLog(Math.max(snapshot.appliedOffset, passed));
    else if (shard === 0)
      yield { ...about, state: "skipped", what: "Kafka no longer holds all the scores" };

    if (isInLog && snapshot.appliedOffset > audit.logged.appliedOffset) {
      // MySQL may hold the only copy of some scores, so nothing is mended from this log.
      const what = `the log lacks the last record that shard ${shard} has had`;
      return yield { ...about, store: "Kafka", state: "differs", what, cure: "restore Kafka" };
    }

    if (checksums && !(await audit.gives(checksums))) {
      audit.remove();
      return yield* checkShard(reading, place, false);
    }
    for await (const { userIds, mend } of checksums ? [] : audit.wrongPlayers()) {
      const fault = isInLog ? "scores differ from the log" : "totals differ from their terms";
      const what = `${fault} for ${new Tally(userIds)}`;
      yield { ...about, state: "differs", what, cure: REPLAY, mend };
    }
    if (await lacksUnranked(stores.ledger, { roundKey: round.key, shard })) {
      const what = `an erasure would miss some players of shard ${shard}`;
      const mend = (): Promise<void> => indexAfresh(stores.ledger, round.key);
      yield { ...about, state: "differs", what, cure: REPLAY, mend };
    }
    if (isInLog) yield* checkProgress(reading, place, snapshot, audit);
    if (isInLog) yield* checkCauses(stores.ledger, copy, place, audit.logged.appliedOffset);

    const known = [...(renamings.get(round.key) ?? []), ...audit.renamings];
    if (known.length > 0) renamings.set(round.key, new Map(known));
  } finally {
    audit.remove();
  }
}

/** What the shard remembers beside its players: its offset, seal, corrections, folds, voids and seats. */
async function* checkProgress(
  reading: Reading,
  place: ShardInLog,
  snapshot: ShardSnapshot,
  audit: ShardAudit,
): AsyncGenerator<Finding> {
  const { logged } = audit;
  const { round, shard } = place;
  const { ledger } = reading.stores;
  const name = { roundKey: round.key, shard };
  const corrections = await readCorrectionIds(ledger, name, [...logged.corrections]);
  const folds = await readShardFolds(ledger, name, [...logged.folds.keys()]);

  // These two are read after the snapshot, so they may be ahead of it.
  const lacksFold = [...logged.folds].some(([source, { begun, ended }]) => {
    const stored = folds.get(source);
    return !stored || stored.begun < begun || stored.ended < ended;
  });
  const faults = [
    snapshot.appliedOffset !== logged.appliedOffset && "offset",
    snapshot.sealed !== logged.sealed && "seal",
    corrections.size < logged.corrections.size && "list of corrections",
    !isDeepStrictEqual(snapshot.league, logged.league) && "placing of players",
    lacksFold && "list of folds",
    ...(await voidFaults(ledger, name, logged)),
  ].filter(Boolean);
  if (faults.length === 0) return;

  yield {
    state: "differs",
    store: "MySQL",
    round,
    what: `shard ${shard} differs from the log in its ${faults.join(" and ")}`,
    cure: REPLAY,
    mend: () => mendProgress(reading, place, snapshot, audit),
  };
}

/** These cannot be compared once the shard has moved on, which the next look may find it has not. */
async function voidFaults(ledger: Ledger, name: ShardName, logged: ShardState): Promise<string[]> {
  const voids = await readShardVoids(ledger, name);
  const progress = (await readShards(ledger, name.roundKey))[name.shard];
  if (progress?.appliedOffset !== logged.appliedOffset || progress.frozen) return [];

  const byId = (list: ShardVoid[]): unknown => new Map(list.map((each) => [each.id, each]));
  const hasVoids =
    progress.voidStep === logged.voidStep && isDeepStrictEqual(byId(voids), byId(logged.voids));
  const extent = storedExtentOf(progress);

  return [
    ...(hasVoids ? [] : ["list of voids"]),
    ...(extent === null || isDeepStrictEqual(extent, logged.extent) ? [] : ["extent"]),
  ];
}

async function mendProgress(
  { stores: { ledger }, copy }: Reading,
  { round, shard }: ShardInLog,
  snapshot: ShardSnapshot,
  { logged, counts }: ShardAudit,
): Promise<void> {
  const name = { roundKey: round.key, shard };
  await createShards(ledger, [round]);

  for (const [source, fold] of logged.folds) await saveFold(ledger, name, { ...fold, source });
  for await (const { record, offset } of copy.records(round, shard, -1, logged.appliedOffset)) {
    if (record.type !== "correction") continue;
    await addCorrection(ledger, name, record, offset, counts.get(record.id)!);
  }

  await ledger.transaction(async (sql) => {
    const progress = await lockShard(sql, round.key, shard);
    if (progress?.appliedOffset !== snapshot.appliedOffset) return;

    const { appliedOffset, sealed, league, voidStep, voids, extent } = logged;
    const storedExtent = JSON.stringify(extent);
    await saveShards(sql, [{ ...progress, appliedOffset, sealed, league, voidStep, storedExtent }]);
    await deleteShardVoids(sql, name);
    await saveShardVoids(sql, name, voids);
    if (league) await queueTasks(sql, "place", [round.key]);
    if (sealed) await queueTasks(sql, "settle", [round.key]);
  });
}
