// Rules that are legal, and probably a mistake.
import type { BoardWarning } from "@laurel/shared/contracts";
import { isZoneAbbreviation } from "@laurel/shared/display";
import type { BoardDefinition } from "@laurel/shared/log";
import type { Rules } from "@laurel/shared/ranking";
import { Calendar } from "../calendar/calendar.ts";

/** Enough that a change of the clocks, or a weekend with no rounds, is not the median. */
const SAMPLED_ROUNDS = 7;

/** `source` is the board that this one derives from. */
export function warningsFor(
  board: BoardDefinition,
  source: BoardDefinition | undefined,
  now: number,
): BoardWarning[] {
  const warnings = [
    absenceWins(board.rules),
    source && seasonTooShort(board, source, now),
    scheduleOver(board, now),
    noSuchSegment(board),
    unclearZone(board),
  ];
  return warnings.filter((warning) => warning !== undefined);
}

function absenceWins(rules: Rules): BoardWarning | undefined {
  if (rules.order !== "asc" || rules.keep !== "sum") return undefined;
  if (rules.team) return smallTeamWins(rules.team.bestMembers);
  if ((rules.minRounds ?? 1) >= (rules.bestOf ?? 2)) return undefined;

  const cure = rules.derived
    ? `Set source.min_rounds to ${rules.bestOf ?? "the number of rounds in a season"}.`
    : "Play each stage as a round, and sum them on a derived board with source.min_rounds.";
  const message = `The lowest sum wins, so a player gains by playing less. ${cure}`;
  return { code: "absence_wins", message };
}

function scheduleOver({ schedule }: BoardDefinition, now: number): BoardWarning | undefined {
  if ((schedule?.endsAt ?? Infinity) > now) return undefined;

  const message = "The schedule's ends_at has passed, so it makes no more rounds.";
  return { code: "schedule_over", message };
}

function unclearZone({ timezone }: BoardDefinition): BoardWarning | undefined {
  if (!isZoneAbbreviation(timezone)) return undefined;

  const taken = new Intl.DateTimeFormat("en", { timeZone: timezone }).resolvedOptions().timeZone;
  const message = `The time zone "${timezone}" is taken as ${taken}. Name a place, such as Europe/London.`;
  return { code: "unclear_timezone", message };
}

function smallTeamWins(bestMembers: number | null): BoardWarning {
  const cause =
    bestMembers === null ? "having fewer members" : `having fewer than ${bestMembers} members`;
  const message =
    `The lowest sum wins, so a team gains by ${cause}, or by playing less. ` +
    'Rank teams with the aggregate "points" if that can happen.';
  return { code: "absence_wins", message };
}

function noSuchSegment({ rules, rewards }: BoardDefinition): BoardWarning | undefined {
  const idle = rewards.find(({ segment }) => segment && !rules.segments.includes(segment));
  if (!idle) return undefined;

  const message =
    `The tier "${idle.tier}" is judged by "${idle.segment}", which is not among the board's ` +
    "segments, so it pays nobody in new rounds. Add it to segments.";
  return { code: "no_such_segment", message };
}

function seasonTooShort(
  board: BoardDefinition,
  source: BoardDefinition,
  now: number,
): BoardWarning | undefined {
  const [seasonMs, roundMs] = [usualLengthMs(board, now), usualLengthMs(source, now)];
  if (seasonMs === undefined || roundMs === undefined || seasonMs > roundMs) return undefined;

  const message =
    `This board's rounds are no longer than those of "${source.boardId}", ` +
    "so each counts about one of them at most. Give it a longer schedule.";
  return { code: "season_too_short", message };
}

/** The median length of the board's next rounds, if it has a schedule. */
function usualLengthMs({ schedule, timezone }: BoardDefinition, now: number): number | undefined {
  if (!schedule) return undefined;

  const calendar = new Calendar(schedule, timezone);
  const lengths: number[] = [];
  for (let startsAt = calendar.periodStart(now); lengths.length < SAMPLED_ROUNDS;) {
    const { endsAt } = calendar.slotFrom(startsAt);
    lengths.push(endsAt - startsAt);
    startsAt = endsAt;
  }
  return lengths.sort((a, b) => a - b)[Math.floor(SAMPLED_ROUNDS / 2)];
}
