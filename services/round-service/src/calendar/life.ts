// How a round moves through its phases. Each function gives the round as it should be at `now`.
import { IN_GRACE, type BoardDefinition, type RoundDefinition } from "@laurel/shared/log";
import { roundKeyOf, rulesForRound, timeScaleFor } from "@laurel/shared/ranking";

/** A step this late means an outage, in which results may have been refused. */
const OVERDUE_MS = 5000;

export type RoundPlan = Pick<
  RoundDefinition,
  "roundId" | "startsAt" | "endsAt" | "plannedEnd" | "notify"
>;

function closesAtFor(endsAt: number | null, graceSeconds: number): number | null {
  return endsAt === null ? null : endsAt + graceSeconds * 1000;
}

/** Its version is set when it is saved. */
export function newRound(
  board: BoardDefinition,
  plan: RoundPlan,
  partitions: number,
  now: number,
): RoundDefinition {
  const round: RoundDefinition = {
    type: "round",
    key: roundKeyOf(board.incarnation, plan.roundId),
    incarnation: board.incarnation,
    boardId: board.boardId,
    ...plan,
    version: 0,
    createdAt: now,
    phase: "scheduled",
    closesAt: closesAtFor(plan.endsAt, board.graceSeconds),
    heldUntil: null,
    archivedAt: null,
    timezone: board.timezone,
    rules: rulesForRound(board.rules),
    timeScale: timeScaleFor(plan.startsAt, plan.endsAt),
    partitions,
  };
  return advance(round, now);
}

/** When the round leaves its phase, if it does so by itself. */
export function dueAtOf(round: RoundDefinition): number | null {
  switch (round.phase) {
    case "scheduled":
      return round.startsAt;
    case "open":
      return round.endsAt;
    case IN_GRACE:
      return round.heldUntil ?? round.closesAt;
    default:
      return null;
  }
}

/** Forwards only, so a clock that steps back just makes the round wait. */
export function advance(round: RoundDefinition, now: number): RoundDefinition {
  const dueAt = dueAtOf(round);
  if (dueAt === null || now < dueAt) return round;

  const { endsAt, closesAt } = round;
  if (endsAt === null || closesAt === null || now < endsAt) return { ...round, phase: "open" };

  const isOverdue = round.phase === "scheduled" || now - dueAt > OVERDUE_MS;
  const heldUntil = isOverdue ? now + (closesAt - endsAt) : round.heldUntil;
  return closeIfOver({ ...round, phase: IN_GRACE, heldUntil }, now);
}

function closeIfOver(round: RoundDefinition, now: number): RoundDefinition {
  const isOver = round.phase === IN_GRACE && now >= dueAtOf(round)!;
  return isOver ? { ...round, phase: "closed" } : round;
}

/** For a round that has not closed. */
export function withGrace(
  round: RoundDefinition,
  graceSeconds: number,
  now: number,
): RoundDefinition {
  const closesAt = closesAtFor(round.endsAt, graceSeconds);
  if (closesAt === null || round.closesAt === null) return round;

  const heldUntil = round.heldUntil && round.heldUntil + closesAt - round.closesAt;
  return closeIfOver({ ...round, closesAt, heldUntil }, now);
}

/** For a round that has not ended. */
export function withTimes(
  round: RoundDefinition,
  { startsAt, endsAt }: Pick<RoundPlan, "startsAt" | "endsAt">,
  graceSeconds: number,
  now: number,
): RoundDefinition {
  // Entries in the ranking store are placed by the time scale, and a season may have some early.
  const isEmpty = round.phase === "scheduled" && !round.rules.derived;
  const timeScale = isEmpty ? timeScaleFor(startsAt, endsAt) : round.timeScale;

  const closesAt = closesAtFor(endsAt, graceSeconds);
  return advance({ ...round, startsAt, endsAt, closesAt, timeScale }, now);
}

/** Ends a round with no grace. Its end moves only earlier, and stays after its start. */
export function closeAt(round: RoundDefinition, at: number): RoundDefinition {
  const endsAt = Math.max(Math.min(at, round.endsAt ?? at), round.startsAt + 1);
  return { ...round, phase: "closed", endsAt, closesAt: endsAt, heldUntil: null };
}
