// Between a board as the API shows it and as the log holds it.
import { storedTiers, tierJson } from "@laurel/shared/checks";
import {
  formatTime,
  parseTime,
  withoutNulls,
  type Board,
  type BoardSettings,
  type Round,
  type RuleSettings,
  type Schedule,
} from "@laurel/shared/contracts";
import type { BoardDefinition } from "@laurel/shared/log";
import { unscaleScore, type Rules } from "@laurel/shared/ranking";
import type { Schedule as StoredSchedule } from "../calendar/calendar.ts";
import { leagueJson, leagueRules } from "./league.ts";

// The stored name of each setting whose value is stored as it is given. A new one needs a line in
// one of these tables, and nothing else here.
const RULE_NAMES = {
  order: "order",
  decimals: "decimals",
  subscore_order: "subscoreOrder",
  ties: "ties",
  keep: "keep",
  shards: "shards",
  finish_window: "finishWindow",
  segments: "segments",
} as const satisfies Record<keyof RuleSettings, keyof Rules>;

const OTHER_NAMES = {
  title: "title",
  score_format: "scoreFormat",
  timezone: "timezone",
  grace_seconds: "graceSeconds",
  visibility: "visibility",
  public_attributes: "publicAttributes",
  review: "review",
  paused: "paused",
  protected: "protected",
  hot_days: "hotDays",
  rank_ttl_seconds: "rankTtlSeconds",
} as const satisfies Partial<Record<keyof BoardSettings, keyof BoardDefinition>>;

type Names<Shown, Stored> = { [Name in keyof Shown]: keyof Stored };

function underApiNames<Stored, Table extends Names<Table, Stored>>(
  names: Table,
  stored: Stored,
): { [Name in keyof Table]: Stored[Table[Name]] } {
  const pairs = Object.entries<keyof Stored>(names);
  return Object.fromEntries(pairs.map(([name, storedName]) => [name, stored[storedName]])) as never;
}

function underStoredNames<Table extends Record<keyof Table, string>>(
  names: Table,
  settings: BoardSettings,
): { [Name in keyof Table & keyof BoardSettings as Table[Name]]: BoardSettings[Name] } {
  const pairs = Object.entries(names) as [keyof BoardSettings, string][];
  return Object.fromEntries(
    pairs.map(([name, storedName]) => [storedName, settings[name]]),
  ) as never;
}

export function rulesJson(rules: Rules): Round["rules"] {
  const timeOfSum = rules.zeroKeepsTime ? "latest_nonzero" : "latest";
  return {
    ...underApiNames(RULE_NAMES, rules),
    best_of: rules.bestOf,
    min_rounds: rules.minRounds,
    team: rules.team?.attribute ?? null,
    best_members: rules.team?.bestMembers ?? null,
    live: rules.live ?? false,
    league: leagueJson(rules),
    total_finished_at: rules.keep === "sum" ? timeOfSum : null,
  };
}

function sourceJson({ source, rules }: BoardDefinition): Board["source"] {
  if (!source) return null;

  const { boardId: board_id, aggregate } = source;
  const limits = withoutNulls({
    best_of: rules.bestOf,
    min_rounds: rules.minRounds,
    team: rules.team?.attribute,
    best_members: rules.team?.bestMembers,
    live: rules.live,
  });
  if (aggregate !== "points") return { board_id, aggregate, ...limits };

  const points = source.points!.map((scaled) => unscaleScore(scaled, rules.decimals));
  return { board_id, aggregate, points, ...limits };
}

function scheduleJson(schedule: StoredSchedule): Schedule {
  const { startsAt, endsAt } = schedule;
  return {
    ...("cron" in schedule ? { cron: schedule.cron } : { every_seconds: schedule.everySeconds }),
    ...(startsAt !== undefined && { starts_at: formatTime(startsAt) }),
    ...(endsAt !== undefined && { ends_at: formatTime(endsAt) }),
  };
}

function storedSchedule(schedule: Schedule): StoredSchedule {
  const { starts_at, ends_at } = schedule;
  return {
    ...("cron" in schedule ? { cron: schedule.cron } : { everySeconds: schedule.every_seconds }),
    ...(starts_at && { startsAt: parseTime(starts_at) }),
    ...(ends_at && { endsAt: parseTime(ends_at) }),
  };
}

export function settingsOf(board: BoardDefinition): BoardSettings {
  const { rules, schedule, scoreRange } = board;

  return {
    ...underApiNames(OTHER_NAMES, board),
    ...underApiNames(RULE_NAMES, rules),
    schedule: schedule && scheduleJson(schedule),
    score_range: scoreRange && withoutNulls(scoreRange),
    source: sourceJson(board),
    league: leagueJson(rules),
    rewards: board.rewards.map((tier) => tierJson(tier, rules)),
  };
}

export function boardJson(board: BoardDefinition): Board {
  return { board_id: board.boardId, ...settingsOf(board), created_at: formatTime(board.createdAt) };
}

type DefinedBySettings = Omit<
  BoardDefinition,
  | "type"
  | "incarnation"
  | "boardId"
  | "version"
  | "createdAt"
  | "deletedAt"
  | "source"
  | "scheduledSince"
>;

/** The part of a definition that follows from the settings alone. */
export function definedBy(settings: BoardSettings): DefinedBySettings {
  const { schedule, source, score_range: range } = settings;
  const rules = {
    ...underStoredNames(RULE_NAMES, settings),
    derived: source !== null,
    bestOf: source?.best_of ?? null,
    minRounds: source?.min_rounds ?? null,
    ...(source?.team && {
      team: { attribute: source.team, bestMembers: source.best_members ?? null },
    }),
    ...(source?.live && { live: source.live }),
    ...leagueRules(settings.league),
  };

  return {
    ...underStoredNames(OTHER_NAMES, settings),
    rules,
    schedule: schedule && storedSchedule(schedule),
    scoreRange: range && { min: range.min ?? null, max: range.max ?? null },
    rewards: storedTiers(settings.rewards, rules),
  };
}
