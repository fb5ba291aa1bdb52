// The table ban.
import type { Ledger, Sql } from "@laurel/shared/ledger";
import type { BanDefinition } from "@laurel/shared/log";
import { banStampOf, combineBanStamps } from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import { PAGE_ROWS } from "./bulk.ts";

export interface Ban {
  incarnation: string;
  userId: string;
  stamp: number;
  reason: string | null;
}

const SELECT_BANS = "SELECT incarnation, user_id AS userId, stamp, reason FROM ban";

export async function writeBan(sql: Sql, ban: BanDefinition, offset: number): Promise<void> {
  const { incarnation, userId, state, reason, at } = ban;
  if (state === "erased") {
    await sql.run("DELETE FROM ban WHERE incarnation = ? AND user_id = ?", [incarnation, userId]);
    return;
  }

  const banned = state === "banned";
  await sql.run(
    `INSERT INTO ban (incarnation, user_id, banned, stamp, reason, changed_at, pending) VALUES (?)
     ON DUPLICATE KEY UPDATE banned = VALUES(banned), stamp = VALUES(stamp), reason = VALUES(reason),
       changed_at = VALUES(changed_at), pending = TRUE`,
    [[incarnation, userId, banned, banStampOf(offset, banned), reason, at, true]],
  );
}

export async function deleteBans(sql: Sql, incarnation: string): Promise<void> {
  await sql.run("DELETE FROM ban WHERE incarnation = ?", [incarnation]);
}

/** The stamps of those players who have one on any of these boards. */
export async function readBanStamps(
  sql: Sql,
  incarnations: string[],
  userIds: string[],
): Promise<Map<string, number>> {
  if (userIds.length === 0) return new Map();

  const bans = await sql.rows<Ban>(`${SELECT_BANS} WHERE incarnation IN (?) AND user_id IN (?)`, [
    incarnations,
    userIds,
  ]);
  const byPlayer = groupBy(bans, (ban) => ban.userId);
  return new Map(
    [...byPlayer].map(([userId, own]) => [userId, combineBanStamps(own.map((ban) => ban.stamp))]),
  );
}

export function readBansOf(sql: Sql, userId: string): Promise<Ban[]> {
  return sql.rows(`${SELECT_BANS} WHERE user_id = ?`, [userId]);
}

export function readPendingBans(sql: Sql, limit: number): Promise<Ban[]> {
  return sql.rows(`${SELECT_BANS} WHERE pending = TRUE LIMIT ?`, [limit]);
}

export async function hasBans(sql: Sql, incarnations: string[]): Promise<boolean> {
  const select = "SELECT 1 FROM ban WHERE incarnation IN (?) LIMIT 1";
  return (await sql.rows(select, [incarnations])).length > 0;
}

/** Whether a ban or lifting that was logged before `offset` has yet to be sent to its rounds. */
export async function hasPendingBans(
  sql: Sql,
  incarnations: string[],
  offset: number,
): Promise<boolean> {
  const select =
    "SELECT 1 FROM ban WHERE pending = TRUE AND incarnation IN (?) AND stamp < ? LIMIT 1";
  return (await sql.rows(select, [incarnations, banStampOf(offset, false)])).length > 0;
}

export async function hasPendingBanOf(sql: Sql, userId: string): Promise<boolean> {
  const select = "SELECT 1 FROM ban WHERE pending = TRUE AND user_id = ? LIMIT 1";
  return (await sql.rows(select, [userId])).length > 0;
}

export async function markBanSent(sql: Sql, { incarnation, userId, stamp }: Ban): Promise<void> {
  await sql.run(
    "UPDATE ban SET pending = FALSE WHERE incarnation = ? AND user_id = ? AND stamp = ?",
    [incarnation, userId, stamp],
  );
}

export type StampedBan = BanDefinition & { stamp: number };

export function allBans(ledger: Ledger): AsyncIterable<StampedBan[]> {
  return ledger.pages(
    `SELECT 'ban' AS type, incarnation, user_id AS userId, IF(banned, 'banned', 'lifted') AS state,
       reason, changed_at AS at, stamp FROM ban`,
    [],
    PAGE_ROWS,
  );
}

/** The players who have a stamp on a board or on its source, a page at a time. */
export function stampedPlayers(
  ledger: Ledger,
  incarnation: string,
): AsyncIterable<{ userId: string }[]> {
  return ledger.pages(
    `SELECT user_id AS userId FROM ban JOIN board b
     ON ban.incarnation IN (b.incarnation, b.source_incarnation) WHERE b.incarnation = ?`,
    [incarnation],
    PAGE_ROWS,
  );
}

export async function markEveryBanUnsent(sql: Sql): Promise<void> {
  await sql.run("UPDATE ban SET pending = TRUE");
}

/** Makes each stamp the lowest of its kind: 1 for a ban, and 0 for a lifting. */
export async function lowerStamps(sql: Sql): Promise<void> {
  await sql.run("UPDATE ban SET stamp = stamp % 2");
}
