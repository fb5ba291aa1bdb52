// The tables round_standing and user_score_history, which hold the same results by round and by
// player. A standing is written before its history and deleted after it, so it can always lead to it.
import {
  joinedWrite,
  KEPT_STANDINGS,
  literal,
  type ShardProgress,
  type Sql,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import type { Standing } from "@laurel/shared/ranking";
import { insert, type Cell } from "./bulk.ts";
import { SMALL_ROUND } from "./contender-store.ts";
import type { DraftName } from "./draft-store.ts";

const DELETE_CHUNK = 2000;

// prettier-ignore
const STANDING_COLUMNS = [
  "round_key", "draft", "position", "final_rank", "ahead", "user_id", "score", "finished_at", "subscore", "attributes",
  "group_places",
];
const HISTORY_COLUMNS = [
  "user_id",
  "ends_at",
  "round_key",
  "draft",
  "position",
  "final_rank",
  "score",
];

interface Rows {
  byRound: Cell[][];
  byPlayer: Cell[][];
}

async function insertAll(sql: Sql, all: Rows[]): Promise<void> {
  await insert(
    sql,
    "round_standing",
    STANDING_COLUMNS,
    all.flatMap(({ byRound }) => byRound),
  );
  await insert(
    sql,
    "user_score_history",
    HISTORY_COLUMNS,
    all.flatMap(({ byPlayer }) => byPlayer),
  );
}

const insertJoined = joinedWrite(insertAll);

export async function writeStandings(
  sql: Sql,
  { key, endsAt }: RoundDefinition,
  draft: number,
  standings: Standing[],
): Promise<void> {
  if (standings.length === 0) return;

  // prettier-ignore
  const byRound = standings.map((s) => [
    key, draft, s.position, s.rank, s.ahead, s.userId, s.score, s.finishedAt, s.subscore || null, s.attributes,
    s.groupPlaces,
  ]);
  const byPlayer = standings.map((s) => [
    s.userId,
    endsAt,
    key,
    draft,
    s.position,
    s.rank,
    s.score,
  ]);

  const rows = { byRound, byPlayer };
  await (standings.length > SMALL_ROUND ? insertAll(sql, [rows]) : insertJoined(sql, rows));
}

/** Deletes a draft's history, and its standings after the first `keep`, in small statements. */
export async function deleteStandings(
  sql: Sql,
  { roundKey, endsAt, draft }: DraftName,
  keep: number,
  signal: AbortSignal,
): Promise<void> {
  for (let after = 0; ;) {
    signal.throwIfAborted();
    const rows = await sql.rows<{ position: number; userId: string }>(
      `SELECT position, user_id AS userId FROM round_standing
       WHERE round_key = ? AND draft = ? AND position > ? ORDER BY position LIMIT ?`,
      [roundKey, draft, after, DELETE_CHUNK],
    );
    if (rows.length === 0) return;

    const last = rows.at(-1)!.position;
    await sql.run(
      `DELETE FROM user_score_history WHERE user_id IN (${rows.map((row) => literal(row.userId)).join(",")})
       AND ends_at = ${endsAt} AND round_key = ${literal(roundKey)} AND draft = ${draft}`,
    );
    await sql.run(
      "DELETE FROM round_standing WHERE round_key = ? AND draft = ? AND position > ? AND position <= ?",
      [roundKey, draft, Math.max(after, keep), last],
    );
    after = last;
  }
}

/** Puts a pseudonym in a player's place, in every draft of a round. */
export async function renameInStandings(
  sql: Sql,
  { roundKey, frozen }: Pick<ShardProgress, "roundKey" | "frozen">,
  userId: string,
  { userId: pseudonym, attributes }: { userId: string; attributes?: string },
): Promise<void> {
  const places = await sql.rows<Record<string, unknown> & { draft: number; position: number }>(
    `SELECT ${HISTORY_COLUMNS.join(",")} FROM user_score_history WHERE user_id = ? AND round_key = ?`,
    [userId, roundKey],
  );
  const rename =
    "UPDATE round_standing SET user_id = ?, attributes = ? WHERE round_key = ? AND user_id = ?";
  const values = [pseudonym, attributes ?? null, roundKey, userId];

  for (const place of places) {
    await sql.run(`${rename} AND draft = ? AND position = ?`, [
      ...values,
      place.draft,
      place.position,
    ]);
    await sql.run("INSERT IGNORE INTO user_score_history SET ?", [
      { ...place, user_id: pseudonym },
    ]);
  }
  await sql.run("DELETE FROM user_score_history WHERE user_id = ? AND round_key = ?", [
    userId,
    roundKey,
  ]);

  // An archived round has no history left to lead to its Top 100. In any other, such a standing is of a
  // draft that is being written, and must keep its id to lead to the history that is about to follow.
  if (!frozen) return;

  const drafts = await sql.rows<{ draft: number }>(
    "SELECT draft FROM round_draft WHERE round_key = ?",
    [roundKey],
  );
  for (const { draft } of drafts) {
    await sql.run(`${rename} AND draft = ? AND position <= ?`, [...values, draft, KEPT_STANDINGS]);
  }
}

/** Whether standings that wait to be tidied away, in any of these rounds, still name the player. */
export async function hasReplacedStandings(
  sql: Sql,
  userId: string,
  roundKeys: string[],
): Promise<boolean> {
  if (roundKeys.length === 0) return false;

  const drafts = await sql.rows<{ roundKey: string; draft: number }>(
    "SELECT round_key AS roundKey, draft FROM user_score_history WHERE user_id = ? AND round_key IN (?)",
    [userId, roundKeys],
  );
  if (drafts.length === 0) return false;

  const discarded = await sql.rows(
    "SELECT 1 FROM round_draft WHERE (round_key, draft) IN (?) AND state = 'discarded'",
    [drafts.map(({ roundKey, draft }) => [roundKey, draft])],
  );
  return discarded.length > 0;
}
