import { z } from "zod";
import {
  reviewSchema,
  rewardsSchema,
  scheduleSchema,
  scoreRangeSchema,
  sourceSchema,
} from "./board-parts.ts";
import { line, readOnly, withoutNulls } from "./fields.ts";
import { boardIdSchema } from "./ids.ts";
import { leagueSchema } from "./league-settings.ts";
import { invalidField } from "./problems.ts";
import { publicAttributesSchema, segmentsSchema } from "./segments.ts";
import { timeSchema, timeZoneSchema } from "./times.ts";

export type { BoardSource, RewardTier, Schedule, ScoreRange } from "./board-parts.ts";

const CENTURY_DAYS = 36_500;

const direction = z.enum(["desc", "asc"]);

function upToOrForever(max: number): z.ZodUnion<[z.ZodInt, z.ZodLiteral<"forever">]> {
  return z.union([z.int().min(0).max(max), z.literal("forever")], {
    error: `must be a whole number from 0 to ${max}, or "forever"`,
  });
}

/** The settings that a round copies when it is made, and shows as its `rules`. */
export const ruleSettings = z.object({
  order: direction.describe("`desc` (default): higher wins. `asc`: lower wins. Never changes."),
  decimals: z.int().min(0).max(6).describe("Digits after the point, 0 by default. Never changes."),
  subscore_order: direction.nullable().describe("Orders equal scores by their `subscore`."),
  ties: z
    .enum(["earliest", "shared", "dense"])
    .describe("`earliest` (default) ranks 1 2 3 4, `shared` 1 2 2 4 and `dense` 1 2 2 3."),
  keep: z
    .enum(["best", "latest", "sum"])
    .describe("Which of a player's scores in a round counts. `best` by default."),
  shards: z
    .int()
    .min(1)
    .max(64)
    .describe("4 by default, and 1 for a league. A `dense` board has 1, as does one of teams."),
  finish_window: z
    .enum(["any", "round"])
    .describe("With `round`, a score must have finished within its round. `any` by default."),
  segments: segmentsSchema,
});
export type RuleSettings = z.output<typeof ruleSettings>;

const settings = z.object({
  title: line(200).describe("For people. The board's id by default."),
  ...ruleSettings.shape,
  score_format: z
    .enum(["number", "duration"])
    .describe("How to show scores. A `duration` is in seconds. `number` by default."),
  schedule: scheduleSchema.nullable().describe("With none, rounds are made by hand."),
  timezone: timeZoneSchema.describe("For the schedule, round ids and reports. UTC by default."),
  grace_seconds: z
    .int()
    .min(0)
    .max(31_536_000)
    .describe("How long a round takes scores after its end. 60 by default."),
  score_range: scoreRangeSchema.nullable(),
  visibility: z
    .enum(["private", "public"])
    .describe("Anyone may read a `public` board's rounds and ranks. `private` by default."),
  public_attributes: publicAttributesSchema,
  source: sourceSchema.nullable(),
  league: leagueSchema.nullable(),
  rewards: rewardsSchema,
  review: reviewSchema.nullable(),
  paused: z.boolean().describe("While true, scores are refused with `board_paused`."),
  protected: z.boolean().describe("While true, the board cannot be deleted."),
  hot_days: upToOrForever(CENTURY_DAYS).describe(
    "How long a settled round stays in MySQL and takes corrections. 30 by default.",
  ),
  rank_ttl_seconds: upToOrForever(CENTURY_DAYS * 86_400).describe(
    "How long a settled round stays in the ranking store. 86400 by default.",
  ),
});
export type BoardSettings = z.output<typeof settings>;

/** Safeguards, which a PUT that does not name them leaves as they are. */
export const KEPT_BY_PUT = ["review", "paused", "protected"] as const;

const DEFAULTS: Omit<BoardSettings, "title"> = {
  order: "desc",
  decimals: 0,
  subscore_order: null,
  ties: "earliest",
  keep: "best",
  shards: 4,
  finish_window: "any",
  segments: [],
  score_format: "number",
  schedule: null,
  timezone: "UTC",
  grace_seconds: 60,
  score_range: null,
  visibility: "private",
  public_attributes: [],
  source: null,
  league: null,
  rewards: [],
  review: null,
  paused: false,
  protected: false,
  hot_days: 30,
  rank_ttl_seconds: 86_400,
};

export const boardSchema = z
  .object({ board_id: boardIdSchema, ...settings.shape, created_at: timeSchema })
  .meta({ id: "Board" });
export type Board = z.output<typeof boardSchema>;

const warningSchema = z
  .object({
    code: z.string().describe("Such as `absence_wins`. More may be added."),
    message: z.string(),
  })
  .meta({ id: "BoardWarning" });
export type BoardWarning = z.output<typeof warningSchema>;

export const savedBoardSchema = boardSchema
  .extend({
    warnings: z.array(warningSchema).describe("Rules that are legal, and probably a mistake."),
  })
  .meta({ id: "SavedBoard" });
export type SavedBoard = z.output<typeof savedBoardSchema>;

type Nullish<Shape extends z.ZodRawShape> = {
  [Name in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Name]>>;
};

const optionalSettings = Object.fromEntries(
  Object.entries(settings.shape).map(([name, field]) => [
    name,
    field instanceof z.ZodNullable ? field.optional() : field.nullish(),
  ]),
) as unknown as Nullish<typeof settings.shape>;

/** The body of PUT and PATCH. It parses to the fields given, nulls included, with no defaults. */
export const boardRequest = z
  .strictObject({
    ...optionalSettings,
    board_id: readOnly,
    created_at: readOnly,
    warnings: readOnly,
  })
  .transform(({ board_id, created_at, warnings, ...given }) => given)
  .meta({
    id: "BoardRequest",
    examples: [{ title: "Arena", ties: "shared", rewards: [{ tier: "champion", top: 1 }] }],
  });
export type BoardRequest = z.input<typeof boardRequest>;
export type BoardFields = z.output<typeof boardRequest>;

/** Fills what is missing or null. For a PATCH, pass `{ ...current, ...body }`. */
export function withBoardDefaults(boardId: string, given: BoardFields): BoardSettings {
  const isDense = given.ties === "dense";
  // A team's members and its total need one writer.
  const shards = given.source?.team
    ? 1
    : (given.shards ?? (isDense || given.league ? 1 : DEFAULTS.shards));
  if (isDense && shards !== 1) {
    throw invalidField("shards", 'must be 1 when ties is "dense": dense ranks cannot be merged');
  }
  if (given.league && given.source?.live) {
    throw invalidField(
      "source.live",
      "cannot be used in a league, which places players by settled results",
    );
  }

  return { title: boardId, ...DEFAULTS, ...withoutNulls(given), shards };
}
