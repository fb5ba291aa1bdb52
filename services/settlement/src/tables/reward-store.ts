// The tables round_reward_holder, round_reward_position and round_lost_reward. A holder counts only
// if the draft that named them became a revision.
import type { Ledger, Sql } from "@laurel/shared/ledger";
import type { Revision } from "@laurel/shared/log";
import { PAGE_ROWS } from "./bulk.ts";

const PAGE_PLAYERS = 2500;

const SELECT_HOLDERS =
  "SELECT DISTINCT user_id AS userId FROM round_reward_holder WHERE round_key = ? AND draft IN (?)";

async function selectHolders(
  sql: Sql,
  roundKey: string,
  revisions: Revision[],
  rest: string,
  values: unknown[],
): Promise<string[]> {
  if (revisions.length === 0) return [];

  const drafts = revisions.map(({ draft }) => draft);
  const rows = await sql.rows<{ userId: string }>(`${SELECT_HOLDERS} AND ${rest}`, [
    roundKey,
    drafts,
    ...values,
  ]);
  return rows.map((row) => row.userId);
}

/** Everyone who held a tier in any of these revisions, a page at a time. */
export async function* readHolders(
  sql: Sql,
  roundKey: string,
  revisions: Revision[],
): AsyncGenerator<string[]> {
  for (let after = ""; ;) {
    const page = await selectHolders(
      sql,
      roundKey,
      revisions,
      "user_id > ? ORDER BY user_id LIMIT ?",
      [after, PAGE_PLAYERS],
    );
    if (page.length === 0) return;

    yield page;
    after = page.at(-1)!;
  }
}

export async function readHoldersAmong(
  sql: Sql,
  roundKey: string,
  revisions: Revision[],
  userIds: string[],
): Promise<Set<string>> {
  if (userIds.length === 0) return new Set();
  return new Set(await selectHolders(sql, roundKey, revisions, "user_id IN (?)", [userIds]));
}

async function insertPlayers(
  sql: Sql,
  table: string,
  roundKey: string,
  draft: number,
  userIds: string[],
): Promise<void> {
  if (userIds.length === 0) return;

  const rows = userIds.map((userId) => [roundKey, draft, userId]);
  await sql.run("INSERT IGNORE INTO ?? (round_key, draft, user_id) VALUES ?", [table, rows]);
}

export function writeHolders(
  sql: Sql,
  roundKey: string,
  draft: number,
  userIds: string[],
): Promise<void> {
  return insertPlayers(sql, "round_reward_holder", roundKey, draft, userIds);
}

export async function writeHolderPositions(
  sql: Sql,
  { roundKey, draft }: { roundKey: string; draft: number },
  chunk: number,
  positions: number[],
): Promise<void> {
  await sql.run(
    "INSERT INTO round_reward_position (round_key, draft, chunk, positions) VALUES (?)",
    [[roundKey, draft, chunk, positions.join()]],
  );
}

export function writeLostRewards(
  sql: Sql,
  roundKey: string,
  draft: number,
  userIds: string[],
): Promise<void> {
  return insertPlayers(sql, "round_lost_reward", roundKey, draft, userIds);
}

export async function replaceHolder(
  sql: Sql,
  { roundKey, userId, drafts }: { roundKey: string; userId: string; drafts: number[] },
): Promise<void> {
  await sql.run("DELETE FROM round_reward_holder WHERE round_key = ? AND user_id = ?", [
    roundKey,
    userId,
  ]);
  for (const draft of drafts) await writeHolders(sql, roundKey, draft, [userId]);
}

export function allHolders(
  ledger: Ledger,
): AsyncIterable<{ roundKey: string; draft: number; userId: string }[]> {
  const select = "SELECT round_key AS roundKey, draft, user_id AS userId FROM round_reward_holder";
  return ledger.pages(select, [], PAGE_ROWS);
}

/** The players who lost their tier in a draft, in the order of their ids, from just after one. */
export async function readLostRewards(
  sql: Sql,
  { roundKey, draft }: { roundKey: string; draft: number },
  after: string,
  limit: number,
): Promise<string[]> {
  const rows = await sql.rows<{ userId: string }>(
    `SELECT user_id AS userId FROM round_lost_reward
     WHERE round_key = ? AND draft = ? AND user_id > ? ORDER BY user_id LIMIT ?`,
    [roundKey, draft, after, limit],
  );
  return rows.map((row) => row.userId);
}

/** Those of these rounds in which a player has held a tier. */
export async function roundsHeldBy(
  sql: Sql,
  userId: string,
  roundKeys: string[],
): Promise<string[]> {
  if (roundKeys.length === 0) return [];

  const rows = await sql.rows<{ roundKey: string }>(
    "SELECT round_key AS roundKey FROM round_reward_holder WHERE round_key IN (?) AND user_id = ?",
    [roundKeys, userId],
  );
  return rows.map((row) => row.roundKey);
}
