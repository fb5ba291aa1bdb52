import type { Standing } from "@laurel/shared/ranking";
import { STANDING_COLUMNS, type Warehouse } from "@laurel/shared/warehouse";
import { rowsWritten } from "../metrics.ts";
import { startMutations, type Mutating } from "./mutations.ts";
import type { Copy } from "./round-copies.ts";

export const ROWS_PER_BATCH = 50_000;

const LONG = { timeoutMs: 60_000 };
const COLUMNS =
  "copy_id day position rank ahead user_id score subscore finished_at attributes group_places".split(
    " ",
  );

/** Gathers the standings of any number of copies into large inserts. It is of no use after a failure. */
export class StandingWriter {
  private rows: string[] = [];

  constructor(private readonly warehouse: Warehouse) {}

  async add({ copyId, day }: Pick<Copy, "copyId" | "day">, standings: Standing[]): Promise<void> {
    for (const standing of standings) {
      const { position, rank, ahead, userId, score, subscore, finishedAt, attributes } = standing;
      const row = [copyId, day, position, rank, ahead, userId, score, subscore, finishedAt];
      this.rows.push(JSON.stringify([...row, attributes ?? "", standing.groupPlaces ?? ""]));
    }
    if (this.rows.length >= ROWS_PER_BATCH) await this.flush();
  }

  async flush(): Promise<void> {
    const { rows } = this;
    this.rows = [];
    await this.warehouse.insert("standing_rows", COLUMNS, rows);
    rowsWritten.inc({ table: "standing_rows" }, rows.length);
  }
}

export interface StoredLine {
  copyId: number;
  position: number;
  rank: number;
  userId: string;
  score: number;
}

/** What these copies hold after position `offset`, up to a batch of positions each. */
export function readLines(
  warehouse: Warehouse,
  copyIds: number[],
  offset: number,
): Promise<StoredLine[]> {
  return warehouse.rowsFor(
    `SELECT copy_id AS copyId, position, rank, user_id AS userId, score FROM standing_rows
     WHERE copy_id IN {copyIds:Array(UInt64)} AND position BETWEEN {first:UInt32} AND {last:UInt32}
     ORDER BY copy_id, position`,
    { copyIds },
    { ...LONG, parameters: { first: offset + 1, last: offset + ROWS_PER_BATCH } },
  );
}

/** The same positions as `readLines`, with every column. */
export function readStandings(
  warehouse: Warehouse,
  copyIds: number[],
  offset: number,
): Promise<(Standing & { copyId: number })[]> {
  return warehouse.rowsFor(
    `SELECT copy_id AS copyId, ${STANDING_COLUMNS} FROM standing_rows
     WHERE copy_id IN {copyIds:Array(UInt64)} AND position BETWEEN {first:UInt32} AND {last:UInt32}`,
    { copyIds },
    { ...LONG, parameters: { first: offset + 1, last: offset + ROWS_PER_BATCH } },
  );
}

export type Measure = NonNullable<Copy["spread"]> & { copyId: number; rows: number };

/** A copy with no rows is left out. */
export function measureCopies(warehouse: Warehouse, copyIds: number[]): Promise<Measure[]> {
  return warehouse.rowsFor(
    `SELECT copy_id AS copyId, count() AS rows, min(score) AS min, max(score) AS max,
       avg(toFloat64(score)) AS mean, stddevPopStable(score) AS deviation
     FROM standing_rows WHERE copy_id IN {copyIds:Array(UInt64)} GROUP BY copy_id`,
    { copyIds },
    LONG,
  );
}

export interface FoundStanding {
  copyId: number;
  position: number;
  userId: string;
}

export function findPlayers(warehouse: Warehouse, userIds: string[]): Promise<FoundStanding[]> {
  return warehouse.rowsFor(
    `SELECT copy_id AS copyId, position, user_id AS userId FROM standing_rows
     WHERE user_hash IN (SELECT sipHash64(arrayJoin({userIds:Array(String)})))
       AND user_id IN {userIds:Array(String)}`,
    { userIds },
    LONG,
  );
}

export interface Renaming {
  copyId: number;
  position: number;
  pseudonym: string;
  /** All that stays of their attributes. */
  attributes?: string;
}

/** Puts pseudonyms in these places, and drops the attributes that do not stay. */
export function startRenaming(stores: Mutating, renamings: Renaming[]): Promise<void> {
  const place = "concatWithSeparator('_', copy_id, position)";

  return startMutations(
    stores,
    `ALTER TABLE standing_rows UPDATE
       attributes = transform(${place}, {places:Array(String)}, {attributes:Array(String)}, ''),
       user_id = transform(${place}, {places:Array(String)}, {pseudonyms:Array(String)}, '')
     WHERE copy_id IN {copyIds:Array(UInt64)} AND position IN {positions:Array(UInt32)}
       AND ${place} IN {places:Array(String)}`,
    {
      copyIds: renamings.map(({ copyId }) => copyId),
      positions: renamings.map(({ position }) => position),
      places: renamings.map(({ copyId, position }) => `${copyId}_${position}`),
      attributes: renamings.map(({ attributes }) => attributes ?? ""),
      pseudonyms: renamings.map(({ pseudonym }) => pseudonym),
    },
  );
}
