// The table round_correction: which corrections each shard has had.
import { joinedSelect, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition, ShardRecordOf } from "@laurel/shared/log";
import type { CorrectionCounts } from "../shard/effects.ts";
import type { ShardName } from "./bulk.ts";

export async function addCorrection(
  sql: Sql,
  { roundKey, shard }: ShardName,
  record: ShardRecordOf<"correction">,
  offset: number,
  { replaced, removed, hidden, restored }: CorrectionCounts,
): Promise<void> {
  const counts = [replaced, removed, hidden, restored];
  await sql.run(
    `INSERT IGNORE INTO round_correction (round_key, correction_id, shard, kafka_offset, reason,
       accepted_at, replaced, removed, hidden, restored) VALUES (?)`,
    [[roundKey, record.id, shard, offset, record.reason, record.at, ...counts]],
  );
}

const selectSpread = joinedSelect<{ roundKey: string; shards: number; ageMs: number }>(
  "roundKey",
  (keys) => [
    `SELECT round_key AS roundKey, COUNT(*) AS shards,
     TIMESTAMPDIFF(MICROSECOND, MAX(applied_at), NOW(3)) DIV 1000 AS ageMs FROM round_correction
   WHERE round_key IN (?) GROUP BY round_key, correction_id ORDER BY ageMs`,
    [keys],
  ],
);

/** How long ago the newest correction that only some shards have had arrived, if there is one. */
export async function partialCorrectionAgeMs(
  sql: Sql,
  round: RoundDefinition,
): Promise<number | undefined> {
  return (await selectSpread(sql, round.key)).find(({ shards }) => shards < round.rules.shards)
    ?.ageMs;
}

/** Those of these corrections that a shard has had. */
export async function readCorrectionIds(
  sql: Sql,
  { roundKey, shard }: ShardName,
  ids: string[],
): Promise<Set<string>> {
  if (ids.length === 0) return new Set();

  const rows = await sql.rows<{ id: string }>(
    "SELECT correction_id AS id FROM round_correction WHERE round_key = ? AND correction_id IN (?) AND shard = ?",
    [roundKey, ids, shard],
  );
  return new Set(rows.map(({ id }) => id));
}

export async function lowerCorrectionOffsets(
  sql: Sql,
  { roundKey, shard }: ShardName,
  shift: number,
): Promise<void> {
  await sql.run(
    "UPDATE round_correction SET kafka_offset = kafka_offset - ? WHERE round_key = ? AND shard = ?",
    [shift, roundKey, shard],
  );
}
