// Reads a round's state from MySQL.
import { isDeepStrictEqual } from "node:util";
import {
  findRoundByKey,
  readRevisions,
  readShards,
  type RoundResult,
  type Sql,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { roundBefore } from "../leagues/neighbours.ts";
import { awaitsLostSource, readSources, seasonsOwed } from "../seasons/sources.ts";
import type { StateStores } from "../stores.ts";
import { partialCorrectionAgeMs } from "../tables/correction-store.ts";
import { isDraftWritten } from "../tables/draft-store.ts";
import { hasOpenVoid } from "../tables/shard-void-store.ts";
import { hasUnpublishedRevision, type RoundState, type WholeState } from "./next-step.ts";

export type { RoundState };

/** Undefined once the round's board is deleted. */
export async function readState(sql: Sql, roundKey: string): Promise<RoundState | undefined> {
  const stored = await findRoundByKey(sql, roundKey);
  const revisions = await readRevisions(sql, roundKey);
  return stored && { ...stored, revisions, shards: await readShards(sql, roundKey) };
}

export async function readStateOf(
  sql: Sql,
  round: RoundDefinition | undefined,
): Promise<RoundState | undefined> {
  return round && readState(sql, round.key);
}

/** The shards are read first: whatever moves them afterwards is noticed before a draft is used. */
export async function readWholeState(
  stores: StateStores,
  roundKey: string,
): Promise<WholeState | undefined> {
  const { ledger: sql, warehouse } = stores;
  const state = await readState(sql, roundKey);
  if (!state) return undefined;

  const { round, result, revisions } = state;
  const sources = await readSources(stores, round);
  const leaving = round.archivedAt !== null && !result?.archived ? result : null;
  const isCopied = leaving !== null && (await isInWarehouse(sql, leaving));

  return {
    ...state,
    hasLatestDraft:
      hasUnpublishedRevision(state) &&
      (await isDraftWritten(sql, roundKey, revisions.at(-1)!.draft)),
    partialCorrectionAgeMs: await partialCorrectionAgeMs(sql, round),
    hasOpenVoid:
      state.shards.some(({ voidStep }) => voidStep > 0) && (await hasOpenVoid(sql, round)),
    sources,
    before: await readStateOf(sql, await roundBefore(sql, round)),
    awaitsLostSource: await awaitsLostSource(sql, round, sources),
    owesFolds: leaving !== null && (await seasonsOwed(sql, state)).length > 0,
    warehouse: warehouse ? (isCopied ? "current" : "behind") : "off",
  };
}

/** Whether the round's standings have changed since `before` was read. */
export async function hasMoved(sql: Sql, before: RoundState): Promise<boolean> {
  const marksOf = (state: RoundState | undefined): unknown => [
    state?.result,
    state?.revisions.length,
    state?.shards.map((shard) => [shard.changedOffset, shard.erasedOffset, shard.frozen]),
  ];
  return !isDeepStrictEqual(marksOf(before), marksOf(await readState(sql, before.round.key)));
}

/** The sync writes this row once it has read the revision back from ClickHouse. */
async function isInWarehouse(sql: Sql, result: RoundResult): Promise<boolean> {
  const rows = await sql.rows(
    "SELECT 1 FROM warehouse_round WHERE round_key = ? AND revision = ? AND digest = ?",
    [result.roundKey, result.revision, result.digest],
  );
  return rows.length > 0;
}
