// What a request makes of a board, or why it is refused.
import { scaleSetting } from "@laurel/shared/checks";
import { isDeepStrictEqual } from "node:util";
import {
  invalidField,
  KEPT_BY_PUT,
  Problem,
  withBoardDefaults,
  type BoardFields,
  type BoardSettings,
  type BoardSource,
} from "@laurel/shared/contracts";
import type { BoardDefinition } from "@laurel/shared/log";
import { isWithinBounds } from "../calendar/bounds.ts";
import { cronFault } from "../calendar/cron.ts";
import { definedBy, settingsOf } from "./board-json.ts";
import { checkLeagueChange } from "./league.ts";

type Identity = Pick<BoardDefinition, "incarnation" | "boardId" | "createdAt">;

export function checkSchedule({ schedule }: BoardFields, now: number): void {
  const fault = schedule && "cron" in schedule && cronFault(schedule.cron, now);
  if (fault) throw invalidField("schedule.cron", fault);
}

/** A derived board's aggregate decides what it keeps. */
function keepFor({ aggregate }: BoardSource): "best" | "sum" {
  return aggregate === "best" ? "best" : "sum";
}

function derivedFields(
  given: BoardFields,
  source: BoardSource,
  from: BoardDefinition,
): BoardFields {
  if (from.source) {
    const cure = `derive from "${from.source.boardId}" instead`;
    throw invalidField("source.board_id", `names a board that is itself derived; ${cure}`);
  }

  const keep = keepFor(source);
  if (source.aggregate === "points") {
    requireSetting(given, "order", "desc", "on a board of points");
    return { ...given, keep };
  }

  const { order, decimals } = from.rules;
  requireSetting(given, "order", order, "as on the source board");
  requireSetting(given, "decimals", decimals, "as on the source board");
  return { ...given, order, decimals, keep, score_format: given.score_format ?? from.scoreFormat };
}

function requireSetting<Name extends keyof BoardFields>(
  given: BoardFields,
  name: Name,
  value: BoardFields[Name] & (string | number),
  reason: string,
): void {
  if ((given[name] ?? value) === value) return;
  throw invalidField(name, `must be ${value} ${reason}; leave it out`);
}

function scaledPoints(source: BoardSource, decimals: number): number[] | null {
  if (source.aggregate !== "points") return null;
  return source.points.map((each, index) => scaleSetting(`source.points.${index}`, each, decimals));
}

/** `from` is the board that `given.source` names. */
export function newBoard(
  identity: Identity,
  given: BoardFields,
  from: BoardDefinition | undefined,
  now: number,
): BoardDefinition {
  const derivation = given.source && from ? { ...given.source, from } : null;
  const fields = derivation ? derivedFields(given, derivation, derivation.from) : given;
  const settings = withBoardDefaults(identity.boardId, fields);

  return {
    type: "board",
    ...identity,
    version: 1,
    deletedAt: null,
    ...definedBy(settings),
    scheduledSince: settings.schedule && now,
    source: derivation && {
      incarnation: derivation.from.incarnation,
      boardId: derivation.board_id,
      aggregate: derivation.aggregate,
      points: scaledPoints(derivation, settings.decimals),
      ...(derivation.live && { hasBeenLive: true }),
    },
  };
}

/** The fields of a PUT that would do what this PATCH does. */
export function patchedFields(board: BoardDefinition, given: BoardFields): BoardFields {
  const current = settingsOf(board);
  return { ...current, shards: given.ties === "dense" ? 1 : current.shards, ...given };
}

/** What a board keeps for life. Of its source, the rules that a round copies may change, but for `team`. */
function lastingPartOf({ source, order, decimals }: BoardSettings): BoardFields {
  const changing = {
    best_of: undefined,
    min_rounds: undefined,
    best_members: undefined,
    live: undefined,
  };
  return {
    source: source && { ...source, ...changing },
    order,
    decimals,
  };
}

/** Gives the same object if nothing changes. */
export function replacedBoard(
  board: BoardDefinition,
  given: BoardFields,
  now: number,
): BoardDefinition {
  const current = settingsOf(board);
  const inherited = current.source && {
    order: given.order ?? current.order,
    decimals: given.decimals ?? current.decimals,
    keep: current.keep,
    score_format: given.score_format ?? current.score_format,
  };
  const kept = Object.fromEntries(KEPT_BY_PUT.map((name) => [name, current[name]]));
  const settings = withBoardDefaults(board.boardId, { ...kept, ...given, ...inherited });

  const [before, after] = [lastingPartOf(current), lastingPartOf(settings)];
  for (const name of ["source", "order", "decimals"] as const) {
    if (isDeepStrictEqual(after[name], before[name])) continue;

    const cure = "Send its present value, use PATCH, or make another board.";
    throw new Problem("conflict", `A board's ${name} never changes. ${cure}`);
  }

  checkLeagueChange(current.league, settings.league);

  const defined = definedBy(settings);
  const scheduledSince = defined.schedule && sinceFor(board, defined.schedule, now);
  const source = board.source && {
    ...board.source,
    ...(defined.rules.live && { hasBeenLive: true as const }),
  };
  const next = { ...board, ...defined, source, scheduledSince };
  return isDeepStrictEqual(next, board) ? board : { ...next, version: board.version + 1 };
}

/** A schedule that is moved while it is not running owes no rounds for the time that it stood still. */
function sinceFor(board: BoardDefinition, next: BoardDefinition["schedule"], now: number): number {
  const { schedule, scheduledSince } = board;
  const goesOn = schedule && (isWithinBounds(schedule, now) || isDeepStrictEqual(schedule, next));
  return goesOn ? (scheduledSince ?? now) : now;
}
