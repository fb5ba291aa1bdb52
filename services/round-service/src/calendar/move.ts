// What a request makes of a round that was made by hand, or why it is refused.
import { formatTime, invalidField, Problem, type MoveFields } from "@laurel/shared/contracts";
import type { RoundDefinition } from "@laurel/shared/log";
import { advance, withTimes } from "./life.ts";

/** Players and gateways get this much notice of a new end. */
const END_NOTICE_MS = 10_000;

/** Gives the same object if nothing changes, so a request can be repeated at any time. */
export function movedRound(
  round: RoundDefinition,
  given: MoveFields,
  graceSeconds: number,
  now: number,
): RoundDefinition {
  requireMadeByHand(round);
  const { phase } = advance(round, now);
  const hasStarted = phase !== "scheduled";

  const {
    starts_at: askedStart = round.startsAt,
    ends_at: endsAt = round.endsAt,
    notify: askedNotify = round.notify,
  } = given;
  const startsAt = askedStart ?? (hasStarted ? round.startsAt : now);
  const notify = askedNotify ?? true;

  const [movesStart, movesEnd] = [startsAt !== round.startsAt, endsAt !== round.endsAt];
  if (!movesStart && !movesEnd && notify === round.notify) return round;

  if (hasStarted && phase !== "open") {
    const end = formatTime(round.endsAt!);
    throw new Problem("conflict", `The round ended at ${end}, and can no longer be changed.`);
  }
  if (hasStarted && movesStart) {
    const start = formatTime(round.startsAt);
    throw new Problem("conflict", `The round started at ${start}. Only its end can be moved.`);
  }
  if (endsAt !== null && endsAt <= startsAt) {
    throw movesEnd
      ? invalidField("ends_at", `must be after the start, ${formatTime(startsAt)}`)
      : invalidField("starts_at", `must be before the end, ${formatTime(endsAt)}; move both`);
  }
  if (movesEnd && endsAt !== null && endsAt < now + END_NOTICE_MS) {
    throw invalidField("ends_at", "must be at least 10 s ahead; to end a round now, close it");
  }

  return withTimes({ ...round, notify }, { startsAt, endsAt }, graceSeconds, now);
}

export function cancelledRound(round: RoundDefinition, now: number): RoundDefinition {
  requireMadeByHand(round);
  if (advance(round, now).phase === "scheduled") return { ...round, phase: "cancelled" };

  const cause = `The round started at ${formatTime(round.startsAt)}, so it cannot be cancelled.`;
  throw new Problem("conflict", round.phase === "closed" ? cause : `${cause} Close it to end it.`);
}

function requireMadeByHand({ plannedEnd, roundId }: RoundDefinition): void {
  if (plannedEnd === null) return;

  const cure = "Change the board's schedule instead.";
  throw new Problem("conflict", `The round "${roundId}" was made by a schedule. ${cure}`);
}
