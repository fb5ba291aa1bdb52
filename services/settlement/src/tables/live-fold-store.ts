// The table round_live_fold: how far each shard of a live season has followed each source round.
// A row goes when that round's settled fold arrives.
import type { Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { upTo } from "@laurel/shared/runtime";
import { holdsTerms, NO_PASS, type LiveProgress } from "../live/progress.ts";
import type { ShardName } from "./bulk.ts";

type LiveFold = LiveProgress & ShardName & { source: string };

function select(sql: Sql, where: string, values: unknown[]): Promise<LiveFold[]> {
  return sql.rows(
    `SELECT round_key AS roundKey, shard, source_key AS source, begun_pass AS begun,
       ended_pass AS ended, offsets FROM round_live_fold WHERE ${where}`,
    values,
  );
}

export async function saveLiveFold(
  sql: Sql,
  { roundKey, shard }: ShardName,
  { source, begun, ended, offsets }: LiveProgress & { source: string },
): Promise<void> {
  await sql.run(
    `INSERT INTO round_live_fold (round_key, source_key, shard, begun_pass, ended_pass, offsets)
     VALUES (?) ON DUPLICATE KEY UPDATE begun_pass = VALUES(begun_pass),
       ended_pass = VALUES(ended_pass), offsets = VALUES(offsets)`,
    [[roundKey, source, shard, begun, ended, offsets && JSON.stringify(offsets)]],
  );
}

export async function deleteLiveFold(
  sql: Sql,
  { roundKey, shard }: ShardName,
  sourceKey: string,
): Promise<void> {
  const where = "round_key = ? AND source_key = ? AND shard = ?";
  await sql.run(`DELETE FROM round_live_fold WHERE ${where}`, [roundKey, sourceKey, shard]);
}

/** What one shard has had of these source rounds. */
export async function readShardLiveFolds(
  sql: Sql,
  { roundKey, shard }: ShardName,
  sourceKeys: string[],
): Promise<Map<string, LiveProgress>> {
  if (sourceKeys.length === 0) return new Map();

  const where = "round_key = ? AND source_key IN (?) AND shard = ?";
  const rows = await select(sql, where, [roundKey, sourceKeys, shard]);
  return new Map(rows.map((row) => [row.source, row]));
}

/** For each shard of a season, in order. */
export async function readLiveProgress(
  sql: Sql,
  { key, rules }: RoundDefinition,
  sourceKey: string,
): Promise<LiveProgress[]> {
  const rows = await select(sql, "round_key = ? AND source_key = ?", [key, sourceKey]);
  return upTo(rules.shards).map((shard) => rows.find((row) => row.shard === shard) ?? NO_PASS);
}

/** The source rounds of which a season holds provisional terms. */
export async function sourcesHeldBy(sql: Sql, seasonKey: string): Promise<string[]> {
  const rows = await select(sql, "round_key = ?", [seasonKey]);
  return [...new Set(rows.filter(holdsTerms).map(({ source }) => source))];
}

/** The seasons that hold provisional terms of a source round. */
export async function seasonsHolding(sql: Sql, sourceKey: string): Promise<string[]> {
  const rows = await select(sql, "source_key = ?", [sourceKey]);
  return [...new Set(rows.filter(holdsTerms).map(({ roundKey }) => roundKey))];
}
