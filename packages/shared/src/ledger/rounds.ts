// Reading rounds. The round service writes them, and settlement their results.
import { IN_GRACE, revisionSchema, type Revision, type RoundDefinition } from "../log/index.ts";
import { roundKeyOf } from "../ranking/index.ts";
import { parseDefinition } from "./definitions.ts";
import { joinedSelect } from "./joined.ts";
import type { Sql } from "./ledger.ts";
import { fromRounds, type RoundQuery } from "./round-filter.ts";

/** The revision that readers see. */
export interface RoundResult extends Revision {
  /** Where its standings are in this database. After a replay it differs from `draft`. */
  storedDraft: number;
  /** The ranking store still keeps the round. */
  ranked: boolean;
  /** Only the Top 100 is left in MySQL. */
  archived: boolean;
}

export interface StoredRound {
  round: RoundDefinition;
  /** Null until the round settles. */
  result: RoundResult | null;
}

export type RoundStatus = "scheduled" | "open" | "closing" | "settled";

/** The API's `closing` lasts from a round's end until it settles, through two of its phases. */
export function statusOf({ round, result }: StoredRound): RoundStatus {
  if (result) return "settled";
  if (round.phase === "cancelled") return "scheduled";
  return round.phase === IN_GRACE || round.phase === "closed" ? "closing" : round.phase;
}

interface RoundRow {
  roundKey: string;
  round: unknown;
  revision: unknown;
  draft: number;
  ranked: number;
  archived: number;
}

function resultOf({ revision, draft, ranked, archived }: RoundRow): RoundResult | null {
  if (revision === null) return null;
  const stored = { storedDraft: draft, ranked: !!ranked, archived: !!archived };
  return { ...revisionSchema.parse(revision), ...stored };
}

const SELECT_ROUNDS = `SELECT g.round_key AS roundKey, g.definition AS round, r.definition AS revision,
  r.draft, r.ranked, r.archived`;

function storedRoundOf(row: RoundRow): StoredRound {
  return { round: parseDefinition(["round"], row.round), result: resultOf(row) };
}

export async function selectRounds(sql: Sql, query: RoundQuery): Promise<StoredRound[]> {
  return (await sql.rows<RoundRow>(`${SELECT_ROUNDS} ${fromRounds(query)}`)).map(storedRoundOf);
}

/** For thousands of rounds at once, where their definitions would cost too much to read. */
export function selectRoundKeys(
  sql: Sql,
  query: RoundQuery,
): Promise<{ roundKey: string; incarnation: string; revision: number | null }[]> {
  return sql.rows(`SELECT g.round_key AS roundKey, g.incarnation, r.revision ${fromRounds(query)}`);
}

export interface ShardCount {
  shards: number;
  since: number;
}

/** Each number of shards that these boards' rounds have had, and since when. */
export async function readShardCounts(sql: Sql, incarnations: string[]): Promise<ShardCount[]> {
  // One seek for each, where a GROUP BY may read every round.
  const select = `SELECT shards, created_at AS since FROM game_round FORCE INDEX (by_shards)
    WHERE incarnation = ? AND shards > ? ORDER BY shards, created_at LIMIT 1`;
  const counts: ShardCount[] = [];

  for (const incarnation of incarnations) {
    for (let last = 0; ;) {
      const [next] = await sql.rows<ShardCount>(select, [incarnation, last]);
      if (!next) break;

      counts.push(next);
      last = next.shards;
    }
  }
  return counts;
}

const selectRound = joinedSelect<RoundRow>("roundKey", (keys) => [
  `${SELECT_ROUNDS} ${fromRounds({ keys })}`,
]);

export async function findRoundByKey(sql: Sql, roundKey: string): Promise<StoredRound | undefined> {
  return (await selectRound(sql, roundKey)).map(storedRoundOf)[0];
}

/** Rounds that have closed and have no result yet, earliest end first. */
export async function waitingRounds(sql: Sql, limit: number): Promise<RoundDefinition[]> {
  const waiting = await selectRounds(sql, {
    sealing: true,
    settled: false,
    order: "earliest end",
    limit,
  });
  return waiting.map(({ round }) => round);
}

/** For how long a closed round has taken no scores. An imported one may have ended years ago. */
export function secondsSinceClose({ closesAt, heldUntil, createdAt }: RoundDefinition): number {
  const closedAt = Math.max(heldUntil ?? closesAt ?? 0, createdAt);
  return Math.max(Date.now() - closedAt, 0) / 1000;
}

const ALIASES = new Map<string, (incarnation: string) => RoundQuery>([
  ["current", (incarnation) => ({ incarnation, phases: ["open"], order: "latest start" })],
  [
    "previous",
    (incarnation) => ({ incarnation, phases: [IN_GRACE, "closed"], order: "latest end" }),
  ],
  ["last_settled", (incarnation) => ({ settledOn: incarnation, order: "latest result" })],
]);

export async function findRound(
  sql: Sql,
  incarnation: string,
  idOrAlias: string,
): Promise<StoredRound | undefined> {
  const alias = ALIASES.get(idOrAlias);
  if (!alias) return findRoundByKey(sql, roundKeyOf(incarnation, idOrAlias));

  return (await selectRounds(sql, { ...alias(incarnation), limit: 1 }))[0];
}

const selectRevisions = joinedSelect<{ roundKey: string; definition: unknown }>(
  "roundKey",
  (keys) => [
    `SELECT round_key AS roundKey, definition FROM round_revision WHERE round_key IN (?)
   ORDER BY round_key, revision`,
    [keys],
  ],
);

/** Every revision of a round that the log has shown so far, oldest first. */
export async function readRevisions(sql: Sql, roundKey: string): Promise<Revision[]> {
  return (await selectRevisions(sql, roundKey)).map((row) => revisionSchema.parse(row.definition));
}
