// The table round_fold: which version of each source round each shard of a season has had.
import type { Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { NOT_FOLDED, type FoldProgress } from "../seasons/owed.ts";
import type { ShardName } from "./bulk.ts";

type FoldRow = FoldProgress & { source: string };

const bySource = (rows: FoldRow[]): Map<string, FoldProgress> =>
  new Map(rows.map((row) => [row.source, row]));

export async function saveFold(
  sql: Sql,
  { roundKey, shard }: ShardName,
  { source, begun, ended }: FoldRow,
): Promise<void> {
  await sql.run(
    `INSERT INTO round_fold (round_key, source_key, shard, begun_version, ended_version) VALUES (?)
     ON DUPLICATE KEY UPDATE begun_version = GREATEST(begun_version, VALUES(begun_version)),
       ended_version = GREATEST(ended_version, VALUES(ended_version))`,
    [[roundKey, source, shard, begun, ended]],
  );
}

/** What one shard has had of these source rounds. */
export async function readShardFolds(
  sql: Sql,
  { roundKey, shard }: ShardName,
  sourceKeys: string[],
): Promise<Map<string, FoldProgress>> {
  if (sourceKeys.length === 0) return new Map();

  return bySource(
    await sql.rows(
      `SELECT source_key AS source, begun_version AS begun, ended_version AS ended FROM round_fold
       WHERE round_key = ? AND source_key IN (?) AND shard = ?`,
      [roundKey, sourceKeys, shard],
    ),
  );
}

/** By source round. A fold has begun once any shard has had some of it, and ends with the last. */
export async function readFolds(
  sql: Sql,
  season: RoundDefinition,
  onlyKey?: string,
): Promise<Map<string, FoldProgress>> {
  return bySource(
    await sql.rows(
      `SELECT source_key AS source, MAX(begun_version) AS begun, IF(COUNT(*) = ?, MIN(ended_version), 0) AS ended
       FROM round_fold WHERE round_key = ? ${onlyKey ? "AND source_key = ?" : ""} GROUP BY source_key`,
      [season.rules.shards, season.key, onlyKey],
    ),
  );
}

export async function readFoldOf(
  sql: Sql,
  season: RoundDefinition,
  sourceKey: string,
): Promise<FoldProgress> {
  return (await readFolds(sql, season, sourceKey)).get(sourceKey) ?? NOT_FOLDED;
}
