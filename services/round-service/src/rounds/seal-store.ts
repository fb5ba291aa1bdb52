// The sealing columns of game_round. They go by MySQL's clock, which all copies share.
import { parseDefinition, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";

export const SEAL_REST_SECONDS = 10;
const MAX_SEAL_REST_SECONDS = 300;

/** A round that waits longer than this many seals is waiting for something other than a seal. */
const SEALS_BEFORE_BACK_OFF = 6;

export interface DueSeal {
  round: RoundDefinition;
  /** Also true of a frozen round, which will never settle. */
  isSettled: 0 | 1;
  /** How often it has come due before. */
  seals: number;
  /** How many of its shards have had a seal. */
  sealedShards: number;
}

export async function msUntilNextSeal(sql: Sql): Promise<number> {
  const [row] = await sql.rows<{ waitMs: number }>(
    `SELECT TIMESTAMPDIFF(MICROSECOND, NOW(3), seal_at) DIV 1000 AS waitMs FROM game_round
     WHERE seal_at IS NOT NULL ORDER BY seal_at LIMIT 1`,
  );
  return row?.waitMs ?? Infinity;
}

export async function dueSeals(sql: Sql, limit: number): Promise<DueSeal[]> {
  const rows = await sql.rows<Omit<DueSeal, "round"> & { round: unknown }>(
    `SELECT g.definition AS round, r.round_key IS NOT NULL OR EXISTS (
       SELECT 1 FROM round_shard s WHERE s.round_key = g.round_key AND frozen) AS isSettled, g.seals,
       (SELECT COUNT(*) FROM round_shard s WHERE s.round_key = g.round_key AND sealed) AS sealedShards
     FROM game_round g FORCE INDEX (by_seal) LEFT JOIN round_result r ON r.round_key = g.round_key
     WHERE g.seal_at <= NOW(3) ORDER BY g.seal_at LIMIT ?`,
    [limit],
  );
  return rows.map((row) => ({ ...row, round: parseDefinition(["round"], row.round) }));
}

export async function sealAgainLater(sql: Sql, keys: string[]): Promise<void> {
  if (keys.length === 0) return;

  await sql.run(
    `UPDATE game_round FORCE INDEX (PRIMARY)
     SET seal_at = NOW(3) + INTERVAL LEAST(? * GREATEST(1, seals - ? + 2), ?) SECOND,
       seals = seals + 1
     WHERE round_key IN (?) AND seal_at <= NOW(3)`,
    [SEAL_REST_SECONDS, SEALS_BEFORE_BACK_OFF, MAX_SEAL_REST_SECONDS, keys],
  );
}

export async function stopSealing(sql: Sql, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  await sql.run("UPDATE game_round SET seal_at = NULL WHERE round_key IN (?)", [keys]);
}
