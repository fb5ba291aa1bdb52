// The table round_shard. A shard's row is its lock, and holds the last offset applied to it.
import { SELECT_SHARDS, type ShardProgress, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { chunksOf, groupBy, upTo } from "@laurel/shared/runtime";
import { anyOfRounds, type ShardName } from "./bulk.ts";

const ROWS_PER_STATEMENT = 1000;

/** A round that outlived its log has its rows already, unless this database lacks its first scores. */
export async function createShards(sql: Sql, rounds: RoundDefinition[]): Promise<void> {
  const rows = rounds.flatMap(({ key, rules, outlivedLog = false }) =>
    upTo(rules.shards).map((shard) => [key, shard, outlivedLog, !outlivedLog]),
  );
  if (rows.length > 0)
    await sql.run("INSERT IGNORE INTO round_shard (round_key, shard, frozen, ranked) VALUES ?", [
      rows,
    ]);
}

export async function roundsWithShards(sql: Sql, roundKeys: string[]): Promise<Set<string>> {
  const rows = await sql.rows<{ roundKey: string }>(
    "SELECT round_key AS roundKey FROM round_shard WHERE round_key IN (?) AND shard = 0",
    [roundKeys],
  );
  return new Set(rows.map((row) => row.roundKey));
}

/** Locks in key order, so that two transactions cannot wait on each other. */
export async function lockShards(sql: Sql, shards: ShardName[]): Promise<ShardProgress[]> {
  const byRound = [...groupBy(shards, ({ roundKey }) => roundKey)].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  const locked: ShardProgress[] = [];

  for (const rounds of chunksOf(byRound, ROWS_PER_STATEMENT / 4)) {
    const where = anyOfRounds(
      rounds.map(([roundKey]) => roundKey),
      rounds.map(() => "(round_key = ? AND shard IN (?))"),
    );
    const values = rounds.flatMap(([roundKey, group]) => [
      roundKey,
      group.map(({ shard }) => shard),
    ]);
    const select = `${SELECT_SHARDS} FORCE INDEX (PRIMARY) WHERE ${where} FOR UPDATE`;
    locked.push(...(await sql.rows<ShardProgress>(select, values)));
  }
  return locked;
}

export async function lockShard(
  sql: Sql,
  roundKey: string,
  shard: number,
): Promise<ShardProgress | undefined> {
  return (await lockShards(sql, [{ roundKey, shard }]))[0];
}

export function lockRound(sql: Sql, ...roundKeys: string[]): Promise<ShardProgress[]> {
  const where = "WHERE round_key IN (?) ORDER BY round_key, shard";
  return sql.rows(`${SELECT_SHARDS} FORCE INDEX (PRIMARY) ${where} FOR UPDATE`, [roundKeys]);
}

export async function saveShards(sql: Sql, shards: ShardProgress[]): Promise<void> {
  for (const chunk of chunksOf(shards, ROWS_PER_STATEMENT)) {
    await sql.run(
      `INSERT INTO round_shard (round_key, shard, applied_offset, changed_offset, erased_offset, sealed,
         ranked, league, void_step, extent, indexed_offset)
       VALUES ? ON DUPLICATE KEY UPDATE applied_offset = VALUES(applied_offset),
         changed_offset = VALUES(changed_offset), erased_offset = VALUES(erased_offset),
         sealed = VALUES(sealed), ranked = VALUES(ranked), void_step = VALUES(void_step),
         league = VALUES(league), extent = VALUES(extent), indexed_offset = VALUES(indexed_offset),
         applied_at = NOW(3)`,
      [
        chunk.map((s) => [
          s.roundKey,
          s.shard,
          s.appliedOffset,
          s.changedOffset,
          s.erasedOffset,
          s.sealed,
          s.ranked,
          s.league && JSON.stringify(s.league),
          s.voidStep,
          s.storedExtent,
          s.indexedOffset,
        ]),
      ],
    );
  }
}

export async function freezeShards(sql: Sql, roundKey: string): Promise<void> {
  await sql.run("UPDATE round_shard SET frozen = TRUE, indexed_offset = NULL WHERE round_key = ?", [
    roundKey,
  ]);
}

/** Says whether every player of these rounds can be found by their id, as the shards stand now. */
export async function markIndexed(
  sql: Sql,
  roundKeys: string[],
  isIndexed: boolean,
): Promise<void> {
  await sql.run(
    `UPDATE round_shard FORCE INDEX (PRIMARY) SET indexed_offset = IF(?, applied_offset, NULL)
     WHERE round_key IN (?)`,
    [isIndexed, roundKeys],
  );
}

export async function unrankShards(sql: Sql, roundKeys: string[]): Promise<void> {
  await sql.run("UPDATE round_shard SET ranked = FALSE WHERE round_key IN (?)", [roundKeys]);
}

/** Makes a shard skip the records up to an offset, if it has not had them. */
export async function skipTo(
  sql: Sql,
  { roundKey, shard }: ShardName,
  offset: number,
): Promise<void> {
  await sql.run(
    "UPDATE round_shard SET applied_offset = GREATEST(applied_offset, ?) WHERE round_key = ? AND shard = ?",
    [offset, roundKey, shard],
  );
}

/** For a shard whose log was lost, and whose offsets start again. */
export async function lowerShardOffsets(
  sql: Sql,
  { roundKey, shard }: ShardName,
  shift: number,
): Promise<void> {
  await sql.run(
    `UPDATE round_shard SET applied_offset = applied_offset - ?, changed_offset = changed_offset - ?,
       erased_offset = erased_offset - ?, indexed_offset = indexed_offset - ?, lost_logs = lost_logs + 1
     WHERE round_key = ? AND shard = ?`,
    [shift, shift, shift, shift, roundKey, shard],
  );
}
