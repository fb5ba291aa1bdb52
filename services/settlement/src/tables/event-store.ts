// The table round_score_event: the terms of each sum.
import { literal, type Ledger, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { shardOf, type PlayerEvent, type Result } from "@laurel/shared/ranking";
import { groupBy, upTo } from "@laurel/shared/runtime";
import { PAGE_ROWS, selectInShards, upsert, userIdIn, type Cell, type ShardName } from "./bulk.ts";
import { checksumOf } from "./checksum.ts";
import type { PlayerInShard } from "./score-store.ts";

const TABLE = {
  name: "round_score_event",
  key: ["round_key", "shard", "user_id", "event_id"],
  columns: ["score", "finished_at", "subscore", "version", "attributes"],
};

export const EVENT_COLUMNS = [...TABLE.key, ...TABLE.columns];

const SELECT_EVENTS = `SELECT round_key AS roundKey, user_id AS userId, event_id AS eventId,
  COALESCE(score, 0) AS score, COALESCE(subscore, 0) AS subscore, finished_at AS finishedAt,
  COALESCE(version, 0) AS version, attributes, score IS NULL AS withdrawn FROM round_score_event`;

type EventRow = PlayerEvent & { roundKey: string; userId: string };

/** By round key followed by user id. */
export type EventsByPlayer = Map<string, PlayerEvent[]>;

export interface EventInShard extends PlayerInShard {
  eventId: string;
}

function eventOf(row: EventRow): EventRow {
  row.withdrawn = Boolean(row.withdrawn);
  return row;
}

function byPlayer(rows: EventRow[]): EventsByPlayer {
  return groupBy(rows.map(eventOf), (row) => row.roundKey + row.userId);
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

/** What one source round is to these players of a season, by user id. */
export async function readTerms(
  sql: Sql,
  { key: roundKey, rules }: RoundDefinition,
  eventId: string,
  userIds: string[],
): Promise<Map<string, PlayerEvent>> {
  const shards = upTo(rules.shards).map((shard) => ({ roundKey, shard }));
  const wanted = userIds.map((userId) => ({
    shard: shards[shardOf(userId, rules.shards)]!,
    userId,
    eventId,
  }));

  const rows = await selectInShards<EventInShard, EventRow>(
    sql,
    SELECT_EVENTS,
    wanted,
    namedEvents,
  );
  return new Map(rows.map((row) => [row.userId, eventOf(row)]));
}

export async function readAllEvents(sql: Sql, players: PlayerInShard[]): Promise<EventsByPlayer> {
  return byPlayer(await selectInShards(sql, SELECT_EVENTS, players, userIdIn));
}

export function eventCells(shard: ShardName, userId: string, event: PlayerEvent): Cell[] {
  return [
    shard.roundKey,
    shard.shard,
    userId,
    event.eventId,
    event.withdrawn ? null : event.score,
    event.finishedAt,
    event.subscore || null,
    event.version || null,
    event.attributes,
  ];
}

export function writeEvents(
  sql: Sql,
  events: { shard: ShardName; userId: string; event: PlayerEvent }[],
): Promise<void> {
  return upsert(
    sql,
    TABLE,
    events.map(({ shard, userId, event }) => eventCells(shard, userId, event)),
  );
}

export async function readEventsOf(
  sql: Sql,
  shard: ShardName,
  userId: string,
): Promise<PlayerEvent[]> {
  return (await readAllEvents(sql, [{ shard, userId }])).get(shard.roundKey + userId) ?? [];
}

/** The terms that count for one event. */
export interface EventSummary {
  players: number;
  /** Of the `resultCells` of those who are no pseudonym. */
  checksum: number;
}

export function resultCells({
  userId,
  score,
  subscore,
  finishedAt,
}: Result & { userId: string }): Cell[] {
  return [userId, score, subscore || null, finishedAt];
}

/** By event id. It reads the whole round once. */
export async function summariseEvents(
  ledger: Ledger,
  roundKey: string,
): Promise<Map<string, EventSummary>> {
  const select = `SELECT event_id AS eventId, user_id LIKE 'erased:%' AS isErased, COUNT(*) AS players,
      ${checksumOf(["user_id", "score", "subscore", "finished_at"])} AS checksum
    FROM round_score_event WHERE round_key = ? AND score IS NOT NULL GROUP BY 1, 2`;
  const summaries = new Map<string, EventSummary>();

  for await (const page of ledger.pages<EventSummary & { eventId: string; isErased: number }>(
    select,
    [roundKey],
    PAGE_ROWS,
  )) {
    for (const { eventId, isErased, players, checksum } of page) {
      const known = summaries.get(eventId) ?? { players: 0, checksum: 0 };
      summaries.set(eventId, {
        players: known.players + players,
        checksum: isErased ? known.checksum : checksum,
      });
    }
  }
  return summaries;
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
