// Reads a shard's offset, players and events in one statement, and so as of one moment.
import { playerOf, type Ledger, type ScoreRow } from "@laurel/shared/ledger";
import type { ShardState } from "../shard/apply-record.ts";
import type { ShardPlayers } from "../shard/shard-players.ts";
import type { ShardName } from "../tables/bulk.ts";
import { checksumOf } from "../tables/checksum.ts";
import { EVENT_COLUMNS } from "../tables/event-store.ts";
import { PLAYER_COLUMNS } from "../tables/score-store.ts";

const PAGE_ROWS = 5000;
const OF_SHARD = "WHERE round_key = ? AND shard = ?";

export interface SnapshotRow extends ScoreRow {
  source: "player" | "event";
  event_id: string | null;
  listed: number | null;
}

export type ShardSnapshot = Pick<ShardState, "appliedOffset" | "sealed" | "frozen" | "league">;

const NO_RECORDS: ShardSnapshot = { appliedOffset: -1, sealed: 0, frozen: 0, league: null };

// Each part fills the columns that it has, and leaves the others NULL.
const SELECT_SNAPSHOT = `
  SELECT 'player' AS source, user_id, NULL AS event_id, score, finished_at, subscore, version,
    attributes, listed, hidden, last_finished_at, cutoff, ban_stamp, tie_index,
    cohort, next_division, missed, assigned,
    NULL AS appliedOffset, NULL AS sealed, NULL AS frozen, NULL AS league
  FROM round_score ${OF_SHARD}
  UNION ALL SELECT 'event', user_id, event_id, score, finished_at, subscore, version,
    attributes, NULL, NULL, NULL, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL
  FROM round_score_event ${OF_SHARD}
  UNION ALL SELECT 'shard', NULL, NULL, NULL, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL,
    applied_offset, sealed, frozen, league
  FROM round_shard ${OF_SHARD}`;

type Row = SnapshotRow | ({ source: "shard" } & ShardSnapshot);

export async function countRows(ledger: Ledger, { roundKey, shard }: ShardName): Promise<number> {
  const [row] = await ledger.rows<{ n: number }>(
    `SELECT (SELECT COUNT(*) FROM round_score ${OF_SHARD})
       + (SELECT COUNT(*) FROM round_score_event ${OF_SHARD}) AS n`,
    [roundKey, shard, roundKey, shard],
  );
  return row!.n;
}

/** Hands the players and events to `keep`, a page at a time. */
export async function readSnapshot(
  ledger: Ledger,
  { roundKey, shard }: ShardName,
  keep: (rows: SnapshotRow[]) => Promise<void>,
): Promise<ShardSnapshot> {
  const values = [roundKey, shard, roundKey, shard, roundKey, shard];
  let snapshot = NO_RECORDS;

  for await (const page of ledger.pages<Row>(SELECT_SNAPSHOT, values, PAGE_ROWS)) {
    snapshot = page.find((row) => row.source === "shard") ?? snapshot;
    await keep(page.filter((row) => row.source !== "shard"));
  }
  return snapshot;
}

export interface Checksums {
  players: number;
  events: number;
}

/** As `readSnapshot`, but it gives only checksums of the players and events. */
export async function readChecksums(
  ledger: Ledger,
  { roundKey, shard }: ShardName,
): Promise<ShardSnapshot & Checksums> {
  const select = `SELECT applied_offset AS appliedOffset, sealed, frozen, league,
      (SELECT ${checksumOf(PLAYER_COLUMNS)} FROM round_score ${OF_SHARD}) AS players,
      (SELECT ${checksumOf(EVENT_COLUMNS)} FROM round_score_event ${OF_SHARD}) AS events
    FROM round_shard ${OF_SHARD}`;
  // With no row of its own, a shard may still have players. No checksum is -1, so they are then read.
  let found = { ...NO_RECORDS, players: -1, events: -1 };

  for await (const [row] of ledger.pages<typeof found>(
    select,
    [roundKey, shard, roundKey, shard, roundKey, shard],
    1,
  )) {
    found = row ?? found;
  }
  return found;
}

export function addRow(players: ShardPlayers, row: SnapshotRow): void {
  const rows = players.rowsOf(row.user_id);

  if (row.source === "player") {
    rows.player = playerOf(row);
    rows.listed = !!row.listed;
    return;
  }
  (rows.events ??= new Map()).set(row.event_id!, {
    eventId: row.event_id!,
    score: row.score ?? 0,
    subscore: row.subscore ?? 0,
    finishedAt: row.finished_at!,
    version: row.version ?? 0,
    attributes: row.attributes,
    withdrawn: row.score === null,
  });
}
