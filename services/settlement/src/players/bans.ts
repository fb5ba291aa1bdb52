// Tells a board's unsettled rounds of a ban, or of its lifting. Rounds that open later learn of it
// from the stamp on each of the player's scores.
import {
  APPLIED_MODERATION,
  APPLIED_REVISIONS,
  bannedThrough,
  boardsDerivedFrom,
  findIncarnation,
  readBansOn,
  RESTORED_DEFINITIONS,
  selectBoards,
  selectRounds,
  waitToCatchUp,
  type Sql,
} from "@laurel/shared/ledger";
import {
  definitionMessage,
  EVERY_BOARD,
  shardMessage,
  type BanStep,
  type BoardDefinition,
  type OutgoingMessage,
  type RoundDefinition,
  type StampedBan,
} from "@laurel/shared/log";
import { combineBanStamps, shardOf } from "@laurel/shared/ranking";
import { pollUntil } from "@laurel/shared/runtime";
import { waitForRound } from "../apply/wait-for-round.ts";
import type { Stores } from "../stores.ts";
import {
  hasBans,
  hasExpiredBans,
  hasPendingBans,
  markBanSent,
  readDueBans,
} from "../tables/ban-store.ts";

const BANS_AT_ONCE = 200;
const BANS_SENT_MS = 10_000;
const BANS_APPLIED_MS = 5000;

export async function sendPendingBans(stores: Stores): Promise<void> {
  const { ledger, signal } = stores;
  if ((await readDueBans(ledger, Date.now(), 1)).length === 0) return;

  // A replay must know which rounds have settled, and which bans were lifted, before it sends any.
  for (const subscription of [RESTORED_DEFINITIONS, APPLIED_REVISIONS, APPLIED_MODERATION]) {
    await waitToCatchUp(stores, subscription, signal);
  }

  const due = await readDueBans(ledger, Date.now(), BANS_AT_ONCE);
  await stores.log.append(due.filter((ban) => !ban.pending).map((ban) => stepOf(ban, "expired")));

  for (const ban of due.filter(({ pending }) => pending)) {
    for (const board of await boardsUnder(ledger, ban)) await tellUnsettled(stores, board, ban);
    await markBanSent(ledger, ban);
  }
}

/**
 * Waits until a round has had the bans that were accepted so far. They travel by another topic
 * than its seals, so after an outage it could settle first, and would then never be told.
 */
export async function waitForBans(stores: Stores, round: RoundDefinition): Promise<void> {
  const { ledger, log, signal } = stores;
  await waitToCatchUp(stores, APPLIED_MODERATION, signal);

  const board = await findIncarnation(ledger, round.incarnation);
  if (!board || !(await hasBans(ledger, bannedThrough(board)))) return;

  const waitWhile = async (isOwed: () => Promise<boolean>): Promise<void> => {
    if (await pollUntil(async () => !(await isOwed()), { withinMs: BANS_SENT_MS, signal })) return;
    throw new Error("the board's bans are still being sent");
  };
  const nowMs = Date.now();
  await waitWhile(() => hasExpiredBans(ledger, bannedThrough(board), nowMs));

  const end = (await log.ends("definitions")).get(0)!;
  await waitWhile(() => hasPendingBans(ledger, bannedThrough(board), end));

  // A backlog of scores must not hold settling up: a ban that is behind one makes a new revision.
  await waitForRound({ ...stores, signal: AbortSignal.timeout(BANS_APPLIED_MS) }, round).catch(
    () => {},
  );
}

/** The boards on which a ban holds. */
export async function boardsUnder(
  sql: Sql,
  { incarnation }: StampedBan,
): Promise<BoardDefinition[]> {
  if (incarnation === EVERY_BOARD) return selectBoards(sql, "live_id IS NOT NULL");

  const board = await findIncarnation(sql, incarnation);
  return board ? [board, ...(await boardsDerivedFrom(sql, incarnation))] : [];
}

async function tellUnsettled(
  { ledger, log }: Stores,
  board: BoardDefinition,
  ban: StampedBan,
): Promise<void> {
  const bans = await readBansOn(ledger, bannedThrough(board), [ban.userId]);
  if (bans.length === 0) return;

  const stamp = combineBanStamps(bans.map((each) => each.stamp));
  const { incarnation } = board;
  const unsettled = await selectRounds(ledger, {
    incarnation,
    started: true,
    settled: false,
    revised: false,
  });
  await log.append(unsettled.map(({ round }) => banMessage(round, ban, stamp)));
}

export function banMessage(
  round: RoundDefinition,
  ban: StampedBan,
  banStamp: number,
): OutgoingMessage {
  const { userId } = ban;
  const reason = ban.state === "banned" ? ban.reason : null;
  const shard = shardOf(userId, round.rules.shards);
  return shardMessage(round, shard, { type: "ban", userId, banStamp, reason });
}

export function stepOf(
  { incarnation, userId, at }: StampedBan,
  step: BanStep["step"],
): OutgoingMessage {
  return definitionMessage({ type: "ban-step", incarnation, userId, at, step });
}
