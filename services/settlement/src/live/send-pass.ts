// Sends one pass of an unsettled source round to one live season, through the log.
import { readShards, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { waitForRound } from "../apply/wait-for-round.ts";
import {
  appendToAll,
  chunkMaker,
  sendChunks,
  type Chunk,
  type ChunkRecords,
} from "../seasons/send-chunks.ts";
import type { SourceResult } from "../seasons/terms.ts";
import type { Stores } from "../stores.ts";
import { playersWithEvent } from "../tables/event-store.ts";
import { readFoldOf } from "../tables/fold-store.ts";
import { readChanges, readSpans } from "../tables/live-change-store.ts";
import { readLiveProgress } from "../tables/live-fold-store.ts";
import { listedPages, readUserIds } from "../tables/score-store.ts";
import { holdsTerms, planPass, type ChangeSpan, type LiveProgress, type Plan } from "./progress.ts";

export async function sendPass(
  stores: Stores,
  season: RoundDefinition,
  source: RoundDefinition,
): Promise<void> {
  const { ledger } = stores;
  let plan = await readPlan(ledger, season, source);

  // Unless the pass goes on from another, MySQL may be replaying a past that the log has left.
  if (!plan.spans || plan.had.some(({ offsets }) => offsets === null)) {
    await waitForRound(stores, source);
    await waitForRound(stores, season);
    if ((await readFoldOf(ledger, season, source.key)).begun > 0) return;
    plan = await readPlan(ledger, season, source);
  }

  const { had, offsets, spans } = plan;
  const chunks = spans
    ? changedPlayers(stores, season, source, spans)
    : allPlayers(stores, season, source);
  await sendChunks(stores, season, chunks, recordsOfPass(source.key, had, offsets));
}

async function readPlan(sql: Sql, season: RoundDefinition, source: RoundDefinition): Promise<Plan> {
  const had = await readLiveProgress(sql, season, source.key);
  return planPass(had, await readShards(sql, source.key), await readSpans(sql, source.key));
}

async function* changedPlayers(
  stores: Stores,
  season: RoundDefinition,
  source: RoundDefinition,
  spans: ChangeSpan[],
): AsyncGenerator<Chunk> {
  const results: SourceResult[] = [];
  const unranked: string[] = [];

  for (const [userId, entry] of await readChanges(stores.ledger, source.key, spans)) {
    if (entry) results.push(Object.assign(entry, { userId }));
    else unranked.push(userId);
  }
  // In the order of MySQL's keys, so that each statement writes to fewer pages.
  results.sort((a, b) => (a.userId < b.userId ? -1 : 1));

  const chunkOf = await chunkMaker(stores.ledger, season, { takesBans: true, replaces: true });
  yield chunkOf(results, unranked);
}

/** A player who changes while these are read is in the next pass. */
async function* allPlayers(
  { ledger }: Stores,
  season: RoundDefinition,
  source: RoundDefinition,
): AsyncGenerator<Chunk> {
  const chunkOf = await chunkMaker(ledger, season, { takesBans: true, replaces: true });

  for await (const page of listedPages(ledger, source)) yield chunkOf(page);
  for await (const userIds of readUserIds(ledger, source.key, "unlisted")) {
    yield chunkOf([], userIds);
  }
}

/** Takes out all that a season has had of a source round before it settled. It reads the season. */
export async function withdrawPasses(
  stores: Stores,
  season: RoundDefinition,
  sourceKey: string,
): Promise<void> {
  const had = await readLiveProgress(stores.ledger, season, sourceKey);
  if (!had.some(holdsTerms)) return;
  const records = recordsOfPass(sourceKey, had, null);

  // Beginning first shuts out a pass that is under way, whose terms would be missed.
  await appendToAll(stores, season, (shard) => records.part(shard, { scores: [], withdraw: [] }));

  async function* holders(): AsyncGenerator<Chunk> {
    for await (const page of playersWithEvent(stores.ledger, season.key, sourceKey)) {
      yield { scores: [], withdraw: page.map(({ userId }) => userId) };
    }
  }
  await sendChunks(stores, season, holders(), records);
}

function recordsOfPass(
  source: string,
  had: LiveProgress[],
  offsets: number[] | null,
): ChunkRecords {
  // The clock only keeps two copies from choosing one number.
  const pass = Math.max(Date.now(), ...had.map(({ begun }) => begun + 1));

  return {
    part: (shard, chunk) => ({
      type: "live-fold",
      source,
      pass,
      after: had[shard]!.ended,
      ...chunk,
    }),
    end: (shard) => ({ type: "live-end", source, pass, after: had[shard]!.ended, offsets }),
  };
}
