// Finding the round that a board's schedule has at a time, among those that have not closed.
import { formatTime } from "@laurel/shared/contracts";
import { Problem } from "@laurel/shared/http";
import type { RoundDefinition } from "@laurel/shared/log";
import type { KnownBoard } from "./view.ts";

/** Never a round made by hand, which may overlap a closed one that the time belongs to. */
export function isPlannedFor(
  { plannedEnd, startsAt, endsAt }: RoundDefinition,
  at: number,
): boolean {
  return plannedEnd !== null && startsAt <= at && at < endsAt!;
}

export function plannedRoundAt(board: KnownBoard, at: number): RoundDefinition | undefined {
  if (!board.definition.schedule) return undefined;

  for (const round of board.rounds.values()) {
    if (isPlannedFor(round, at)) return round;
  }
}

/** Why `plannedRoundAt` found none. Only `round_not_open` can pass. */
export function noRoundAt(known: KnownBoard, at: number, nowMs: number): Problem {
  const { definition, rounds, closedUntil } = known;
  const { boardId, schedule } = definition;
  if (!schedule) {
    return new Problem("invalid_request", `Board "${boardId}" has no schedule. Give a round_id.`);
  }

  const { startsAt = -Infinity, endsAt = Infinity } = schedule;
  const board = `Board "${boardId}"`;
  if (at >= endsAt) {
    return new Problem("round_closed", `${board} has no rounds after ${formatTime(endsAt)}.`);
  }
  if (at < startsAt) {
    const code = nowMs < startsAt ? "round_not_open" : "round_closed";
    return new Problem(code, `${board} has no rounds before ${formatTime(startsAt)}.`);
  }

  // The time is past all that is planned: a clock is ahead, or the round service is behind.
  // Back from an outage, it may close every round that there is before it plans the next.
  const ends = [...rounds.values()].flatMap(({ plannedEnd }) => plannedEnd ?? []);
  if (closedUntil !== undefined) ends.push(closedUntil);
  if (ends.length > 0 && at >= Math.max(...ends)) {
    const detail = `${board} has no round for ${formatTime(at)} yet. Try again shortly.`;
    return new Problem("round_not_open", detail);
  }

  const cure = "Only a correction can add a score now.";
  const detail = `${board} has no round for ${formatTime(at)} that still takes scores. ${cure}`;
  return new Problem("round_closed", detail);
}
