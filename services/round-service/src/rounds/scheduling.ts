// Keeps a board's rounds in step with its settings. The caller holds the board's lock.
import { isDeepStrictEqual } from "node:util";
import type { BoardDefinition, RoundDefinition } from "@laurel/shared/log";
import { roundKeyOf, rulesForRound } from "@laurel/shared/ranking";
import { setBoardDue } from "../boards/board-store.ts";
import { fitToBounds } from "../calendar/bounds.ts";
import { Calendar, type Slot } from "../calendar/calendar.ts";
import { dueAtOf, newRound, withGrace } from "../calendar/life.ts";
import { planRounds } from "../calendar/plan.ts";
import type { Write } from "../definitions/writer.ts";
import { checkHandMadeRounds, endOfHandMadeRounds } from "./league-rounds.ts";
import { latestPlanned, scheduledFrom, stillToClose } from "./round-queries.ts";
import { changeRounds, lockRounds, saveRounds, type RoundChange } from "./round-store.ts";

/** A round that starts sooner than this after a change keeps the settings from before it. */
const NOTICE_MS = 10_000;

export async function extendSchedule(write: Write, board: BoardDefinition): Promise<void> {
  const { sql, now } = write;
  if (!board.schedule) return setBoardDue(sql, board.incarnation, null);

  const calendar = new Calendar(board.schedule, board.timezone);
  const latest = await latestPlanned(sql, board.incarnation);
  const notBefore = await endOfHandMadeRounds(sql, board);
  const { slots, dueAt } = planRounds(
    calendar,
    latest,
    board.scheduledSince ?? now,
    now,
    notBefore,
  );

  await makeRounds(write, board, slots);
  await setBoardDue(sql, board.incarnation, dueAt);
}

/** After a change of schedule or zone a name may be taken. It then gets "-2", "-3" and so on. */
async function makeRounds(write: Write, board: BoardDefinition, slots: Slot[]): Promise<void> {
  const { sql, now, partitions } = write;

  for (let use = 1, unnamed = slots; unnamed.length > 0; use++) {
    const idOf = ({ name }: Slot): string => (use === 1 ? name : `${name}-${use}`);
    const keyOf = (slot: Slot): string => roundKeyOf(board.incarnation, idOf(slot));
    const stored = await lockRounds(sql, unnamed.map(keyOf));

    const changes: RoundChange[] = [];
    const taken: Slot[] = [];
    for (const slot of unnamed) {
      const before = stored.get(keyOf(slot));
      if (before && before.phase !== "cancelled") {
        taken.push(slot);
        continue;
      }

      const { startsAt, endsAt } = slot;
      const plan = { roundId: idOf(slot), startsAt, endsAt, plannedEnd: endsAt, notify: true };
      const after = newRound(board, plan, partitions, now);
      changes.push({ before, after });
      stored.set(after.key, after);
    }

    await saveRounds(sql, changes);
    unnamed = taken;
  }
}

export async function applyBoardChange(
  write: Write,
  old: BoardDefinition,
  board: BoardDefinition,
): Promise<void> {
  const { sql, now } = write;
  const shapeOf = (each: BoardDefinition): unknown => [each.rules, each.schedule, each.timezone];

  if (!isDeepStrictEqual(shapeOf(old), shapeOf(board))) {
    await extendSchedule(write, old);
    const keys = await scheduledFrom(sql, board.incarnation, now + NOTICE_MS);
    await changeRounds(sql, keys, (round) => withNewSettings(round, board));
    if (board.rules.league) await checkHandMadeRounds(write, board);
  }

  const { schedule } = board;
  if (schedule && !isDeepStrictEqual(old.schedule, schedule)) {
    await changeRounds(sql, await stillToClose(sql, board.incarnation), (round) =>
      fitToBounds(round, old.schedule, schedule, now),
    );
  }

  if (old.graceSeconds !== board.graceSeconds) {
    await changeRounds(sql, await stillToClose(sql, board.incarnation), (round) =>
      dueAtOf(round) === null ? round : withGrace(round, board.graceSeconds, now),
    );
  }

  await extendSchedule(write, board);
}

/** A planned round is dropped and planned again, under its old id if the schedule still gives it. */
function withNewSettings(round: RoundDefinition, board: BoardDefinition): RoundDefinition {
  if (round.phase !== "scheduled") return round;
  if (round.plannedEnd !== null) return { ...round, phase: "cancelled" };

  return { ...round, rules: rulesForRound(board.rules), timezone: board.timezone };
}
