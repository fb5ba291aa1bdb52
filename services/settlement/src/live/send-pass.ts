// Sends one pass of an unsettled source round to one live season, through the log.
import { readShards, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { STEPS_PER_PASS, type Score } from "@laurel/shared/ranking";
import { waitForRound } from "../apply/wait-for-round.ts";
import { PacedSender } from "../apply/paced-sender.ts";
import { chunkMaker, sendChunks, type Chunk, type ChunkRecords } from "../seasons/send-chunks.ts";
import type { SourceResult } from "../seasons/terms.ts";
import type { Stores } from "../stores.ts";
import { playersWithEvent } from "../tables/event-store.ts";
import { readFoldOf } from "../tables/fold-store.ts";
import { readChanges, readSpans } from "../tables/live-change-store.ts";
import { readLiveProgress } from "../tables/live-fold-store.ts";
import { listedPages, readUserIds } from "../tables/score-store.ts";
import { holdsTerms, NO_PASS, planPass, type LiveProgress, type Plan } from "./progress.ts";

/** A pass takes no further step after this long. Only its end lets the kept changes be deleted. */
const PASS_MS = 2000;

export async function sendPass(
  stores: Stores,
  season: RoundDefinition,
  source: RoundDefinition,
): Promise<void> {
  const { ledger } = stores;
  const planNow = async (): Promise<Plan> =>
    readPlan(ledger, await readLiveProgress(ledger, season, source.key), source);
  let plan = await planNow();

  // Unless the pass goes on from another, MySQL may be replaying a past that the log has left.
  if (!plan.spans || plan.had.some(({ offsets }) => offsets === null)) {
    await waitForRound(stores, source);
    await waitForRound(stores, season);
    if ((await readFoldOf(ledger, season, source.key)).begun > 0) return;
    plan = await planNow();
  }

  const chunks = plan.spans
    ? changedPlayers(stores, season, source, plan)
    : allPlayers(stores, season, source);
  await sendChunks(
    stores,
    season,
    chunks,
    recordsOfPass(source.key, plan.had, () => plan.offsets),
  );
}

async function readPlan(sql: Sql, had: LiveProgress[], source: RoundDefinition): Promise<Plan> {
  return planPass(had, await readShards(sql, source.key), await readSpans(sql, source.key));
}

/**
 * Each step is what has changed since the one before, and moves the plan on. Sending it while the
 * season still applies that one keeps settlement busy, as waiting for a pass to end would not.
 */
async function* changedPlayers(
  { ledger }: Stores,
  season: RoundDefinition,
  source: RoundDefinition,
  plan: Plan,
): AsyncGenerator<Chunk> {
  const chunkOf = await chunkMaker(ledger, season, { takesBans: true, replaces: true });
  const endsAt = performance.now() + PASS_MS;

  for (let step = 0; ; step++) {
    const entries = await readChanges(ledger, source.key, plan.spans!);
    yield { ...(await chunkOf(...resultsIn(entries))), step };
    if (step + 1 === STEPS_PER_PASS || performance.now() > endsAt) return;

    const { offsets, spans } = await readPlan(
      ledger,
      [{ ...NO_PASS, offsets: plan.offsets }],
      source,
    );
    if (!spans?.length) return;
    Object.assign(plan, { offsets, spans });
  }
}

function resultsIn(entries: Map<string, Score | null>): [SourceResult[], unranked: string[]] {
  const results: SourceResult[] = [];
  const unranked: string[] = [];

  for (const [userId, entry] of entries) {
    if (entry) results.push(Object.assign(entry, { userId }));
    else unranked.push(userId);
  }
  // In the order of MySQL's keys, so that each statement writes to fewer pages.
  return [results.sort((a, b) => (a.userId < b.userId ? -1 : 1)), unranked];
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
  const records = recordsOfPass(sourceKey, had, () => null);

  // Beginning first shuts out a pass that is under way, whose terms would be missed.
  await new PacedSender(stores, season).sendToAll((shard) =>
    records.part(shard, { scores: [], withdraw: [] }),
  );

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
  offsetsAtEnd: () => number[] | null,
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
    end: (shard) => ({
      type: "live-end",
      source,
      pass,
      after: had[shard]!.ended,
      offsets: offsetsAtEnd(),
    }),
  };
}
