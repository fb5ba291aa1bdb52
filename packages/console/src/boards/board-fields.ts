import type { Board, BoardRules, Direction, RewardTier } from "@laurel/client";
import { type LeagueFields, leagueFields, leagueOf, NO_LEAGUE } from "../leagues/league-fields.ts";
import { zoneOf } from "./zones.ts";

export interface RewardFields {
  tier: string;
  by: "top" | "top_percent" | "score";
  limit: string;
  /** JSON text, or empty for none. */
  prize: string;
  /** Empty for a tier that is judged on the whole board. */
  segment: string;
  /** In a league. Empty for all of them. */
  division?: string;
}

/** A board as the form holds it: flat, with numbers as the text that was typed. */
export interface BoardFields extends LeagueFields {
  board_id: string;
  title: string;
  visibility: Board["visibility"];
  source_board: string;
  aggregate: "sum" | "best" | "points";
  points: string;
  best_of: string;
  min_rounds: string;
  team: string;
  best_members: string;
  counted: "settled" | "live";
  score_format: Board["score_format"];
  order: Direction;
  decimals: string;
  subscore_order: Direction | "";
  ties: Board["ties"];
  keep: Board["keep"];
  segments: string[];
  public_attributes: string[];
  min_score: string;
  max_score: string;
  schedule: "every" | "cron" | "none";
  every_seconds: string;
  cron: string;
  /** RFC 3339 times, or empty. */
  starts_at: string;
  ends_at: string;
  timezone: string;
  grace_seconds: string;
  /** Empty until it is chosen: see `finishWindowOf`. */
  finish_window: Board["finish_window"] | "";
  rewards: RewardFields[];
  review: "none" | "timed" | "manual";
  review_seconds: string;
  protected: boolean;
  shards: string;
  hot_days: string;
  rank_ttl_seconds: string;
}

export const NEW_BOARD: BoardFields = {
  ...NO_LEAGUE,
  board_id: "",
  title: "",
  visibility: "private",
  source_board: "",
  aggregate: "sum",
  points: "25, 18, 15, 12, 10, 8, 6, 4, 2, 1",
  best_of: "",
  min_rounds: "",
  team: "",
  best_members: "",
  counted: "settled",
  score_format: "number",
  order: "desc",
  decimals: "0",
  subscore_order: "",
  ties: "earliest",
  keep: "best",
  segments: [],
  public_attributes: [],
  min_score: "",
  max_score: "",
  schedule: "every",
  every_seconds: "300",
  cron: "0 0 * * 1",
  starts_at: "",
  ends_at: "",
  timezone: "UTC",
  grace_seconds: "60",
  finish_window: "",
  rewards: [],
  review: "none",
  review_seconds: "3600",
  protected: false,
  shards: "4",
  hot_days: "30",
  rank_ttl_seconds: "86400",
};

/** The API names a wrong value by its path in the board; these paths differ in the form. */
const FIELD_OF_PATH: [RegExp, string][] = [
  [/^schedule\.(\w+)$/, "$1"],
  [/^review\.seconds$/, "review_seconds"],
  [/^score_range\.(min|max)$/, "$1_score"],
  [/^league\.(\w+).*$/, "$1"],
  [/^score_range$/, "max_score"],
  [/^(segments|public_attributes)\.\d+$/, "$1"],
  [/^source\.points.*/, "points"],
  [/^source\.(best_of|min_rounds|team|best_members)$/, "$1"],
  [/^source\.live$/, "counted"],
  [/^source(\.board_id)?$/, "source_board"],
  [/^(rewards\.\d+)(\.top|\.top_percent|\.score)?$/, "$1.limit"],
];

export function fieldOfPath(path: string): string {
  const renaming = FIELD_OF_PATH.find(([pattern]) => pattern.test(path));
  return renaming ? path.replace(...renaming) : path;
}

function textOf(value: number | "forever" | null | undefined): string {
  return typeof value === "number" ? String(value) : "";
}

function numberOf(text: string): number | undefined {
  return text.trim() === "" ? undefined : Number(text);
}

function scheduleFields({ schedule }: Board): Partial<BoardFields> {
  if (!schedule) return { schedule: "none" };

  const bounds = { starts_at: schedule.starts_at ?? "", ends_at: schedule.ends_at ?? "" };
  if ("cron" in schedule) return { schedule: "cron", cron: schedule.cron, ...bounds };
  return { schedule: "every", every_seconds: textOf(schedule.every_seconds), ...bounds };
}

function reviewFields({ review }: Board): Partial<BoardFields> {
  if (!review) return { review: "none" };
  if (review.seconds == null) return { review: "manual" };
  return { review: "timed", review_seconds: textOf(review.seconds) };
}

function rewardFields(reward: RewardTier): RewardFields {
  const { tier, prize, division } = reward;
  const by = (["top", "top_percent", "score"] as const).find((name) => reward[name] != null)!;
  return {
    tier,
    by,
    limit: textOf(reward[by]),
    segment: reward.segment ?? "",
    prize: prize == null ? "" : JSON.stringify(prize),
    ...(division && { division }),
  };
}

export function fieldsOf(board: Board): BoardFields {
  const { board_id, title, visibility, order, ties, keep, timezone, source } = board;
  const { score_format, finish_window } = board;

  return {
    ...NEW_BOARD,
    ...{ board_id, title, visibility, order, ties, keep, timezone, score_format, finish_window },
    ...scheduleFields(board),
    ...leagueFields(board),
    ...reviewFields(board),
    protected: board.protected ?? false,
    source_board: source?.board_id ?? "",
    aggregate: source?.aggregate ?? NEW_BOARD.aggregate,
    points: source?.points?.join(", ") ?? NEW_BOARD.points,
    best_of: textOf(source?.best_of),
    min_rounds: textOf(source?.min_rounds),
    team: source?.team ?? "",
    best_members: textOf(source?.best_members),
    counted: source?.live ? "live" : "settled",
    decimals: textOf(board.decimals),
    segments: board.segments ?? [],
    public_attributes: board.public_attributes ?? [],
    subscore_order: board.subscore_order ?? "",
    min_score: textOf(board.score_range?.min),
    max_score: textOf(board.score_range?.max),
    grace_seconds: textOf(board.grace_seconds),
    rewards: board.rewards.map(rewardFields),
    shards: textOf(board.shards),
    hot_days: textOf(board.hot_days),
    rank_ttl_seconds: textOf(board.rank_ttl_seconds),
  };
}

function scheduleOf(fields: BoardFields): BoardRules["schedule"] {
  const bounds = { starts_at: fields.starts_at || undefined, ends_at: fields.ends_at || undefined };
  if (fields.schedule === "every")
    return { every_seconds: Number(fields.every_seconds), ...bounds };
  if (fields.schedule === "cron") return { cron: fields.cron.trim(), ...bounds };
  return null;
}

function reviewOf({ review, review_seconds }: BoardFields): BoardRules["review"] {
  if (review === "none") return null;
  return { seconds: review === "timed" ? Number(review_seconds) : null };
}

/** On a schedule, grace is for late delivery. A round made by hand often records past games. */
export function finishWindowOf({ finish_window, schedule }: BoardFields): Board["finish_window"] {
  return finish_window || (schedule === "none" ? "any" : "round");
}

/** A comma may be a decimal one, as in "25 12,5", or mark thousands. A board's points never change. */
export function pointsFault(text: string): string | null {
  const isUnclear =
    /\d,\d{3}\b|\d\s+0\d/.test(text) || (/\d,\d/.test(text) && /\s/.test(text.trim()));
  return isUnclear ? "Write numbers as 1000 and 12.5, and put a space after each comma" : null;
}

/** A season as short as a usual round would count one round at most. */
export function withSource(fields: BoardFields, source_board: string): Partial<BoardFields> {
  const monthly = { schedule: "cron", cron: "0 0 1 * *" } as const;
  const usual = { schedule: NEW_BOARD.schedule, cron: NEW_BOARD.cron };
  const [untouched, next] = source_board ? [usual, monthly] : [monthly, usual];

  const isUntouched =
    fields.schedule === untouched.schedule &&
    fields.cron === untouched.cron &&
    fields.every_seconds === NEW_BOARD.every_seconds;
  return { source_board, ...(isUntouched && next) };
}

/** What is different in `after`. */
export function editsOf<Values extends object>(before: Values, after: Values): Partial<Values> {
  const changed = Object.entries(after).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name as keyof Values]),
  );
  return Object.fromEntries(changed) as Partial<Values>;
}

export function prizeFault(text: string): string | null {
  try {
    prizeOf(text);
    return null;
  } catch {
    return 'Write JSON, such as 100, "hat" or {"coins": 100}';
  }
}

function prizeOf(text: string): unknown {
  return text.trim() === "" ? undefined : JSON.parse(text);
}

function tierOf(reward: RewardFields, isLeague: boolean): RewardTier {
  const { tier, by, limit, prize, segment, division } = reward;
  const within = isLeague ? { division: division || undefined } : { segment: segment || undefined };
  return { tier, [by]: Number(limit), prize: prizeOf(prize), ...within };
}

/** The form keeps what was typed in a field that another choice has hidden, and these ignore it. */
export function teamOf({ source_board, aggregate, team }: BoardFields): string | undefined {
  return (source_board && aggregate !== "best" && team.trim()) || undefined;
}

export function isLive({ aggregate, counted }: BoardFields): boolean {
  return aggregate !== "points" && counted === "live";
}

/** A derived board takes no scores. Unless it awards points, its scores are like its source's. */
function seasonOf(fields: BoardFields): BoardRules {
  const { source_board: board_id, aggregate } = fields;
  const [team, live] = [teamOf(fields), isLive(fields) || undefined];
  const limits = {
    best_of: aggregate === "best" ? undefined : numberOf(fields.best_of),
    min_rounds: numberOf(fields.min_rounds),
  };
  const source = {
    ...{ board_id, aggregate, live },
    ...(team && { team, best_members: numberOf(fields.best_members) }),
    ...(!team && !live && limits),
  };
  if (aggregate !== "points") return { source };

  const points = fields.points
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  return { source: { ...source, points }, decimals: Number(fields.decimals) };
}

function scoringOf(fields: BoardFields): BoardRules {
  const range = { min: numberOf(fields.min_score), max: numberOf(fields.max_score) };
  return {
    order: fields.order,
    decimals: Number(fields.decimals),
    keep: fields.keep,
    subscore_order: fields.subscore_order || null,
    score_format: fields.score_format,
    finish_window: finishWindowOf(fields),
    score_range: range.min === undefined && range.max === undefined ? null : range,
  };
}

export function rulesOf(fields: BoardFields): BoardRules {
  return {
    ...(fields.source_board ? seasonOf(fields) : scoringOf(fields)),
    title: fields.title.trim() || null,
    visibility: fields.visibility,
    ties: fields.ties,
    segments: fields.segments,
    public_attributes: fields.public_attributes,
    shards: fields.ties === "dense" ? 1 : Number(fields.shards),
    schedule: scheduleOf(fields),
    timezone: zoneOf(fields.timezone),
    grace_seconds: Number(fields.grace_seconds),
    league: leagueOf(fields),
    rewards: fields.rewards.map((reward) => tierOf(reward, fields.is_league)),
    review: reviewOf(fields),
    protected: fields.protected,
    hot_days: numberOf(fields.hot_days) ?? "forever",
    rank_ttl_seconds: numberOf(fields.rank_ttl_seconds) ?? "forever",
  };
}

/** Only what was edited, so that saving does not undo what someone else changed meanwhile. */
export function changedRules(before: BoardFields, after: BoardFields): BoardRules {
  return editsOf(rulesOf(before), rulesOf(after));
}

/** The rules that an edit of `before` and someone else's change of it disagree on. */
export function clashingRules(
  before: BoardFields,
  mine: BoardFields,
  theirs: BoardFields,
): string[] {
  const [changedByThem, differing] = [changedRules(before, theirs), changedRules(theirs, mine)];
  return Object.keys(changedRules(before, mine)).filter(
    (name) => name in changedByThem && name in differing,
  );
}
