// The table round_score_event: the terms of each sum.
import { literal, type Ledger, type Sql } from "@laurel/shared/ledger";
import type { PlayerEvent } from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import { PAGE_ROWS, selectInShards, upsert, userIdIn, type ShardName } from "./bulk.ts";
import type { PlayerInShard } from "./score-store.ts";

const TABLE = {
  name: "round_score_event",
  key: ["round_key", "shard", "user_id", "event_id"],
  columns: ["score", "finished_at", "subscore", "version", "attributes"],
};

const SELECT_EVENTS = `SELECT round_key AS roundKey, user_id AS userId, event_id AS eventId,
  COALESCE(score, 0) AS score, COALESCE(subscore, 0) AS subscore, finished_at AS finishedAt,
  COALESCE(version, 0) AS version, attributes, score IS NULL AS withdrawn FROM round_score_event`;

type EventRow = PlayerEvent & { roundKey: string; userId: string };

/** By round key followed by user id. */
export type EventsByPlayer = Map<string, PlayerEvent[]>;

export interface EventInShard extends PlayerInShard {
  eventId: string;
}

function byPlayer(rows: EventRow[]): EventsByPlayer {
  for (const row of rows) row.withdrawn = Boolean(row.withdrawn);
  return groupBy(rows, (row) => row.roundKey + row.userId);
}

/** Many players usually share one event id: a match, or a source round. */
function namedEvents(wanted: EventInShard[]): string {
  const byEvent = groupBy(wanted, ({ eventId }) => eventId);
  if (byEvent.size === 1)
    return `${userIdIn(wanted)} AND event_id = ${literal(wanted[0]!.eventId)}`;

  const pairs = wanted.map(({ userId, eventId }) => `(${literal(userId)},${literal(eventId)})`);
  return `(user_id, event_id) IN (${pairs.join(",")})`;
}

export async function readEvents(sql: Sql, wanted: EventInShard[]): Promise<EventsByPlayer> {
  return byPlayer(await selectInShards(sql, SELECT_EVENTS, wanted, namedEvents));
}

export async function readAllEvents(sql: Sql, players: PlayerInShard[]): Promise<EventsByPlayer> {
  return byPlayer(await selectInShards(sql, SELECT_EVENTS, players, userIdIn));
}

export function writeEvents(
  sql: Sql,
  events: { shard: ShardName; userId: string; event: PlayerEvent }[],
): Promise<void> {
  const rows = events.map(({ shard, userId, event }) => [
    shard.roundKey,
    shard.shard,
    userId,
    event.eventId,
    event.withdrawn ? null : event.score,
    event.finishedAt,
    event.subscore || null,
    event.version || null,
    event.attributes,
  ]);
  return upsert(sql, TABLE, rows);
}

export async function readEventsOf(
  sql: Sql,
  shard: ShardName,
  userId: string,
): Promise<PlayerEvent[]> {
  return (await readAllEvents(sql, [{ shard, userId }])).get(shard.roundKey + userId) ?? [];
}

/** By event id, for how many players of a round it counts. */
export async function countEvents(sql: Sql, roundKey: string): Promise<Map<string, number>> {
  const rows = await sql.rows<{ eventId: string; players: number }>(
    `SELECT event_id AS eventId, COUNT(score) AS players FROM round_score_event
     WHERE round_key = ? GROUP BY event_id`,
    [roundKey],
  );
  return new Map(rows.map(({ eventId, players }) => [eventId, players]));
}

export interface EventHolder {
  userId: string;
  version: number;
}

/** The players for whom an event counts, a page at a time. It reads the whole round. */
export function playersWithEvent(
  ledger: Ledger,
  roundKey: string,
  eventId: string,
): AsyncIterable<EventHolder[]> {
  return ledger.pages(
    `SELECT user_id AS userId, COALESCE(version, 0) AS version FROM round_score_event
     WHERE round_key = ? AND event_id = ? AND score IS NOT NULL`,
    [roundKey, eventId],
    PAGE_ROWS,
  );
}
