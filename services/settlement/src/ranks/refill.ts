import {
  findRoundByKey,
  markerOffset,
  readListed,
  readShards,
  SYNCED_SCORES,
  waitToCatchUp,
  type RoundResult,
  type ShardProgress,
  type Sql,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import {
  cohortOfStanding,
  pagesOf,
  shardOf,
  type Entry,
  type Grouped,
} from "@laurel/shared/ranking";
import { ShardReader, type ShardMarker } from "@laurel/shared/rank-store";
import { chunksOf, groupBy, pollUntil, upTo } from "@laurel/shared/runtime";
import { refills } from "../metrics.ts";
import { standingsOf, type NotYet, type Stores } from "../stores.ts";
import { lockShard } from "../tables/shard-store.ts";
import { RankWriter, type EntryChanges, type Refill } from "./rank-writer.ts";

const CHUNK_PLAYERS = 4000;
/** The ranking store takes one chunk while the next is read and encoded. */
const SHARDS_AT_ONCE = 2;
/** A batch reaches the ranking store just after MySQL, so a shard gets this long to catch up. */
const CATCH_UP_MS = 2000;

/** Makes the ranking store hold a round exactly, or not at all once the round has left it. */
export async function refillRound(stores: Stores, roundKey: string): Promise<NotYet | void> {
  const stored = await findRoundByKey(stores.ledger, roundKey);
  if (!stored) return;

  const { round, result } = stored;
  const shards = await readShards(stores.ledger, roundKey);
  if (shards.some((shard) => !shard.ranked)) return dropRound(stores, round);

  const damaged = await damagedShards(stores, round, shards);
  if (damaged.length > 0) await refillShards(stores, round, result, damaged);
}

export async function refillShards(
  stores: Stores,
  round: RoundDefinition,
  result: RoundResult | null,
  shards: ShardProgress[],
): Promise<void> {
  const numbers = shards.map(({ shard }) => shard);
  stores.logger.info(
    { board: round.boardId, round: round.roundId, shards: numbers },
    "refilling the ranking store",
  );

  if (result?.archived) await refillFromWarehouse(stores, round, result, shards);
  else
    for (const some of chunksOf(numbers, SHARDS_AT_ONCE))
      await Promise.all(some.map((shard) => refillFromLedger(stores, round, shard)));
  refills.inc(shards.length);
}

async function dropRound({ ranks }: Stores, round: RoundDefinition): Promise<void> {
  await Promise.all(
    upTo(round.rules.shards).map((shard) => new RankWriter(ranks, round, shard).drop()),
  );
}

export function isCurrent(marker: ShardMarker, shard: ShardProgress): boolean {
  return marker.state === "whole" && marker.offset >= markerOffset(shard);
}

export async function damagedShards(
  stores: Stores,
  round: RoundDefinition,
  shards: ShardProgress[],
): Promise<ShardProgress[]> {
  const reader = new ShardReader(stores.ranks, round);
  let damaged: ShardProgress[] = [];

  const isCertain = async (): Promise<boolean> => {
    const markers = await reader.markers();
    damaged = shards.filter((shard) => !isCurrent(markers[shard.shard]!, shard));
    return !damaged.some(
      ({ shard, idleMs }) => markers[shard]!.state === "whole" && idleMs < CATCH_UP_MS,
    );
  };

  await pollUntil(isCertain, { withinMs: CATCH_UP_MS, signal: stores.signal });
  return damaged;
}

/** Each chunk is copied under the shard's lock, and live batches get their turn in between. */
async function refillFromLedger(
  stores: Stores,
  round: RoundDefinition,
  shard: number,
): Promise<void> {
  const underLock = <T>(work: (sql: Sql, offset: number) => Promise<T>): Promise<T> =>
    stores.ledger.transaction(async (sql) => {
      const progress = await lockShard(sql, round.key, shard);
      if (!progress || progress.frozen || !progress.ranked)
        throw new Error("the round left during its refill");
      return work(sql, markerOffset(progress));
    });

  const writer = new RankWriter(stores.ranks.bulk, round, shard);
  let refill: Refill | undefined;
  let after: string | undefined = "";
  while (after !== undefined) {
    stores.signal.throwIfAborted();
    after = await underLock(async (sql, offset): Promise<string | undefined> => {
      refill ??= await writer.beginRefill(offset);
      const { entries, next } = await readListed(sql, round.key, shard, after!, CHUNK_PLAYERS);
      if (entries.length > 0) await refill.add(offset, changesOf(entries));
      if (next === undefined) await refill.finish(offset);
      return next;
    });
  }
}

async function refillFromWarehouse(
  stores: Stores,
  round: RoundDefinition,
  result: RoundResult,
  shards: ShardProgress[],
): Promise<void> {
  // ClickHouse must have seen every erasure that the shards' offsets include.
  await waitToCatchUp(stores, SYNCED_SCORES, stores.signal);
  const standings = standingsOf(stores, round, result);
  const started = await Promise.all(
    shards.map(async (progress) => {
      const [shard, offset] = [progress.shard, markerOffset(progress)];
      const refill = await new RankWriter(stores.ranks.bulk, round, shard).beginRefill(offset);
      return { shard, offset, refill };
    }),
  );

  for await (const page of pagesOf(standings, result.total)) {
    stores.signal.throwIfAborted();
    const seated = page.map((each) => ({ ...each, cohort: cohortOfStanding(round.rules, each) }));
    const byShard = groupBy(seated, ({ userId }) => shardOf(userId, round.rules.shards));
    for (const { shard, offset, refill } of started) {
      const entries = byShard.get(shard);
      if (entries) await refill.add(offset, changesOf(entries));
    }
  }
  for (const { offset, refill } of started) await refill.finish(offset);
}

function changesOf(entries: (Entry & Grouped)[]): EntryChanges {
  return entries.map((entry) => [entry.userId, entry]);
}
