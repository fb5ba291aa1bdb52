import { z } from "zod";
import { countSchema } from "./fields.ts";
import { boardIdSchema, roundIdSchema, userIdSchema } from "./ids.ts";
import { pageSchema } from "./leaderboards.ts";
import { divisionNameSchema } from "./league-settings.ts";
import { MAX_BATCH_ITEMS } from "./scores.ts";

export * from "./league-settings.ts";

export const cohortPageSchema = pageSchema
  .extend({
    division: z
      .string()
      .nullable()
      .describe("Before the player is placed: where they would go, or null if not known yet."),
    cohort_id: z.string().nullable().describe("Unique in the round. Null until they are placed."),
  })
  .meta({
    id: "CohortPage",
    description: "A whole cohort, to which `rank` and `total` refer. Each item has its `outcome`.",
  });
export type CohortPage = z.output<typeof cohortPageSchema>;

export const divisionListSchema = z
  .object({
    board_id: boardIdSchema,
    round_id: roundIdSchema,
    placing: z.boolean().describe("False until the round has the divisions of the round before."),
    items: z
      .array(
        z.object({
          division: z.string(),
          players: countSchema.describe("How many have been placed, ranked or not."),
          cohorts: countSchema,
        }),
      )
      .describe("Lowest first."),
  })
  .meta({ id: "DivisionList" });
export type DivisionList = z.output<typeof divisionListSchema>;

export const divisionsRequest = z
  .strictObject({
    players: z
      .array(z.strictObject({ user_id: userIdSchema, division: divisionNameSchema }))
      .min(1)
      .max(MAX_BATCH_ITEMS),
  })
  .superRefine(({ players }, context) => {
    const named = new Set<string>();

    players.forEach(({ user_id }, index) => {
      const path = ["players", index, "user_id"];
      const message = "names a player who is already in this request";
      if (named.has(user_id)) context.addIssue({ code: "custom", path, message });
      named.add(user_id);
    });
  })
  .meta({
    id: "DivisionsRequest",
    examples: [{ players: [{ user_id: "player-17", division: "gold" }] }],
  });
export type DivisionsRequest = z.input<typeof divisionsRequest>;

export const divisionsAcceptedSchema = z
  .object({ accepted: countSchema })
  .meta({ id: "DivisionsAccepted" });
export type DivisionsAccepted = z.output<typeof divisionsAcceptedSchema>;
