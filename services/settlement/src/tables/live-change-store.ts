// The table round_live_change: the entries that each batch changed in a round that live seasons
// follow. A row goes as soon as they have had it, and one that is missing costs only a full pass.
import { markerOffset, type ShardProgress, type Sql } from "@laurel/shared/ledger";
import type { Score } from "@laurel/shared/ranking";
import { lastChangeOf, type ChangeSpan } from "../live/progress.ts";
import { upsert } from "./bulk.ts";

const TABLE = {
  name: "round_live_change",
  key: ["round_key", "shard", "to_offset"],
  columns: ["from_offset", "players", "entries"],
};

/** With only an id, the player holds no rank. */
type PackedEntry =
  | [userId: string]
  | [
      userId: string,
      score: number,
      subscore: number,
      finishedAt: number,
      attributes: string | null,
    ];

export interface ChangedShard {
  progress: ShardProgress;
  fromChange: number;
  entries: Map<string, Score | null>;
}

export function writeChanges(sql: Sql, shards: ChangedShard[]): Promise<void> {
  const rows = shards.map(({ progress, fromChange, entries }) => {
    const packed = Array.from(entries, ([userId, entry]): PackedEntry => {
      return entry
        ? [userId, entry.score, entry.subscore, entry.finishedAt, entry.attributes]
        : [userId];
    });
    const { roundKey, shard } = progress;
    return [
      roundKey,
      shard,
      lastChangeOf(progress),
      fromChange,
      entries.size,
      JSON.stringify(packed),
    ];
  });
  return upsert(sql, TABLE, rows);
}

export function readSpans(sql: Sql, roundKey: string): Promise<ChangeSpan[]> {
  return sql.rows(
    `SELECT shard, from_offset AS \`from\`, to_offset AS \`to\`, players FROM round_live_change
     WHERE round_key = ?`,
    [roundKey],
  );
}

/** Each player's last entry in these spans, which are in order within each shard. */
export async function readChanges(
  sql: Sql,
  roundKey: string,
  spans: ChangeSpan[],
): Promise<Map<string, Score | null>> {
  const entries = new Map<string, Score | null>();
  if (spans.length === 0) return entries;

  const rows = await sql.rows<{ entries: string }>(
    `SELECT entries FROM round_live_change WHERE round_key = ? AND (shard, to_offset) IN (?)
     ORDER BY shard, to_offset`,
    [roundKey, spans.map(({ shard, to }) => [shard, to])],
  );
  if (rows.length < spans.length) throw new Error("another copy has sent these changes");

  for (const packed of rows.flatMap((row) => JSON.parse(row.entries) as PackedEntry[])) {
    if (packed.length === 1) entries.set(packed[0], null);
    else {
      const [userId, score, subscore, finishedAt, attributes] = packed;
      entries.set(userId, { score, subscore, finishedAt, attributes, version: 0 });
    }
  }
  return entries;
}

/** Deletes the changes up to where these shards of one round were. */
export async function deleteChanges(sql: Sql, shards: ShardProgress[]): Promise<void> {
  if (shards.length === 0) return;

  await sql.run(
    `DELETE FROM round_live_change WHERE round_key = ?
       AND (${shards.map(() => "(shard = ? AND to_offset <= ?)").join(" OR ")})`,
    [shards[0]!.roundKey, ...shards.flatMap((shard) => [shard.shard, lastChangeOf(shard)])],
  );
}

/** The rounds whose live seasons have yet to hear of an erasure. */
export async function roundsWithUnsentErasure(sql: Sql): Promise<string[]> {
  const rows = await sql.rows<ShardProgress & { from: number }>(
    `SELECT c.round_key AS roundKey, c.from_offset AS \`from\`, s.erased_offset AS erasedOffset,
       s.lost_logs AS lostLogs
     FROM round_live_change c JOIN round_shard s ON s.round_key = c.round_key AND s.shard = c.shard
     WHERE s.erased_offset >= 0`,
  );
  const unsent = rows.filter((row) => row.from < markerOffset(row, row.erasedOffset));
  return [...new Set(unsent.map(({ roundKey }) => roundKey))];
}
