// A schedule's start and end, outside which none of its rounds runs.
import type { RoundDefinition } from "@laurel/shared/log";
import { Calendar, type Schedule } from "./calendar.ts";
import { withTimes } from "./life.ts";

export type Bounds = Pick<Schedule, "startsAt" | "endsAt">;

export function isWithinBounds(bounds: Bounds, instant: number): boolean {
  return instant >= (bounds.startsAt ?? -Infinity) && instant < (bounds.endsAt ?? Infinity);
}

/**
 * What becomes of a schedule's round when `old` is replaced. One that has yet to start is dropped
 * if it lies outside the new bounds. A round is cut at a new end, though never in the past, and one
 * that the old end cut grows back.
 */
export function fitToBounds(
  round: RoundDefinition,
  old: Bounds | null,
  schedule: Schedule,
  now: number,
): RoundDefinition {
  const { phase, startsAt, plannedEnd } = round;
  const isToCome = phase === "scheduled" || phase === "open";
  if (plannedEnd === null || !isToCome || now >= plannedEnd) return round;

  const hasStarted = phase === "open" || now >= startsAt;
  if (!hasStarted && !isWithinBounds(schedule, startsAt)) return { ...round, phase: "cancelled" };

  const bound = schedule.endsAt ?? Infinity;
  const grows = plannedEnd === old?.endsAt && bound > plannedEnd;
  const uncut = grows
    ? new Calendar(schedule, round.timezone).slotFrom(plannedEnd - 1).endsAt
    : plannedEnd;

  const endsAt = Math.min(uncut, Math.max(bound, now, startsAt + 1));
  if (endsAt === plannedEnd) return round;

  const graceSeconds = (round.closesAt! - plannedEnd) / 1000;
  return { ...withTimes(round, { startsAt, endsAt }, graceSeconds, now), plannedEnd: endsAt };
}
