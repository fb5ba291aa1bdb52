// Turns a description of some rounds into SQL over game_round `g` and its round_result `r`.
import type { RoundDefinition } from "../log/index.ts";
import { literal } from "./ledger.ts";
import type { TaskKind } from "./tasks.ts";

const is = (isWanted: boolean, condition: string): string =>
  isWanted ? `(${condition})` : `NOT (${condition})`;

const among = (column: string, values: readonly string[]): string =>
  values.length > 0 ? `${column} IN (${values.map((value) => literal(value)).join()})` : "FALSE";

const CONDITIONS = {
  keys: (keys: readonly string[]) => among("g.round_key", keys),
  roundId: (roundId: string) => `g.round_id = ${literal(roundId)}`,
  incarnation: (incarnation: string) => `g.incarnation = ${literal(incarnation)}`,
  incarnations: (incarnations: readonly string[]) => among("g.incarnation", incarnations),
  boardId: (boardId: string) =>
    `g.incarnation IN (SELECT incarnation FROM board WHERE live_id = ${literal(boardId)})`,
  onLiveBoard: (isWanted: boolean) =>
    is(isWanted, "g.incarnation IN (SELECT incarnation FROM board WHERE live_id IS NOT NULL)"),
  derived: (isWanted: boolean) => is(isWanted, "g.definition -> '$.rules.derived' = TRUE"),
  league: (isWanted: boolean) => is(isWanted, "g.definition -> '$.rules.league' IS NOT NULL"),

  phases: (phases: readonly RoundDefinition["phase"][]) => among("g.phase", phases),
  started: (isWanted: boolean) => is(isWanted, "g.phase <> 'scheduled'"),
  /** The log has this version of it. */
  published: (isWanted: boolean) => is(isWanted, "g.published"),
  /** It has closed, and the round service goes on sealing it. */
  sealing: (isWanted: boolean) => is(isWanted, "g.seal_at IS NOT NULL"),

  /** The log has a revision of it, which readers may not see yet. */
  revised: (isWanted: boolean) =>
    is(isWanted, "EXISTS (SELECT 1 FROM round_revision v WHERE v.round_key = g.round_key)"),
  settled: (isWanted: boolean) => is(isWanted, "r.round_key IS NOT NULL"),
  /** The settled rounds of one board, found through the index of results. */
  settledOn: (incarnation: string) => `r.incarnation = ${literal(incarnation)}`,
  resultEndsBefore: (at: number) => `r.ends_at < ${at}`,
  /** It first settled at this time or later. */
  settledSince: (at: number) => `r.first_settled_at >= ${at}`,
  /** It is unsettled, or its board still keeps it in the ranking store. */
  ranked: (isWanted: boolean) => is(isWanted, "r.ranked IS NOT FALSE"),
  markedArchived: (isWanted: boolean) => is(isWanted, "g.archived_at IS NOT NULL"),
  archived: (isWanted: boolean) => is(isWanted, "r.archived IS TRUE"),
  frozen: (isWanted: boolean) =>
    is(isWanted, "EXISTS (SELECT 1 FROM round_shard s WHERE s.round_key = g.round_key AND frozen)"),
  /** The sync has found its standings in ClickHouse, or has yet to look. */
  inWarehouse: (isWanted: boolean) =>
    is(
      isWanted,
      `EXISTS (SELECT 1 FROM warehouse_round w WHERE w.round_key = g.round_key)
      OR EXISTS (SELECT 1 FROM round_task t WHERE t.kind = 'sync' AND t.round_key = g.round_key)`,
    ),
  withTask: (kind: TaskKind) =>
    `g.round_key IN (SELECT round_key FROM round_task WHERE kind = ${literal(kind)})`,

  /** It starts before this time, and does not end before it. */
  covers: (at: number) => `g.starts_at < ${at} AND (g.ends_at IS NULL OR g.ends_at >= ${at})`,

  startsBefore: (at: number) => `g.starts_at < ${at}`,
  startsAfter: (at: number) => `g.starts_at > ${at}`,
  endsAfter: (at: number) => `g.ends_at > ${at}`,
  endsBy: (at: number) => `g.ends_at <= ${at}`,

  /** Goes on from a round, in the order "key". */
  afterKey: (key: string) => `g.round_key > ${literal(key)}`,
  /** Goes on from a round, in the order "earliest end". */
  afterEnd: ([at, key]: readonly [endsAt: number, key: string]) =>
    `g.ends_at >= ${at} AND (g.ends_at > ${at} OR g.round_key > ${literal(key)})`,
  /** Goes on from a round, in the order "latest start". */
  afterStart: ([at, key]: readonly [startsAt: number, key: string]) =>
    `g.starts_at <= ${at} AND (g.starts_at < ${at} OR g.round_key < ${literal(key)})`,
};

const ORDERS = {
  key: "g.round_key",
  "earliest start": "g.starts_at",
  "latest start": "g.starts_at DESC, g.round_key DESC",
  "earliest end": "g.ends_at, g.round_key",
  "latest end": "g.ends_at DESC, g.round_key DESC",
  "latest result": "r.ends_at DESC, r.round_key DESC",
};

/** A round must meet every condition that is given. A cancelled one meets none. */
export type RoundFilter = {
  [Name in keyof typeof CONDITIONS]?: Parameters<(typeof CONDITIONS)[Name]>[0];
};

export interface RoundQuery extends RoundFilter {
  order?: keyof typeof ORDERS;
  limit?: number;
}

/** All of a statement that follows its list of columns. */
export function fromRounds({ order, limit, ...filter }: RoundQuery): string {
  const conditions = Object.entries(filter)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => CONDITIONS[name as keyof RoundFilter](value as never));

  return `FROM game_round g LEFT JOIN round_result r ON r.round_key = g.round_key
    WHERE ${["g.phase <> 'cancelled'", ...conditions].join(" AND ")}
    ${order ? `ORDER BY ${ORDERS[order]}` : ""} ${limit === undefined ? "" : `LIMIT ${limit}`}`;
}
