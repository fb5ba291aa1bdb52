// Making, moving, cancelling and closing rounds by hand.
import {
  formatTime,
  invalidField,
  isRoundAlias,
  Problem,
  type MoveFields,
  type RoundFields,
} from "@laurel/shared/contracts";
import { findBoard, findRound, type Sql, type StoredRound } from "@laurel/shared/ledger";
import type { BoardDefinition, RoundDefinition } from "@laurel/shared/log";
import { roundKeyOf } from "@laurel/shared/ranking";
import { requireBoard } from "../boards/board-changes.ts";
import { lockBoard } from "../boards/board-store.ts";
import { advance, closeAt, newRound } from "../calendar/life.ts";
import { cancelledRound, movedRound } from "../calendar/move.ts";
import type { Write } from "../definitions/writer.ts";
import { checkLeagueRound } from "./league-rounds.ts";
import { lockRounds, saveRounds } from "./round-store.ts";

/** A caller's "now" may be this far ahead of ours. */
const CLOCK_SKEW_MS = 2000;

export interface RoundOnBoard extends StoredRound {
  board: BoardDefinition;
}

export interface RoundNames {
  board_id: string;
  round_id: string;
}

export function requireRound(found: StoredRound | undefined, idOrAlias: string): StoredRound {
  if (found) return found;

  const cause = isRoundAlias(idOrAlias)
    ? `No round of this board is "${idOrAlias}" at present.`
    : `This board has no round "${idOrAlias}".`;
  throw new Problem("round_not_found", `${cause} List its rounds to see which there are.`);
}

/** Finds a round, and holds its lock. */
export async function lockNamedRound(
  sql: Sql,
  board: BoardDefinition,
  roundId: string,
): Promise<RoundOnBoard> {
  await lockRounds(sql, [roundKeyOf(board.incarnation, roundId)]);
  return { ...requireRound(await findRound(sql, board.incarnation, roundId), roundId), board };
}

export async function putRound(
  write: Write,
  { board_id: boardId, round_id: roundId }: RoundNames,
  given: RoundFields,
): Promise<{ stored: RoundOnBoard; isNew: boolean }> {
  const { sql, now, partitions } = write;
  const board = requireBoard(await lockBoard(sql, boardId), boardId);
  if (board.schedule) {
    const cure = 'Use its "current" round, or remove the schedule.';
    throw new Problem("conflict", `The board "${boardId}" makes its rounds by schedule. ${cure}`);
  }

  const existing = await findRound(sql, board.incarnation, roundId);
  if (existing) {
    checkRepeats(existing.round, given);
    return { stored: { ...existing, board }, isNew: false };
  }

  const { starts_at: startsAt = now, ends_at: endsAt = null, notify = true } = given;
  if (endsAt !== null && endsAt <= startsAt) {
    throw invalidField("ends_at", "must be after starts_at, which is now unless given");
  }

  const plan = { roundId, startsAt, endsAt, plannedEnd: null, notify };
  const round = newRound(board, plan, partitions, now);
  await checkLeagueRound(write, round);

  const cancelled = (await lockRounds(sql, [round.key])).get(round.key);
  await saveRounds(sql, [{ before: cancelled, after: round }]);
  return { stored: { round, result: null, board }, isNew: true };
}

function checkRepeats(round: RoundDefinition, given: RoundFields): void {
  // Closing may have moved the end earlier than the request that made the round had it.
  const wasCutShort = round.phase === "closed" && round.endsAt! < (given.ends_at ?? Infinity);
  const current = {
    starts_at: round.startsAt,
    ends_at: wasCutShort ? given.ends_at : round.endsAt,
    notify: round.notify,
  };

  for (const name of ["starts_at", "ends_at", "notify"] as const) {
    if (given[name] === undefined || given[name] === current[name]) continue;

    const cure = "Use another id, or change this round with PATCH.";
    throw new Problem("conflict", `"${round.roundId}" exists with another ${name}. ${cure}`);
  }
}

export async function moveRound(
  write: Write,
  { board_id: boardId, round_id: roundId }: RoundNames,
  given: MoveFields,
): Promise<RoundOnBoard> {
  const { sql, now } = write;
  const board = requireBoard(await lockBoard(sql, boardId), boardId);
  const stored = await lockNamedRound(sql, board, roundId);

  const round = movedRound(stored.round, given, board.graceSeconds, now);
  await checkLeagueRound(write, round, stored.round);
  await saveRounds(sql, [{ before: stored.round, after: round }]);
  return { ...stored, round };
}

export async function cancelRound(
  { sql, now }: Write,
  { board_id: boardId, round_id: roundId }: RoundNames,
): Promise<void> {
  const board = requireBoard(await lockBoard(sql, boardId), boardId);
  const { round } = await lockNamedRound(sql, board, roundId);

  await saveRounds(sql, [{ before: round, after: cancelledRound(round, now) }]);
}

export async function closeRound(
  { sql, now }: Write,
  { board_id: boardId, round_id: roundId }: RoundNames,
  endsAt: number | undefined,
): Promise<RoundOnBoard> {
  const board = requireBoard(await findBoard(sql, boardId), boardId);
  const stored = await lockNamedRound(sql, board, roundId);

  const { round } = stored;
  checkClosable(round, endsAt, now);
  if (round.phase === "closed") return stored;

  const closed = closeAt(round, Math.min(endsAt ?? now, now));
  await saveRounds(sql, [{ before: round, after: closed }]);
  return { round: closed, result: null, board };
}

function checkClosable(round: RoundDefinition, endsAt: number | undefined, now: number): void {
  const start = formatTime(round.startsAt);
  if (advance(round, now).phase === "scheduled") {
    const cure = round.plannedEnd === null ? "Move it, or cancel it" : "Change the schedule";
    throw new Problem(
      "round_not_open",
      `The round starts at ${start}. ${cure}, or close it later.`,
    );
  }
  if (endsAt === undefined) return;

  if (endsAt > now + CLOCK_SKEW_MS) throw invalidField("ends_at", "must not be in the future");
  if (endsAt <= round.startsAt) throw invalidField("ends_at", `must be after the start, ${start}`);

  if (round.phase === "closed" && endsAt < round.endsAt!) {
    const end = formatTime(round.endsAt!);
    throw new Problem("conflict", `The round has closed with its end at ${end}, which is final.`);
  }
}
