// The table round_score: one row for each player of a round.
import {
  playerOf,
  readListed,
  SEAT_COLUMNS,
  seatOf,
  roundsToAsk,
  selectOfPlayer,
  type Ledger,
  type ScoreRow,
  type Seat,
  type SeatRow,
  type Sql,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { rankedScore, shardOf, type Contender, type Player } from "@laurel/shared/ranking";
import { selectInShards, upsert, userIdIn, type Cell, type ShardName } from "./bulk.ts";
import { isSmallRound, patienceFor } from "./contender-store.ts";
import { roundsHeldBy } from "./reward-store.ts";

const TABLE = {
  name: "round_score",
  key: ["round_key", "shard", "user_id"],
  // prettier-ignore
  columns: [
    "listed", "score", "finished_at", "subscore", "version", "attributes",
    "last_finished_at", "cutoff", "hidden", "ban_stamp", "tie_index", ...SEAT_COLUMNS,
  ],
};

export const PLAYER_COLUMNS = [...TABLE.key, ...TABLE.columns];

export interface PlayerInShard {
  shard: ShardName;
  userId: string;
}

export function playerCells({ roundKey, shard }: ShardName, player: Player): Cell[] {
  const { counted, lastFinishedAt } = player;
  return [
    roundKey,
    shard,
    player.userId,
    rankedScore(player) ? 1 : 0,
    counted?.score ?? null,
    counted?.finishedAt ?? null,
    counted?.subscore || null,
    counted?.version || null,
    counted?.attributes ?? null,
    lastFinishedAt === counted?.finishedAt ? null : lastFinishedAt,
    player.cutoff,
    player.hidden ? 1 : null,
    player.banStamp || null,
    player.tieIndex,
    player.cohort ?? null,
    player.next?.division ?? null,
    player.next?.missed || null,
    player.next?.assigned ?? null,
  ];
}

/** The stored players, by round key followed by user id. */
export async function readPlayers(sql: Sql, wanted: PlayerInShard[]): Promise<Map<string, Player>> {
  const select = `SELECT round_key, user_id, ${TABLE.columns.slice(1).join(",")} FROM round_score`;
  const rows = await selectInShards<PlayerInShard, ScoreRow>(sql, select, wanted, userIdIn);
  return new Map(rows.map((row) => [row.round_key + row.user_id, playerOf(row)]));
}

export function writePlayers(
  sql: Sql,
  players: { shard: ShardName; player: Player }[],
): Promise<void> {
  return upsert(
    sql,
    TABLE,
    players.map(({ shard, player }) => playerCells(shard, player)),
  );
}

/** The next ids that have a row in a shard. */
export async function readPlayerIds(
  sql: Sql,
  { roundKey, shard }: ShardName,
  after: string,
  limit: number,
): Promise<string[]> {
  const rows = await sql.rows<{ userId: string }>(
    `SELECT user_id AS userId FROM round_score WHERE round_key = ? AND shard = ? AND user_id > ?
     ORDER BY user_id LIMIT ?`,
    [roundKey, shard, after, limit],
  );
  return rows.map(({ userId }) => userId);
}

const LISTED_PAGE = 5000;

/** Everyone who holds a rank, by shard and user id. Each page is of its own moment. */
export async function* listedPages(sql: Sql, round: RoundDefinition): AsyncGenerator<Contender[]> {
  for (let shard = 0; shard < round.rules.shards; shard++) {
    for (let after: string | undefined = ""; after !== undefined;) {
      const { entries, next } = await readListed(sql, round.key, shard, after, LISTED_PAGE);
      if (entries.length > 0) yield entries;
      after = next;
    }
  }
}

/**
 * The ids of a round's players, or of those who hold no rank, a page at a time. It leaves out those
 * of whom a league knows only the division.
 */
export async function* readUserIds(
  ledger: Ledger,
  roundKey: string,
  which: "all" | "unlisted",
): AsyncGenerator<string[]> {
  const select = `SELECT user_id AS userId FROM round_score 
    WHERE round_key = ? AND (? OR NOT listed) AND (cohort IS NOT NULL OR next_division IS NULL)`;
  const values = [roundKey, which === "all"];
  // A stream holds its connection meanwhile, and small rounds are too many for that.
  const pages = (await isSmallRound(ledger, roundKey))
    ? [await ledger.rows<{ userId: string }>(select, values)].filter((page) => page.length > 0)
    : ledger.pages<{ userId: string }>(select, values, 5000, await patienceFor(ledger, roundKey));

  for await (const page of pages) {
    yield page.map((row) => row.userId);
  }
}

/** The next players of a league's shard, by user id. */
export async function readSeatPage(
  sql: Sql,
  { roundKey, shard }: ShardName,
  after: string,
  limit: number,
): Promise<Seat[]> {
  const rows = await sql.rows<SeatRow>(
    `SELECT user_id, ${SEAT_COLUMNS.join()} FROM round_score
     WHERE round_key = ? AND shard = ? AND user_id > ? ORDER BY user_id LIMIT ?`,
    [roundKey, shard, after, limit],
  );
  return rows.map(seatOf);
}

/** The ids of a league's players who have played and have no cohort, by a hash of round and id. */
export async function* readWaiting(ledger: Ledger, roundKey: string): AsyncGenerator<string[]> {
  const select = `SELECT user_id AS userId FROM round_score
    WHERE round_key = ? AND cohort IS NULL AND COALESCE(last_finished_at, finished_at) IS NOT NULL
    ORDER BY UNHEX(SHA2(CONCAT(round_key, user_id), 256))`;
  const patienceMs = await patienceFor(ledger, roundKey);

  for await (const page of ledger.pages<{ userId: string }>(select, [roundKey], 2500, patienceMs)) {
    yield page.map((row) => row.userId);
  }
}

/** The rounds that have a row for a player. */
export async function roundsWithPlayer(sql: Sql, userId: string): Promise<string[]> {
  const found = new Set<string>();
  const select = "SELECT round_key AS roundKey FROM round_score";

  for await (const rounds of roundsToAsk(sql, userId)) {
    const rows = await selectOfPlayer<{ roundKey: string }>(sql, select, userId, rounds);
    for (const { roundKey } of rows) found.add(roundKey);

    // A frozen round may have lost its scores, and still know from the log who held a tier.
    const frozen = rounds.filter((round) => round.frozen).map(({ roundKey }) => roundKey);
    for (const roundKey of await roundsHeldBy(sql, userId, frozen)) found.add(roundKey);
  }
  return [...found];
}

/** Makes the players' ban stamps the lowest of their kind: 1 for a ban, and none for a lifting. */
export async function lowerBanStampsOf(
  sql: Sql,
  { key, rules }: RoundDefinition,
  userIds: string[],
): Promise<void> {
  await sql.run(
    `UPDATE round_score SET ban_stamp = NULLIF(ban_stamp % 2, 0)
     WHERE round_key = ? AND (shard, user_id) IN (?)`,
    [key, userIds.map((userId) => [shardOf(userId, rules.shards), userId])],
  );
}
