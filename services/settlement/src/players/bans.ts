// Tells a board's unsettled rounds of a ban, or of its lifting. Rounds that open later learn of it
// from the stamp on each of the player's scores.
import {
  APPLIED_MODERATION,
  APPLIED_REVISIONS,
  boardsDerivedFrom,
  findIncarnation,
  RESTORED_DEFINITIONS,
  selectRounds,
  waitToCatchUp,
  waitToReach,
  type Sql,
} from "@laurel/shared/ledger";
import { shardMessage, type BoardDefinition, type RoundDefinition } from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { pollUntil } from "@laurel/shared/runtime";
import { waitForRound } from "../apply/wait-for-round.ts";
import type { Stores } from "../stores.ts";
import {
  hasBans,
  hasPendingBans,
  markBanSent,
  readBanStamps,
  readPendingBans,
  type Ban,
} from "../tables/ban-store.ts";

const BANS_AT_ONCE = 200;
const BANS_SENT_MS = 10_000;
const BANS_APPLIED_MS = 5000;

export async function sendPendingBans(stores: Stores): Promise<void> {
  const { ledger, signal } = stores;
  if ((await readPendingBans(ledger, 1)).length === 0) return;

  // A replay must know which rounds have settled, and which bans were lifted, before it sends any.
  for (const subscription of [RESTORED_DEFINITIONS, APPLIED_REVISIONS, APPLIED_MODERATION]) {
    await waitToCatchUp(stores, subscription, signal);
  }

  for (const ban of await readPendingBans(ledger, BANS_AT_ONCE)) {
    const board = await findIncarnation(ledger, ban.incarnation);
    const boards = board ? [board, ...(await boardsDerivedFrom(ledger, ban.incarnation))] : [];
    for (const each of boards) await sendBan(stores, each, ban);
    await markBanSent(ledger, ban);
  }
}

/**
 * Waits until a round has had the bans that were accepted so far. They travel by another topic
 * than its seals, so after an outage it could settle first, and would then never be told.
 */
export async function waitForBans(stores: Stores, round: RoundDefinition): Promise<void> {
  const { ledger, log, signal } = stores;
  const ends = await log.ends("definitions");
  await waitToReach(ledger, APPLIED_MODERATION, ends, signal);

  const board = await findIncarnation(ledger, round.incarnation);
  if (!board || !(await hasBans(ledger, bannedThrough(board)))) return;

  const areSent = async (): Promise<boolean> =>
    !(await hasPendingBans(ledger, bannedThrough(board), ends.get(0)!));
  if (!(await pollUntil(areSent, { withinMs: BANS_SENT_MS, signal }))) {
    throw new Error("the board's bans are still being sent");
  }

  // A backlog of scores must not hold settling up: a ban that is behind one makes a new revision.
  await waitForRound({ ...stores, signal: AbortSignal.timeout(BANS_APPLIED_MS) }, round).catch(
    () => {},
  );
}

/** The boards whose bans hold on this one. */
function bannedThrough({ incarnation, source }: BoardDefinition): string[] {
  return source ? [incarnation, source.incarnation] : [incarnation];
}

async function sendBan(
  { ledger, log }: Stores,
  board: BoardDefinition,
  { userId, reason }: Ban,
): Promise<void> {
  const banStamp = (await readBanStamps(ledger, bannedThrough(board), [userId])).get(userId);
  if (banStamp === undefined) return;

  const rounds = await unsettledRounds(ledger, board);
  await log.append(
    rounds.map((round) =>
      shardMessage(round, shardOf(userId, round.rules.shards), {
        type: "ban",
        userId,
        banStamp,
        reason,
      }),
    ),
  );
}

async function unsettledRounds(sql: Sql, board: BoardDefinition): Promise<RoundDefinition[]> {
  const stored = await selectRounds(sql, {
    incarnation: board.incarnation,
    started: true,
    settled: false,
    revised: false,
  });
  return stored.map(({ round }) => round);
}
