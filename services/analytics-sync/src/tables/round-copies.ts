import type { Revision, RoundDefinition } from "@laurel/shared/log";
import type { Warehouse } from "@laurel/shared/warehouse";
import { awaitMutations, startMutations, type Mutating } from "./mutations.ts";

/** One attempt to write a revision's standings. */
export interface Copy {
  copyId: number;
  copiedAt: number;
  /** The round's day, counted from 1970. */
  day: number;
  round: RoundDefinition;
  revision: Revision;
  /** Known once the copy has been read back, which is what makes it whole. */
  spread?: { min: number; max: number; mean: number; deviation: number };
}

export interface CurrentCopy {
  roundKey: string;
  copyId: number;
  copiedAt: number;
  revision: number;
  total: number;
}

const SWEEP_TIMEOUT_MS = 60_000;

function columnsOf({ copyId, copiedAt, day, round, revision, spread }: Copy): object {
  return {
    incarnation: round.incarnation,
    round_key: round.key,
    copy_id: copyId,
    whole: spread !== undefined,
    revision: revision.revision,
    copied_at: copiedAt,
    board_id: round.boardId,
    round_id: round.roundId,
    day,
    starts_at: round.startsAt,
    ends_at: round.endsAt,
    settled_at: revision.settledAt,
    score_order: round.rules.order,
    decimals: round.rules.decimals,
    total: revision.total,
    digest: revision.digest,
    offsets: revision.offsets,
    score_min: spread?.min ?? 0,
    score_max: spread?.max ?? 0,
    score_mean: spread?.mean ?? 0,
    score_deviation: spread?.deviation ?? 0,
  };
}

/** Readers see a copy from the moment that it is listed with its `spread`. */
export async function listCopies(warehouse: Warehouse, copies: Copy[]): Promise<void> {
  const rows = copies.map(columnsOf);
  const lines = rows.map((row) => JSON.stringify(Object.values(row)));
  await warehouse.insert("round_copies", Object.keys(rows[0] ?? {}), lines);
}

export async function readCurrentCopies(
  warehouse: Warehouse,
  roundKeys: string[],
): Promise<Map<string, CurrentCopy>> {
  const copies = await warehouse.rowsFor<CurrentCopy>(
    `SELECT round_key AS roundKey, copy_id AS copyId, copied_at AS copiedAt, revision, total
     FROM current_copies WHERE round_key IN {roundKeys:Array(String)}`,
    { roundKeys },
  );
  return new Map(copies.map((copy) => [copy.roundKey, copy]));
}

export interface ListedCopy {
  copyId: number;
  roundKey: string;
  settledAt: number;
  offsets: number[];
}

/** Every copy of these rounds: current, overtaken or unfinished. */
export function readAllCopies(warehouse: Warehouse, roundKeys: string[]): Promise<ListedCopy[]> {
  return warehouse.rowsFor(
    `SELECT DISTINCT copy_id AS copyId, round_key AS roundKey, settled_at AS settledAt, offsets
     FROM round_copies WHERE round_key IN {roundKeys:Array(String)}`,
    { roundKeys },
  );
}

/** Copies that can never count again, because a whole one comes after them. */
export async function findOvertakenCopies(warehouse: Warehouse): Promise<number[]> {
  const rows = await warehouse.rows<{ copy_id: number }>(
    `SELECT DISTINCT copy_id FROM round_copies
     QUALIFY (revision, copied_at, copy_id)
       < maxIf((revision, copied_at, copy_id), whole) OVER (PARTITION BY incarnation, round_key)
     LIMIT 100000`,
    {},
    { timeoutMs: SWEEP_TIMEOUT_MS },
  );
  return rows.map((row) => row.copy_id);
}

export async function findCopiesOfBoards(
  warehouse: Warehouse,
  incarnations: string[],
): Promise<number[]> {
  const rows = await warehouse.rowsFor<{ copy_id: number }>(
    `SELECT DISTINCT copy_id FROM round_copies WHERE incarnation IN {incarnations:Array(String)}
     LIMIT 100000`,
    { incarnations },
  );
  return rows.map((row) => row.copy_id);
}

/** The rows go first, so that a crash leaves none that is not listed. */
export async function deleteCopies(stores: Mutating, copyIds: number[]): Promise<void> {
  if (copyIds.length === 0) return;

  for (const table of ["standing_rows", "round_copies"]) {
    const statement = `ALTER TABLE ${table} DELETE WHERE copy_id IN {copyIds:Array(UInt64)}`;
    await startMutations(stores, statement, { copyIds });
    await awaitMutations(stores);
  }
}
