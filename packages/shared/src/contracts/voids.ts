import { z } from "zod";
import { madeBySchema } from "./audit.ts";
import { countSchema, reasonSchema } from "./fields.ts";
import { boardIdSchema, roundIdSchema, userIdSchema, userIdTextSchema } from "./ids.ts";
import { listQuery } from "./lists.ts";
import { attributesSchema, MAX_BATCH_ITEMS } from "./scores.ts";
import { timeInputSchema, timeSchema } from "./times.ts";

/** An empty list is more likely a script's mistake than a wish to void everybody. */
const NOT_EMPTY = "must not be empty; leave it out to take every score in the range";

export const voidParams = z.object({
  void_id: userIdTextSchema.meta({ examples: ["incident-31"] }),
});

export const voidsQuery = listQuery.extend({ board_id: boardIdSchema });

export const voidRequest = z
  .strictObject({
    id: userIdSchema.nullish().describe("A repeat with the same id does nothing. Made if missing."),
    board_id: boardIdSchema,
    reason: reasonSchema,
    from: timeInputSchema.describe("Takes the scores that finished at this time or later."),
    to: timeInputSchema.describe("And before this time, which may not lie ahead."),
    where: attributesSchema
      .nullish()
      .refine((where) => !where || Object.keys(where).length > 0, NOT_EMPTY)
      .describe("Only scores with all of these attributes, compared as text."),
    user_ids: z
      .array(userIdSchema)
      .min(1, NOT_EMPTY)
      .max(MAX_BATCH_ITEMS)
      .nullish()
      .describe("Only the scores of these players."),
    dry_run: z.boolean().nullish().describe("Only counts, and leaves the id free."),
  })
  .refine(({ from, to }) => from < to, { path: ["to"], error: "must be after from" })
  .meta({
    id: "VoidRequest",
    examples: [
      {
        id: "incident-31",
        board_id: "arena",
        reason: "Build 1.4.2 doubled scores",
        from: "2026-05-17T10:00:00Z",
        to: "2026-05-17T10:20:00Z",
        where: { build: "1.4.2" },
      },
    ],
  });
export type VoidRequest = z.input<typeof voidRequest>;
export type VoidFields = z.output<typeof voidRequest>;

export const voidSchema = z
  .object({
    id: z.string(),
    board_id: boardIdSchema,
    reason: z.string(),
    from: timeSchema,
    to: timeSchema,
    where: attributesSchema.nullable(),
    user_ids: z.array(userIdTextSchema).nullable().describe("Without erased players."),
    dry_run: z.boolean(),
    status: z
      .enum(["pending", "done", "failed"])
      .describe("`failed` means that the board was deleted first."),
    requested_at: timeSchema,
    actor: madeBySchema,
    done_at: timeSchema.nullable(),
    rounds: countSchema.describe("How many rounds had such scores. The counts are 0 until done."),
    players: countSchema.describe("How many different players sent them."),
    scores: countSchema.describe("How many there were. One that was sent twice counts once."),
    skipped_rounds: z
      .array(roundIdSchema)
      .describe("Up to 5,000 rounds left as they were: archived, or no longer whole in the log."),
  })
  .meta({ id: "Void" });
export type Void = z.output<typeof voidSchema>;

export const voidAcceptedSchema = voidSchema
  .extend({
    repeated: z.boolean().describe("A void had this id already. It is shown, and nothing changed."),
  })
  .meta({ id: "VoidAccepted" });
export type VoidAccepted = z.output<typeof voidAcceptedSchema>;
