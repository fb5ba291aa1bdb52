// What support needs to know of a player at a glance.
import { formatTime, type Profile, type User, type UserBan } from "@laurel/shared/contracts";
import {
  ROUNDS_PER_STEP,
  roundsToAsk,
  selectOfPlayer,
  selectRounds,
  shardsOfPlayer,
  type Sql,
} from "@laurel/shared/ledger";
import { EVERY_BOARD, type RoundDefinition } from "@laurel/shared/log";
import { isPseudonym } from "@laurel/shared/ranking";
import { chunksOf } from "@laurel/shared/runtime";
import { requireWarehouse, type Stores } from "../stores.ts";

/** Undefined if nothing is known of them. A pseudonym stands for nobody. */
export async function readSummary(stores: Stores, userId: string): Promise<User | undefined> {
  if (isPseudonym(userId)) return undefined;

  const [profile, bans, hidden] = await Promise.all([
    readProfile(stores.ledger, userId),
    readBans(stores.ledger, userId),
    roundsHiding(stores, userId),
  ]);
  const isKnown = profile || bans.length + hidden.length > 0 || (await hasPlayed(stores, userId));
  if (!isKnown) return undefined;

  return {
    user_id: userId,
    profile,
    bans: bans.filter(({ banned }) => banned).map(({ ban }) => ban),
    hidden: hidden.map(({ boardId, roundId }) => ({ board_id: boardId, round_id: roundId })),
  };
}

/** From MySQL and not the cache, which turns an outage into a missing profile. */
export async function readProfile(sql: Sql, userId: string): Promise<Profile | null> {
  const [row] = await sql.rows<{ profile: string }>(
    "SELECT profile FROM profile WHERE user_id = ?",
    [userId],
  );
  return row ? JSON.parse(row.profile) : null;
}

interface BanRow {
  boardId: string;
  banned: number;
  reason: string | null;
  changedAt: number;
  since: number | null;
  expiresAt: number | null;
}

/** Lifted ones too, whose time is that of the lifting. */
export async function readBans(
  sql: Sql,
  userId: string,
): Promise<{ banned: boolean; ban: UserBan }[]> {
  const rows = await sql.rows<BanRow>(
    `SELECT COALESCE(b.live_id, ban.incarnation) AS boardId, banned, reason, changed_at AS changedAt,
       since, expires_at AS expiresAt
     FROM ban LEFT JOIN board b ON b.incarnation = ban.incarnation
     WHERE user_id = ? AND (b.live_id IS NOT NULL OR ban.incarnation = ?) ORDER BY boardId`,
    [userId, EVERY_BOARD],
  );
  return rows.map(({ boardId, banned, reason, changedAt, since, expiresAt }) => ({
    banned: banned === 1,
    ban: {
      board_id: boardId,
      reason,
      banned_at: formatTime(changedAt),
      since: since === null ? null : formatTime(since),
      expires_at: expiresAt === null ? null : formatTime(expiresAt),
    },
  }));
}

/** Latest first. Every corrected round is asked, since hiding a banned player counts as no change. */
async function roundsHiding(stores: Stores, userId: string): Promise<RoundDefinition[]> {
  const { ledger } = stores;
  const corrected = await ledger.rows<{ roundKey: string }>(
    "SELECT DISTINCT round_key AS roundKey FROM round_correction",
  );
  const hiding: RoundDefinition[] = [];

  for (const step of chunksOf(corrected, ROUNDS_PER_STEP)) {
    const keys = step.map(({ roundKey }) => roundKey);
    const inLedger = await hiddenInLedger(ledger, userId, keys);

    // Asked second: a round is marked archived before its rows leave MySQL, so none falls between.
    const rounds = await selectRounds(ledger, { keys, onLiveBoard: true });
    const archived = rounds.filter(({ result }) => result?.archived).map(({ round }) => round);
    const found = new Set([...inLedger, ...(await hiddenInArchive(stores, userId, archived))]);

    hiding.push(...rounds.map(({ round }) => round).filter(({ key }) => found.has(key)));
  }
  return hiding.sort((a, b) => b.startsAt - a.startsAt);
}

async function hiddenInLedger(sql: Sql, userId: string, keys: string[]): Promise<string[]> {
  const select = "SELECT round_key AS roundKey, hidden FROM round_score";
  type Row = { roundKey: string; hidden: number | null };

  const rows = await selectOfPlayer<Row>(
    sql,
    select,
    userId,
    await shardsOfPlayer(sql, userId, keys),
  );
  return rows.filter(({ hidden }) => hidden).map(({ roundKey }) => roundKey);
}

async function hiddenInArchive(
  stores: Stores,
  userId: string,
  rounds: RoundDefinition[],
): Promise<string[]> {
  if (rounds.length === 0) return [];

  const rows = await requireWarehouse(stores).rows<{ roundKey: string }>(
    `SELECT round_key AS roundKey FROM accepted_once
     WHERE incarnation IN {incarnations:Array(String)} AND round_key IN {keys:Array(String)}
       AND user_id = {userId:String} AND kind IN ('hide', 'restore')
     GROUP BY round_key HAVING argMax(kind, kafka_offset) = 'hide'`,
    {
      userId,
      incarnations: [...new Set(rounds.map(({ incarnation }) => incarnation))],
      keys: rounds.map(({ key }) => key),
    },
  );
  return rows.map(({ roundKey }) => roundKey);
}

/** The cheapest question comes first. */
async function hasPlayed({ ledger, warehouse }: Stores, userId: string): Promise<boolean> {
  const history = "SELECT 1 FROM user_score_history WHERE user_id = ? LIMIT 1";
  if ((await ledger.rows(history, [userId])).length > 0) return true;

  for await (const rounds of roundsToAsk(ledger, userId)) {
    const rows = await selectOfPlayer(ledger, "SELECT 1 FROM round_score", userId, rounds);
    if (rows.length > 0) return true;
  }

  const accepted = "SELECT 1 FROM accepted_rows WHERE user_id = {userId:String} LIMIT 1";
  return warehouse !== undefined && (await warehouse.rows(accepted, { userId })).length > 0;
}
