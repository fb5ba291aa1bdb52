import { z } from "zod";
import { boardIdSchema, roundIdSchema, userIdTextSchema } from "./ids.ts";

export const MAX_CAUSES = 100;

export const causeSchema = z
  .object({
    kind: z
      .enum(["correction", "void", "ban", "unban", "source", "late_scores", "erasure"])
      .describe("`source` is a new result of a season's source round. Its own causes follow it."),
    id: z.string().nullable().describe("That of a correction or a void."),
    reason: z.string().nullable().describe("A ban's is for admins and moderators only."),
    user_id: userIdTextSchema
      .nullable()
      .describe("Whose ban it was, for admins and moderators, until the player is erased."),
    board_id: boardIdSchema,
    round_id: roundIdSchema.describe("The round that it happened in: this one, or a source round."),
    revision: z
      .int()
      .min(1)
      .nullable()
      .describe("The revision that it made there. Null for a source round that no longer counts."),
  })
  .meta({ id: "Cause" });
export type Cause = z.output<typeof causeSchema>;
