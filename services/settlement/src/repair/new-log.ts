// Settlement's part in `migrate --new-log`. Each step may be repeated while the consumers are held.
import {
  deleteDeadLetters,
  queueTasks,
  readRevisions,
  type Ledger,
  type Sql,
} from "@laurel/shared/ledger";
import {
  definitionMessage,
  profileMessage,
  revisionMessage,
  type RevisionRecord,
  type RoundDefinition,
} from "@laurel/shared/log";
import { carryOver, roundsIn, type LostPartitions } from "@laurel/shared/repair";
import { groupBy } from "@laurel/shared/runtime";
import { RankWriter } from "../ranks/rank-writer.ts";
import type { Stores } from "../stores.ts";
import { allAssignments } from "../tables/assignment-store.ts";
import { allBans, lowerStamps, markEveryBanUnsent, stampedPlayers } from "../tables/ban-store.ts";
import { lowerCauseOffsets } from "../tables/cause-store.ts";
import { lowerCorrectionOffsets } from "../tables/correction-store.ts";
import { allErasures } from "../tables/erasure-store.ts";
import { allProfiles } from "../tables/profile-store.ts";
import { updateShownRevision } from "../tables/result-store.ts";
import { allRevisions, replaceRevision } from "../tables/revision-store.ts";
import { allHolders } from "../tables/reward-store.ts";
import { lowerBanStampsOf } from "../tables/score-store.ts";
import { lockRound, lowerShardOffsets } from "../tables/shard-store.ts";
import { closeVoids } from "../tables/shard-void-store.ts";
import { allVoids } from "../tables/void-store.ts";
import { shardsOf } from "./check-scores.ts";

/** Applying a record twice does less harm than skipping one, so dates are moved back by this. */
const CLOCK_MARGIN_MS = 5000;
const PAGE_ROWS = 1000;

const PARTITION =
  "(CRC32(s.round_key) + s.shard) % CAST(g.definition -> '$.partitions' AS UNSIGNED)";

/** For each partition of the scores topic, about when a record of it was last applied. */
export async function lastAppliedDates(sql: Sql): Promise<Map<number, number>> {
  // MIN goes outermost: Vitess can merge its shards' minimums, but cannot then subtract times.
  const rows = await sql.rows<{ partition: number; idleMs: number }>(
    `SELECT ${PARTITION} AS \`partition\`,
       MIN(TIMESTAMPDIFF(MICROSECOND, applied_at, NOW(3)) DIV 1000) AS idleMs
     FROM round_shard s JOIN game_round g ON g.round_key = s.round_key
     WHERE applied_offset >= 0 GROUP BY 1`,
  );
  return new Map(rows.map((row) => [row.partition, Date.now() - row.idleMs - CLOCK_MARGIN_MS]));
}

/**
 * The keys of the rounds that the log will no longer give as MySQL has them: those with records from
 * a lost partition, and unsettled ones whose records carry the ban stamps of a lost topic.
 */
export async function* roundsOfLostLog(
  ledger: Ledger,
  lostPartitions: LostPartitions,
): AsyncGenerator<string[]> {
  const partitions = [-1, ...(lostPartitions.get("scores")?.keys() ?? [])];
  const pages = ledger.pages<{ roundKey: string }>(
    `SELECT DISTINCT s.round_key AS roundKey FROM round_shard s
     JOIN game_round g ON g.round_key = s.round_key
     LEFT JOIN round_result r ON r.round_key = s.round_key
     WHERE applied_offset >= 0 AND (${PARTITION} IN (?) OR (? AND r.round_key IS NULL))`,
    [partitions, lostPartitions.has("definitions")],
    PAGE_ROWS,
  );
  for await (const page of pages) yield page.map(({ roundKey }) => roundKey);
}

/** Makes all that MySQL and the ranking store know of the lost log come before the new one. */
export async function forgetOffsets(
  stores: Stores,
  lostPartitions: LostPartitions,
  advance: (rounds: number) => void,
): Promise<void> {
  const { ledger } = stores;
  for (const [topic, partitions] of lostPartitions) {
    for (const partition of partitions.keys())
      await deleteDeadLetters(ledger, { topic, partition });
  }
  if (lostPartitions.has("definitions")) await lowerBanStamps(ledger);

  const lost = lostPartitions.get("scores");
  if (!lost) return;

  // A ban may have been logged for a round, and lost before it was applied.
  await markEveryBanUnsent(ledger);
  for await (const { round, result } of roundsIn(ledger, {})) {
    const shards = shardsOf(round).flatMap(({ shard, partition }) =>
      lost.has(partition) ? shard : [],
    );
    if (!round.outlivedLog || shards.length === 0) continue;

    await ledger.transaction((sql) => shiftOffsets(sql, round, shards));
    if (result?.ranked !== false) await dropMarkers(stores, round, shards);
    advance(1);
  }
}

/** Lowers each offset so that the last one applied becomes -1. Their order is all that matters. */
async function shiftOffsets(sql: Sql, { key }: RoundDefinition, lost: number[]): Promise<void> {
  const shards = (await lockRound(sql, key)).filter(({ shard }) => lost.includes(shard));
  const shifts = new Map(shards.map(({ shard, appliedOffset }) => [shard, appliedOffset + 1]));

  for (const [shard, shift] of shifts) {
    await lowerShardOffsets(sql, { roundKey: key, shard }, shift);
    await lowerCorrectionOffsets(sql, { roundKey: key, shard }, shift);
    await lowerCauseOffsets(sql, { roundKey: key, shard }, shift);
  }
  await closeVoids(sql, key);

  for (const revision of await readRevisions(sql, key)) {
    // A revision that is ahead of a restored backup can no longer be waited for.
    const offsets = revision.offsets.map((offset, shard) =>
      lost.includes(shard) ? Math.min(offset - (shifts.get(shard) ?? 0), -1) : offset,
    );
    await replaceRevision(sql, { ...revision, offsets });
    await updateShownRevision(sql, { ...revision, offsets });
  }
}

/** A MySQL that was restored has counted fewer lost logs, so a marker may be ahead of it. */
async function dropMarkers(
  { ledger, ranks }: Stores,
  round: RoundDefinition,
  shards: number[],
): Promise<void> {
  for (const shard of shards) await new RankWriter(ranks, round, shard).drop();
  await queueTasks(ledger, "refill", [round.key]);
}

/** A stamp grows with its offset, so old ones are made the lowest: 1 for a ban, none for a lifting. */
async function lowerBanStamps(ledger: Ledger): Promise<void> {
  await lowerStamps(ledger);

  for await (const { round, result } of roundsIn(ledger, {}, { archived: false })) {
    // Where the log still gives a round, its stamps must stay as the log has them.
    if (result && !round.outlivedLog) continue;

    for await (const page of stampedPlayers(ledger, round.incarnation)) {
      await lowerBanStampsOf(
        ledger,
        round,
        page.map(({ userId }) => userId),
      );
    }
  }
}

/** These go before the rounds, so that a gateway that knows a round knows every earlier ban and void. */
export async function relogModeration(
  stores: Stores,
  lostPartitions: LostPartitions,
): Promise<void> {
  const { ledger } = stores;
  await carryOver(stores, lostPartitions, "definitions", allBans(ledger), ({ stamp, ...ban }) =>
    definitionMessage(ban),
  );
  await carryOver(stores, lostPartitions, "definitions", allAssignments(ledger), definitionMessage);
  await carryOver(stores, lostPartitions, "definitions", allVoids(ledger), definitionMessage);
  await carryOver(stores, lostPartitions, "definitions", allErasures(ledger), definitionMessage);
}

export async function relogResults(stores: Stores, lostPartitions: LostPartitions): Promise<void> {
  const { ledger } = stores;
  await carryOver(stores, lostPartitions, "revisions", holderRecords(ledger), revisionMessage);
  await carryOver(stores, lostPartitions, "revisions", allRevisions(ledger), revisionMessage);
}

async function* holderRecords(ledger: Ledger): AsyncGenerator<RevisionRecord[]> {
  for await (const page of allHolders(ledger)) {
    yield [...groupBy(page, ({ roundKey, draft }) => roundKey + draft).values()].map((rows) => {
      const { roundKey, draft } = rows[0]!;
      return { type: "holders", roundKey, draft, userIds: rows.map(({ userId }) => userId) };
    });
  }
}

export function relogProfiles(stores: Stores, lostPartitions: LostPartitions): Promise<void> {
  return carryOver(stores, lostPartitions, "profiles", allProfiles(stores.ledger), profileMessage);
}
