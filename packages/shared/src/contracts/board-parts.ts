import { z } from "zod";
import { fitsBytes, line, withoutNulls } from "./fields.ts";
import { boardIdSchema } from "./ids.ts";
import { divisionNameSchema } from "./league-settings.ts";
import { segmentNameSchema } from "./segments.ts";
import { bestMembersSchema, liveSchema, sourceConflicts, teamSchema } from "./teams.ts";
import { formatTime, timeInputSchema } from "./times.ts";

const DAY_SECONDS = 86_400;
const MAX_PRIZE_BYTES = 256;

export type Schedule = ({ every_seconds: number } | { cron: string }) & {
  starts_at?: string;
  ends_at?: string;
};

export const scheduleSchema = z
  .strictObject({
    every_seconds: z
      .int()
      .min(10)
      .max(DAY_SECONDS)
      .refine((seconds) => DAY_SECONDS % seconds === 0, "must divide a day of 86400 seconds")
      .nullish()
      .describe("Rounds of this length, counted from local midnight."),
    cron: line(200).min(1).nullish().describe("A round starts at each match."),
    starts_at: timeInputSchema.nullish().describe("No round runs before it."),
    ends_at: timeInputSchema.nullish().describe("No round runs after it."),
  })
  .refine(({ starts_at, ends_at }) => (starts_at ?? -Infinity) < (ends_at ?? Infinity), {
    path: ["ends_at"],
    error: "must be after starts_at",
  })
  .transform(({ every_seconds, cron, starts_at, ends_at }, context): Schedule => {
    const bounds = {
      ...(starts_at != null && { starts_at: formatTime(starts_at) }),
      ...(ends_at != null && { ends_at: formatTime(ends_at) }),
    };
    if (every_seconds != null && cron == null) return { every_seconds, ...bounds };
    if (cron != null && every_seconds == null) return { cron, ...bounds };

    context.addIssue("must have either every_seconds or cron");
    return z.NEVER;
  })
  .meta({
    id: "Schedule",
    description: "Give one of `every_seconds` and `cron`.",
    examples: [{ every_seconds: 600 }],
  });

export const reviewSchema = z
  .strictObject({
    seconds: z
      .int()
      .min(0)
      .max(365 * DAY_SECONDS)
      .nullish()
      .describe("After this long a revision approves itself. With null, someone has to."),
  })
  .transform(({ seconds }) => ({ seconds: seconds ?? null }))
  .meta({
    id: "Review",
    description: "Holds back each revision's rewards and `round.settled` until it is approved.",
    examples: [{ seconds: 3600 }],
  });

export interface ScoreRange {
  min?: number;
  max?: number;
}

export const scoreRangeSchema = z
  .strictObject({ min: z.number().nullish(), max: z.number().nullish() })
  .refine(({ min, max }) => (min ?? -Infinity) <= (max ?? Infinity), "min must not exceed max")
  .transform((range): ScoreRange => withoutNulls(range))
  .meta({ id: "ScoreRange", description: "Scores outside it are refused. Both ends count." });

export type BoardSource = {
  board_id: string;
  best_of?: number;
  min_rounds?: number;
  team?: string;
  best_members?: number;
  live?: true;
} & ({ aggregate: "sum" | "best" } | { aggregate: "points"; points: number[] });

export const bestOfSchema = z
  .int()
  .min(1)
  .max(100)
  .describe("With `sum` or `points`: only this many of a player's results count, their best.");

export const minRoundsSchema = z
  .int()
  .min(1)
  .max(10_000)
  .describe("A player with fewer results holds no rank.");

export const sourceSchema = z
  .strictObject({
    board_id: boardIdSchema,
    aggregate: z.enum(["sum", "best", "points"]),
    points: z
      .array(z.number())
      .min(1)
      .max(10_000)
      .nullish()
      .describe("With the aggregate `points`, and only then: those of ranks 1, 2, 3 and so on."),
    best_of: bestOfSchema.nullish(),
    min_rounds: minRoundsSchema.nullish(),
    team: teamSchema.nullish(),
    best_members: bestMembersSchema.nullish(),
    live: liveSchema.nullish(),
  })
  .refine(({ aggregate, best_of }) => aggregate !== "best" || best_of == null, {
    path: ["best_of"],
    error: 'needs the aggregate "sum" or "points"',
  })
  .superRefine((source, context) => {
    for (const [field, message] of sourceConflicts(source)) {
      context.addIssue({ code: "custom", path: [field], message });
    }
  })
  .transform(({ board_id, aggregate, points, live, ...given }, context): BoardSource => {
    const limits = withoutNulls({ ...given, live: live || null });
    if (aggregate === "points" && points) return { board_id, aggregate, points, ...limits };
    if (aggregate !== "points" && !points) return { board_id, aggregate, ...limits };

    const message = 'must be given when aggregate is "points", and only then';
    context.addIssue({ code: "custom", path: ["points"], message });
    return z.NEVER;
  })
  .meta({
    id: "Source",
    description:
      "The board whose rounds are folded into this one. " +
      "Only `best_of`, `min_rounds`, `best_members` and `live` may change.",
  });

export type RewardTier = { tier: string; prize?: unknown; segment?: string; division?: string } & (
  { top: number } | { top_percent: number } | { score: number }
);

/** Parsing may have rounded such a number, and a payout must not get another item's id. */
function hasHugeNumber(json: unknown): boolean {
  if (typeof json === "number") return Math.abs(json) > Number.MAX_SAFE_INTEGER;
  return typeof json === "object" && json !== null && Object.values(json).some(hasHugeNumber);
}

export const prizeSchema = z
  .unknown()
  .refine(
    (prize) => !hasHugeNumber(prize),
    "holds a number too large to be exact; send it as a string",
  )
  .refine(
    (prize) => fitsBytes(JSON.stringify(prize ?? null), MAX_PRIZE_BYTES),
    `must take at most ${MAX_PRIZE_BYTES} bytes as JSON`,
  )
  .optional()
  .describe(`Any JSON of up to ${MAX_PRIZE_BYTES} bytes, for your payouts. Only keys see it.`);

const tierSchema = z
  .strictObject({
    tier: line(64).min(1),
    top: z.int().min(1).nullish().describe("The worst rank that earns the tier."),
    top_percent: z.number().gt(0).max(100).nullish().describe("The share of players that earn it."),
    score: z.number().nullish().describe("The worst score that earns the tier."),
    prize: prizeSchema,
    division: divisionNameSchema
      .nullish()
      .describe("In a league: only this division earns the tier."),
    segment: segmentNameSchema
      .nullish()
      .describe(
        "One of the board's `segments`. The tier is then judged within each of its values.",
      ),
  })
  .refine(
    ({ top, top_percent, score }) =>
      [top, top_percent, score].filter((n) => n != null).length === 1,
    "must have either top, top_percent or score",
  )
  .transform((tier) => withoutNulls(tier) as RewardTier)
  .meta({
    id: "RewardTier",
    description: "Give one of `top`, `top_percent` and `score`.",
    examples: [{ tier: "champion", top: 1 }],
  });

export const rewardsSchema = z
  .array(tierSchema)
  .max(100)
  .describe("Best first. A player gets the first tier that they reach.");
