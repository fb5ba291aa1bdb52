import { z } from "zod";
import { rewardsSchema } from "./board-parts.ts";
import { countSchema } from "./fields.ts";
import { userIdTextSchema } from "./ids.ts";
import { readQuery } from "./leaderboards.ts";
import { checkNamedOnce, correctionLists, withEveryList } from "./moderation.ts";

export const MAX_PREVIEWED_OTHERS = 1000;

export const previewQuery = z.strictObject({ after: readQuery.shape.after });

export const previewRequest = z
  .strictObject({
    ...correctionLists,
    rewards: rewardsSchema.nullish().describe("Tiers to judge by, in place of the round's own."),
  })
  .transform(withEveryList)
  .superRefine((given, context) => {
    if (checkNamedOnce(given, context) > 0 || given.rewards) return;
    context.addIssue("must name a player in scores, remove, hide or restore, or give rewards");
  })
  .meta({
    id: "PreviewRequest",
    description: "The lists of a correction, other tiers, or both.",
    examples: [{ hide: ["player-3"] }],
  });
export type PreviewRequest = z.input<typeof previewRequest>;
export type PreviewFields = z.output<typeof previewRequest>;

const previewPlaceSchema = z
  .object({ rank: z.int().min(1), score: z.number(), tier: z.string().nullable() })
  .meta({ id: "PreviewPlace" });
export type PreviewPlace = z.output<typeof previewPlaceSchema>;

export const previewSchema = z
  .object({
    players: z
      .array(
        z.object({
          user_id: userIdTextSchema,
          before: previewPlaceSchema.nullable().describe("Null for no place."),
          after: previewPlaceSchema.nullable().describe("Null for no place."),
        }),
      )
      .describe("Each named player, and then up to 1,000 others whose tier would change."),
    tiers_changed: countSchema.describe("How many players' tiers would change, listed or not."),
    unknown: z.array(userIdTextSchema).describe("The named ids that have no score in the round."),
  })
  .meta({ id: "Preview" });
export type Preview = z.output<typeof previewSchema>;
