import { z } from "zod";
import { countSchema, queryNumber } from "./fields.ts";
import { roundIdOrAliasSchema, roundIdSchema, userIdTextSchema } from "./ids.ts";
import { listOf, listQuery } from "./lists.ts";
import { attributesSchema } from "./scores.ts";
import { timeInputSchema, timeSchema } from "./times.ts";

const pagedReport = listQuery.extend({ format: z.enum(["json", "csv"]).default("json") });

export const reportQuery = pagedReport
  .extend({
    round_id: roundIdOrAliasSchema.optional().describe("Only this round. Not with `from` or `to`."),
    from: timeInputSchema.optional().describe("Rounds that ended after this."),
    to: timeInputSchema.optional().describe("Rounds that ended at or before this."),
  })
  .refine(({ round_id, from, to }) => round_id === undefined || (from ?? to) === undefined, {
    path: ["round_id"],
    error: "cannot be given together with from or to",
  })
  .refine(({ from = -Infinity, to = Infinity }) => from <= to, {
    path: ["to"],
    error: "must not be before from",
  });
export type ReportQuery = z.output<typeof reportQuery>;

export const participationQuery = reportQuery.safeExtend({
  by: z.enum(["day", "round"]).default("day"),
  first: z.enum(["oldest", "newest"]).default("oldest").describe("Which periods come first."),
});
export type ParticipationQuery = z.output<typeof participationQuery>;

export const participationItemSchema = z
  .object({ period: z.string(), players: countSchema, scores: countSchema })
  .meta({ id: "ParticipationItem" });
export type ParticipationItem = z.output<typeof participationItemSchema>;

export const distributionQuery = reportQuery.safeExtend({
  buckets: queryNumber(z.int().min(1).max(1000)).default(20).meta({ default: 20 }),
  extremes: z
    .enum(["within", "apart"])
    .default("within")
    .describe("With `apart`, scores far beyond the rest share one wide bucket at either end."),
});
export type DistributionQuery = z.output<typeof distributionQuery>;

export const bucketSchema = z
  .object({ from: z.number(), to: z.number(), scores: countSchema })
  .meta({ id: "Bucket" });
export type Bucket = z.output<typeof bucketSchema>;

export const distributionSchema = listOf(bucketSchema)
  .extend({
    percentiles: z
      .record(z.string(), z.number().nullable())
      .meta({ examples: [{ p50: 310, p90: 870, p99: 1420 }] }),
  })
  .meta({ id: "Distribution" });
export type Distribution = z.output<typeof distributionSchema>;

export const segmentsQuery = reportQuery.safeExtend({
  attribute: z.string().min(1).max(1024).describe("The attribute to group by."),
  by: z.enum(["day"]).optional().describe("Splits each group by day."),
});
export type SegmentsQuery = z.output<typeof segmentsQuery>;

export const segmentSchema = z
  .object({
    period: z.string().optional(),
    value: z.union([z.string(), z.number(), z.boolean()]).nullable(),
    players: countSchema,
    scores: countSchema,
    mean: z.number(),
    median: z.number(),
    best: z.number(),
  })
  .meta({ id: "Segment" });
export type Segment = z.output<typeof segmentSchema>;

export const cohortSchema = z
  .object({
    cohort: z.string().describe("The first day that these players ever played on the board."),
    players: countSchema,
    day_1: z.number().nullable(),
    day_7: z.number().nullable(),
    day_30: z.number().nullable(),
  })
  .meta({ id: "Cohort" });
export type Cohort = z.output<typeof cohortSchema>;

export const outlierSchema = z
  .object({
    round_id: roundIdSchema,
    user_id: userIdTextSchema,
    score: z.number(),
    rank: z.int().min(1),
    player_mean: z.number().nullable(),
    field_mean: z.number().nullable(),
    player_z: z.number().nullable(),
    field_z: z.number().nullable(),
    player_median: z.number().nullable(),
    field_median: z.number(),
  })
  .meta({ id: "Outlier" });
export type Outlier = z.output<typeof outlierSchema>;

export const auditQuery = pagedReport.extend({
  round_id: roundIdOrAliasSchema,
  user_id: userIdTextSchema,
});
export type AuditQuery = z.output<typeof auditQuery>;

export const auditItemSchema = z
  .object({
    accepted_at: timeSchema,
    kind: z.enum(["score", "replace", "remove", "hide", "restore", "ban", "unban"]),
    score: z.number().nullable(),
    finished_at: timeSchema.nullable(),
    attributes: attributesSchema.nullable(),
    correction_id: z.string().nullable(),
    reason: z.string().nullable(),
  })
  .meta({ id: "AuditItem" });
export type AuditItem = z.output<typeof auditItemSchema>;
