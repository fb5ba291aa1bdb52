// The table ban.
import {
  BAN_COLUMNS,
  joinedSelect,
  queueTasks,
  readBansOn,
  type Ledger,
  type Sql,
} from "@laurel/shared/ledger";
import {
  banAfter,
  EVERY_BOARD,
  type BanDefinition,
  type BanStep,
  type StampedBan,
} from "@laurel/shared/log";
import { banStampOf, roundKeyOf } from "@laurel/shared/ranking";
import { PAGE_ROWS } from "./bulk.ts";

/** An erasure must not be followed by records that name its player. */
const HAS_EXPIRED = `banned = TRUE AND expires_at <= ? AND NOT EXISTS
  (SELECT 1 FROM erasure WHERE done_at IS NULL AND erasure.user_id = ban.user_id)`;

/** One task revises settled rounds for all bans. No round has this key. */
const REVISING_TASK_KEY = roundKeyOf(EVERY_BOARD, "*bans");

export async function applyBanDefinition(
  sql: Sql,
  record: BanDefinition | BanStep,
  offset: number,
): Promise<void> {
  const { incarnation, userId } = record;
  const [known] = record.type === "ban" ? [] : await readBansOn(sql, [incarnation], [userId]);
  const ban = banAfter(known, record, offset);

  if (!ban) await deleteBan(sql, record);
  else if (ban !== known) await writeBan(sql, ban);
}

/** It is pending from when its stamp changes until its unsettled rounds have been told. */
export async function writeBan(sql: Sql, ban: StampedBan): Promise<void> {
  const { incarnation, userId, state, stamp, reason, at, since, expiresAt, reviseFrom } = ban;
  const row = [incarnation, userId, state === "banned", stamp, reason, at, true];

  await sql.run(
    `INSERT INTO ban (incarnation, user_id, banned, stamp, reason, changed_at, pending, since,
       expires_at, revise_from) VALUES (?)
     ON DUPLICATE KEY UPDATE pending = pending OR stamp <> VALUES(stamp), banned = VALUES(banned),
       stamp = VALUES(stamp), reason = VALUES(reason), changed_at = VALUES(changed_at),
       since = VALUES(since), expires_at = VALUES(expires_at), revise_from = VALUES(revise_from)`,
    [[...row, since, expiresAt, reviseFrom]],
  );
  if (reviseFrom !== null) await queueTasks(sql, "ban", [REVISING_TASK_KEY]);
}

export async function deleteBan(
  sql: Sql,
  { incarnation, userId }: Pick<BanDefinition, "incarnation" | "userId">,
): Promise<void> {
  await sql.run("DELETE FROM ban WHERE incarnation = ? AND user_id = ?", [incarnation, userId]);
}

export async function deleteBans(sql: Sql, incarnation: string): Promise<void> {
  await sql.run("DELETE FROM ban WHERE incarnation = ?", [incarnation]);
}

export function readBansOf(sql: Sql, userId: string): Promise<StampedBan[]> {
  return sql.rows(`SELECT ${BAN_COLUMNS} FROM ban WHERE user_id = ?`, [userId]);
}

/** Those that have yet to be sent to their rounds. The others are bans whose time is up. */
export function readDueBans(
  sql: Sql,
  nowMs: number,
  limit: number,
): Promise<(StampedBan & { pending: number })[]> {
  const select = `SELECT ${BAN_COLUMNS}, pending FROM ban`;
  return sql.rows(
    `(${select} WHERE pending = TRUE LIMIT ?)
     UNION ALL (${select} WHERE ${HAS_EXPIRED} AND NOT pending LIMIT ?)`,
    [limit, nowMs, limit],
  );
}

/** Those whose settled rounds have yet to be told, with the pending ones last. */
export function readBansToRevise(
  sql: Sql,
  limit: number,
): Promise<(StampedBan & { pending: number })[]> {
  return sql.rows(
    `SELECT ${BAN_COLUMNS}, pending FROM ban WHERE revise_from IS NOT NULL ORDER BY pending LIMIT ?`,
    [limit],
  );
}

export async function hasExpiredBans(
  sql: Sql,
  incarnations: string[],
  nowMs: number,
): Promise<boolean> {
  const select = `SELECT 1 FROM ban WHERE incarnation IN (?) AND ${HAS_EXPIRED} LIMIT 1`;
  return (await sql.rows(select, [incarnations, nowMs])).length > 0;
}

const selectBanning = joinedSelect<{ incarnation: string }>("incarnation", (incarnations) => [
  "SELECT DISTINCT incarnation FROM ban WHERE incarnation IN (?)",
  [incarnations],
]);

export async function hasBans(sql: Sql, incarnations: string[]): Promise<boolean> {
  return (
    (await Promise.all(incarnations.map((each) => selectBanning(sql, each)))).flat().length > 0
  );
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
  const select =
    "SELECT 1 FROM ban WHERE (pending = TRUE OR revise_from IS NOT NULL) AND user_id = ? LIMIT 1";
  return (await sql.rows(select, [userId])).length > 0;
}

export async function markBanSent(
  sql: Sql,
  { incarnation, userId, stamp }: StampedBan,
): Promise<void> {
  await sql.run(
    "UPDATE ban SET pending = FALSE WHERE incarnation = ? AND user_id = ? AND stamp = ?",
    [incarnation, userId, stamp],
  );
}

export function allBans(ledger: Ledger): AsyncIterable<StampedBan[]> {
  return ledger.pages(`SELECT ${BAN_COLUMNS} FROM ban`, [], PAGE_ROWS);
}

/** The players who have a stamp on a board, its source or all boards, a page at a time. */
export function stampedPlayers(
  ledger: Ledger,
  incarnation: string,
): AsyncIterable<{ userId: string }[]> {
  return ledger.pages(
    `SELECT user_id AS userId FROM ban JOIN board b
     ON ban.incarnation IN (b.incarnation, b.source_incarnation, ?) WHERE b.incarnation = ?`,
    [EVERY_BOARD, incarnation],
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
