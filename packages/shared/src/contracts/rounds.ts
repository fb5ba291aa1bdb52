import { z } from "zod";
import { actorSchema, madeBySchema } from "./audit.ts";
import { bestOfSchema, minRoundsSchema, rewardsSchema } from "./board-parts.ts";
import { ruleSettings } from "./boards.ts";
import { causeSchema, MAX_CAUSES } from "./causes.ts";
import { countSchema, readOnly } from "./fields.ts";
import { boardIdSchema, roundIdSchema } from "./ids.ts";
import { leagueSchema } from "./league-settings.ts";
import { listQuery } from "./lists.ts";
import { bestMembersSchema, liveSchema, teamSchema } from "./teams.ts";
import { timeInputSchema, timeSchema } from "./times.ts";

export const roundStatusSchema = z.enum(["scheduled", "open", "closing", "settled"]);
export type RoundStatus = z.output<typeof roundStatusSchema>;

const digestSchema = z.string().describe("The SHA-256 of the standings, in hex.");

const roundRulesSchema = ruleSettings
  .extend({
    best_of: bestOfSchema.nullable(),
    min_rounds: minRoundsSchema.nullable(),
    team: teamSchema.nullable(),
    best_members: bestMembersSchema.nullable(),
    live: liveSchema,
    league: leagueSchema.nullable(),
    total_finished_at: z
      .enum(["latest_nonzero", "latest"])
      .nullable()
      .describe("Which result gives a sum its time. `latest` is for rounds made by 0.1.0."),
  })
  .meta({ id: "RoundRules", description: "The rules that the round was made with." });

export const roundSchema = z
  .object({
    board_id: boardIdSchema,
    round_id: roundIdSchema,
    title: z.string().describe("Its board's."),
    status: roundStatusSchema,
    starts_at: timeSchema,
    ends_at: timeSchema.nullable(),
    closes_at: timeSchema.nullable().describe("The end plus the grace."),
    settled_at: timeSchema.nullable(),
    revision: countSchema.describe("0 until the round settles."),
    approved_revision: countSchema.describe("The latest that was approved or never held, or 0."),
    held: z.boolean().describe("Its latest revision waits for approval."),
    approves_at: timeSchema.nullable().describe("When that wait ends by itself, if it does."),
    total: countSchema.nullable(),
    digest: digestSchema.nullable(),
    notify: z.boolean().describe("Whether its revisions are sent to webhooks."),
    archiving: z.boolean().describe("On its way from MySQL to ClickHouse."),
    archived: z.boolean().describe("No longer in MySQL."),
    rules: roundRulesSchema,
    rewards: rewardsSchema.describe("The tiers that it pays by. Only keys see their prizes."),
  })
  .meta({ id: "Round" });
export type Round = z.output<typeof roundSchema>;

export const roundsQuery = listQuery.extend({
  status: roundStatusSchema.optional().describe("By default, all but `scheduled`."),
});
export type RoundsQuery = z.output<typeof roundsQuery>;

const shownFields = {
  board_id: readOnly,
  round_id: readOnly,
  title: readOnly,
  status: readOnly,
  closes_at: readOnly,
  settled_at: readOnly,
  revision: readOnly,
  approved_revision: readOnly,
  held: readOnly,
  approves_at: readOnly,
  total: readOnly,
  digest: readOnly,
  archiving: readOnly,
  archived: readOnly,
  rules: readOnly,
  rewards: readOnly,
};

export const roundRequest = z
  .strictObject({
    starts_at: timeInputSchema.nullish().describe("Now by default."),
    ends_at: timeInputSchema
      .nullish()
      .describe("After the start. With none, the round runs until it is closed."),
    notify: z.boolean().nullish().describe("Whether to call webhooks. True by default."),
    ...shownFields,
  })
  .transform((given) => ({
    starts_at: given.starts_at ?? undefined,
    ends_at: given.ends_at ?? undefined,
    notify: given.notify ?? undefined,
  }))
  .refine(({ starts_at = -Infinity, ends_at = Infinity }) => starts_at < ends_at, {
    path: ["ends_at"],
    error: "must be after starts_at",
  })
  .meta({ id: "RoundRequest", examples: [{ notify: true }] });
export type RoundRequest = z.input<typeof roundRequest>;
export type RoundFields = z.output<typeof roundRequest>;

export const moveRequest = z
  .strictObject({
    starts_at: timeInputSchema.nullish().describe("Until the round starts. Null is now."),
    ends_at: timeInputSchema
      .nullish()
      .describe("Until the round ends, and at least 10 s ahead. Null is no end."),
    notify: z.boolean().nullish().describe("Until the round ends. Null is true."),
    ...shownFields,
  })
  .transform(({ starts_at, ends_at, notify }) => ({ starts_at, ends_at, notify }))
  .meta({ id: "MoveRequest", examples: [{ notify: true }] });
export type MoveFields = z.output<typeof moveRequest>;

export const approveRequest = z
  .strictObject({ revision: z.int().min(1).describe("The one that was reviewed.") })
  .meta({ id: "ApproveRequest", examples: [{ revision: 1 }] });

export const reviewsQuery = listQuery.extend({ board_id: boardIdSchema.optional() });

export const closeRequest = z
  .strictObject({ ends_at: timeInputSchema.nullish().describe("Now by default, or earlier.") })
  .meta({ id: "CloseRequest", examples: [{}] });
export type CloseRequest = z.input<typeof closeRequest>;

export const revisionSchema = z
  .object({
    revision: z.int().min(1),
    settled_at: timeSchema,
    total: countSchema,
    digest: digestSchema,
    approved_by: actorSchema.optional().describe("Who approved it, if a request ended its hold."),
    corrections: z
      .array(
        z.object({
          id: z.string().nullable(),
          reason: z.string(),
          accepted_at: timeSchema,
          actor: madeBySchema,
          replaced: countSchema,
          removed: countSchema,
          hidden: countSchema,
          restored: countSchema,
        }),
      )
      .describe("With how many players each one really changed."),
    causes: z
      .array(causeSchema)
      .describe(`Up to ${MAX_CAUSES} things that made it. None for the first.`),
  })
  .meta({ id: "Revision" });
export type Revision = z.output<typeof revisionSchema>;

export const archiveRequest = z
  .strictObject({
    before: timeInputSchema.describe("Settled rounds that ended before this are archived."),
    round_id: roundIdSchema.nullish().describe("Only this round."),
  })
  .meta({ id: "ArchiveRequest" });
export type ArchiveRequest = z.input<typeof archiveRequest>;

export const archiveAcceptedSchema = z
  .object({ rounds: countSchema.describe("How many rounds were marked.") })
  .meta({ id: "ArchiveAccepted" });
export type ArchiveAccepted = z.output<typeof archiveAcceptedSchema>;
