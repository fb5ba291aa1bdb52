import { unscaleScore, type Order } from "@laurel/shared/ranking";
import { StoreError, upTo } from "@laurel/shared/runtime";
import type { CallOptions, Parameters, Warehouse } from "@laurel/shared/warehouse";
import pLimit from "p-limit";

/** The rounds that a report covers: one by its key, or those with `from` < end ≤ `to`. */
export interface Selection {
  incarnation: string;
  order: Order;
  decimals: number;
  roundKey?: string;
  from?: number;
  to?: number;
}

export interface Caps {
  timeoutMs: number;
  memoryBytes: number;
  /** How many results one query of `rowsByPlayers` takes on. */
  resultsPerRange?: number;
}

/** Which rows of a report are wanted. */
export interface Slice {
  offset: number;
  limit: number;
}

/** What the rounds hold, known without reading their results. */
export interface Extent {
  results: number;
  largestRound: number;
  firstDay: number;
  lastDay: number;
  lastEndsAt: number;
  minScore: number;
  maxScore: number;
}

/** Pieces of SQL for the queries of a scope. */
export const BOARD_ROUNDS = "SELECT * FROM current_copies WHERE incarnation = {incarnation:String}";
export const ROUNDS = `${BOARD_ROUNDS} AND round_key >= {firstKey:String}
  AND round_key <= {lastKey:String} AND ends_at > {from:Int64} AND ends_at <= {to:Int64}`;
export const IN_SCOPE = `day BETWEEN {firstDay:Int32} AND {lastDay:Int32}
  AND copy_id IN (SELECT copy_id FROM (${ROUNDS}))`;
export const SLICE = "LIMIT {limit:UInt32} OFFSET {offset:UInt32}";

export const OF_SOME_PLAYERS = "user_hash BETWEEN {firstHash:UInt64} AND {lastHash:UInt64}";

/** ClickHouse's code for a query that passed its time limit. */
export const OUT_OF_TIME = "159";

const HASHES = 2n ** 64n;
const RESULTS_PER_RANGE = 2_000_000;
const RANGES_AT_ONCE = 2;

/** Runs the queries of one report, with its parameters bound and within its caps. */
export class Scope {
  private readonly deadline: number;

  constructor(
    private readonly warehouse: Warehouse,
    readonly selection: Selection,
    private readonly caps: Caps,
  ) {
    this.deadline = performance.now() + caps.timeoutMs;
  }

  async extent(): Promise<Extent> {
    const [extent] = await this.rows<Extent>(
      `SELECT sum(total) AS results, max(total) AS largestRound, min(day) AS firstDay,
         max(day) AS lastDay, max(ends_at) AS lastEndsAt,
         minIf(score_min, total > 0) AS minScore, maxIf(score_max, total > 0) AS maxScore
       FROM (${ROUNDS})`,
    );
    return extent!;
  }

  async rows<Row>(
    query: string,
    parameters: object = {},
    more: CallOptions["settings"] = {},
  ): Promise<Row[]> {
    const timeoutMs = Math.round(this.deadline - performance.now());
    if (timeoutMs <= 0) throw new StoreError("ClickHouse", { code: OUT_OF_TIME });

    const { memoryBytes } = this.caps;
    return this.warehouse.rows(query, this.bind(parameters), {
      timeoutMs,
      settings: {
        ...more,
        max_memory_usage: String(memoryBytes),
        max_bytes_before_external_group_by: String(Math.floor(memoryBytes / 2)),
      },
    });
  }

  /**
   * Runs a query that has OF_SOME_PLAYERS once for each range of players, and gives all the rows.
   * A range is read from the projection by user, and its players fit in a small table.
   */
  async rowsByPlayers<Row>(query: string, extent: Extent): Promise<Row[]> {
    const { resultsPerRange = RESULTS_PER_RANGE } = this.caps;
    const ranges = Math.ceil(extent.results / resultsPerRange);
    const startOf = (range: number): bigint => (HASHES * BigInt(range)) / BigInt(ranges);
    const limit = pLimit(RANGES_AT_ONCE);

    const answers = limit.map(upTo(ranges), (range) => {
      const hashes = { firstHash: startOf(range), lastHash: startOf(range + 1) - 1n };
      // Threads would each fill a table of the same players, and then have to merge them.
      return this.rows<Row>(query, { ...extent, ...hashes }, { max_threads: 1 });
    });
    return (await answers.finally(() => limit.clearQueue())).flat();
  }

  /** A scaled score, or an average of them, in the board's own unit. */
  unscale(score: number): number {
    return unscaleScore(score, this.selection.decimals);
  }

  private bind(parameters: object): Parameters {
    const { incarnation, roundKey, from, to } = this.selection;
    return {
      incarnation,
      // Every round key sorts between these two.
      firstKey: roundKey ?? "",
      lastKey: roundKey ?? "~",
      from: from ?? Number.MIN_SAFE_INTEGER,
      to: to ?? Number.MAX_SAFE_INTEGER,
      ...parameters,
    };
  }
}
