import type { Warehouse } from "@laurel/shared/warehouse";
import { rowsWritten } from "../metrics.ts";
import { startMutations, type Mutating } from "./mutations.ts";

/** What the rows of one record have in common. */
export type RecordColumns = [
  incarnation: string,
  roundKey: string,
  boardId: string,
  roundId: string,
  decimals: number,
  acceptedAt: number,
  shard: number,
  kafkaOffset: number,
  correctionId: string,
  reason: string,
];

export type PlayerColumns = [
  kind: "score" | "replace" | "remove" | "hide" | "restore" | "ban" | "unban",
  userId: string,
  score: number,
  subscore: number,
  finishedAt: number | null,
  version: number,
  eventId: string,
  attributes: string,
];

export interface AcceptedRecord {
  record: RecordColumns;
  players: PlayerColumns[];
}

const COLUMNS = `incarnation round_key board_id round_id decimals accepted_at shard kafka_offset
  correction_id reason record_index kind user_id score subscore finished_at version event_id
  attributes`.split(/\s+/);

/** A correction's reason is repeated on each of its rows, so a batch can be far larger than it was. */
const MAX_INSERT_CHARACTERS = 32 * 2 ** 20;

export async function insertAccepted(
  warehouse: Warehouse,
  records: Iterable<AcceptedRecord>,
): Promise<void> {
  let texts: string[] = [];
  let [rows, characters] = [0, 0];
  const flush = async (): Promise<void> => {
    await warehouse.insert("accepted_rows", COLUMNS, texts);
    rowsWritten.inc({ table: "accepted_rows" }, rows);
    [texts, rows, characters] = [[], 0, 0];
  };

  for (const { record, players } of records) {
    if (players.length === 0) continue;

    // One text for each record, since a batch of separate rows keeps the garbage collector busy.
    const opening = JSON.stringify(record).slice(0, -1);
    const text = players
      .map((player, index) => `${opening},${index},${JSON.stringify(player).slice(1)}`)
      .join("\n");
    texts.push(text);
    rows += players.length;
    characters += text.length;
    if (characters > MAX_INSERT_CHARACTERS) await flush();
  }
  await flush();
}

export interface PlayerInRound {
  incarnation: string;
  roundKey: string;
  userId: string;
}

/** Names a row by where the log holds it, and so not by its player. */
export interface AcceptedPlace {
  roundKey: string;
  acceptedAt: number;
  shard: number;
  offset: number;
  index: number;
}

export type FoundAccepted = AcceptedPlace & { userId: string };

export function findAccepted(
  warehouse: Warehouse,
  players: PlayerInRound[],
): Promise<FoundAccepted[]> {
  return warehouse.rowsFor(
    `SELECT DISTINCT round_key AS roundKey, user_id AS userId, accepted_at AS acceptedAt,
       shard, kafka_offset AS offset, record_index AS index
     FROM accepted_rows
     WHERE (incarnation, round_key, user_id) IN (
       SELECT untuple(arrayJoin(arrayZip(
         {incarnations:Array(String)}, {roundKeys:Array(String)}, {userIds:Array(String)}))))`,
    {
      incarnations: players.map((player) => player.incarnation),
      roundKeys: players.map((player) => player.roundKey),
      userIds: players.map((player) => player.userId),
    },
    { timeoutMs: 60_000 },
  );
}

export function startDeletingAccepted(stores: Mutating, places: AcceptedPlace[]): Promise<void> {
  return startMutations(
    stores,
    `ALTER TABLE accepted_rows DELETE WHERE round_key IN {roundKeys:Array(String)}
     AND concatWithSeparator('_', round_key, accepted_at, shard, kafka_offset, record_index)
       IN {places:Array(String)}`,
    {
      roundKeys: places.map((place) => place.roundKey),
      places: places.map((p) => [p.roundKey, p.acceptedAt, p.shard, p.offset, p.index].join("_")),
    },
  );
}

/** Starts deleting the rows of these boards, if they have any. */
export async function startDeletingBoards(stores: Mutating, incarnations: string[]): Promise<void> {
  const ofBoards = "incarnation IN {incarnations:Array(String)}";
  const found = await stores.warehouse.rowsFor(
    `SELECT 1 FROM accepted_rows WHERE ${ofBoards} LIMIT 1`,
    { incarnations },
  );
  if (found.length === 0) return;

  await startMutations(stores, `ALTER TABLE accepted_rows DELETE WHERE ${ofBoards}`, {
    incarnations,
  });
}
