// Reading bans, which settlement copies from the log.
import { EVERY_BOARD, type BoardDefinition, type StampedBan } from "../log/index.ts";
import { combineBanStamps } from "../ranking/index.ts";
import { groupBy } from "../runtime/index.ts";
import type { Sql } from "./ledger.ts";

/** They make a row of the table `ban` a `StampedBan`. */
export const BAN_COLUMNS = `'ban' AS type, incarnation, user_id AS userId,
  IF(banned, 'banned', 'lifted') AS state, reason, changed_at AS at, since,
  expires_at AS expiresAt, revise_from AS reviseFrom, stamp`;

/** The incarnations whose bans hold on this board. */
export function bannedThrough({ incarnation, source }: BoardDefinition): string[] {
  return [incarnation, ...(source ? [source.incarnation] : []), EVERY_BOARD];
}

/** Lifted ones too. */
export async function readBansOn(
  sql: Sql,
  incarnations: string[],
  userIds: string[],
): Promise<StampedBan[]> {
  if (userIds.length === 0) return [];

  const select = `SELECT ${BAN_COLUMNS} FROM ban WHERE incarnation IN (?) AND user_id IN (?)`;
  return sql.rows(select, [incarnations, userIds]);
}

/** The stamps on this board of those players who have one. */
export async function readBanStamps(
  sql: Sql,
  board: BoardDefinition,
  userIds: string[],
): Promise<Map<string, number>> {
  return stampsOf(await readBansOn(sql, bannedThrough(board), userIds));
}

/** Every stamp on this board, if it has fewer bans than `limit`. */
export async function readFewBanStamps(
  sql: Sql,
  board: BoardDefinition,
  limit: number,
): Promise<Map<string, number> | undefined> {
  const select = `SELECT ${BAN_COLUMNS} FROM ban WHERE incarnation IN (?) LIMIT ?`;
  const bans = await sql.rows<StampedBan>(select, [bannedThrough(board), limit]);
  return bans.length < limit ? stampsOf(bans) : undefined;
}

/** Whether a ban or a lifting has yet to revise the settled rounds that ended at this time. */
export async function hasBanToRevise(
  sql: Sql,
  incarnations: string[],
  endsAt: number,
): Promise<boolean> {
  const select = "SELECT 1 FROM ban WHERE incarnation IN (?) AND revise_from < ? LIMIT 1";
  return (await sql.rows(select, [incarnations, endsAt])).length > 0;
}

function stampsOf(bans: StampedBan[]): Map<string, number> {
  const byPlayer = groupBy(bans, (ban) => ban.userId);
  return new Map(
    [...byPlayer].map(([userId, own]) => [userId, combineBanStamps(own.map((ban) => ban.stamp))]),
  );
}
