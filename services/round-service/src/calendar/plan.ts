import type { Calendar, Slot } from "./calendar.ts";

export const ROUNDS_AHEAD = 2;

/** With the rest below, this paces a schedule that is far behind, after an outage or a clock step. */
export const MAX_SLOTS_PER_STEP = 200;

/** Also keeps planning clear of the moment when rounds open and close. */
const REST_MS = 1000;

export type Span = Pick<Slot, "startsAt" | "endsAt">;

export interface Plan {
  slots: Slot[];
  /** When to plan again. Null once the schedule's last round is planned. */
  dueAt: number | null;
}

/**
 * The rounds that a schedule needs now. `latest` is the last `ROUNDS_AHEAD` rounds that were
 * planned for the board, oldest first, and `since` is when its schedule was set.
 */
export function planRounds(
  calendar: Calendar,
  latest: Span[],
  since: number,
  now: number,
  notBefore = -Infinity,
): Plan {
  const { startsAt: first = -Infinity, endsAt: end = Infinity } = calendar.schedule;
  if (end <= since) return { slots: [], dueAt: null };

  const lastEnd = latest.at(-1)?.endsAt ?? -Infinity;
  const due = lastEnd > since ? lastEnd : calendar.periodStart(since);
  let startsAt = Math.max(first, notBefore, lastEnd, due);

  const slots: Slot[] = [];
  const startsAhead = latest.map((span) => span.startsAt).filter((start) => start > now);

  while (startsAt < end && startsAhead.length < ROUNDS_AHEAD && slots.length < MAX_SLOTS_PER_STEP) {
    const slot = calendar.slotFrom(startsAt);
    slots.push({ ...slot, endsAt: Math.min(slot.endsAt, end) });
    if (slot.startsAt > now) startsAhead.push(slot.startsAt);
    startsAt = slot.endsAt;
  }
  if (startsAt >= end) return { slots, dueAt: null };

  const isBehind = startsAhead.length < ROUNDS_AHEAD;
  return { slots, dueAt: (isBehind ? now : startsAhead[0]!) + REST_MS };
}
