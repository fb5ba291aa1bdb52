import { z } from "zod";
import { madeBySchema } from "./audit.ts";
import { countSchema, reasonSchema } from "./fields.ts";
import {
  boardIdSchema,
  boardParams,
  idSchema,
  roundIdSchema,
  userIdSchema,
  userIdTextSchema,
} from "./ids.ts";
import { MAX_BATCH_ITEMS, receiptSchema, scoreSchema } from "./scores.ts";
import { timeSchema } from "./times.ts";

const players = z.array(userIdSchema).max(MAX_BATCH_ITEMS).nullish();

export const correctionRequest = z
  .strictObject({
    id: userIdSchema.nullish().describe("A repeat with the same id does nothing. Made if missing."),
    board_id: boardIdSchema,
    round_id: roundIdSchema,
    reason: reasonSchema,
    scores: z.array(scoreSchema).max(MAX_BATCH_ITEMS).nullish().describe("Scores to put in place."),
    remove: players.describe("Players whose score is deleted."),
    hide: players.describe("Players who lose their place but keep their score."),
    restore: players.describe(
      "Players who get their place back: hidden ones, and those whose ban has been lifted.",
    ),
  })
  .transform((given) => ({
    ...given,
    scores: given.scores ?? [],
    remove: given.remove ?? [],
    hide: given.hide ?? [],
    restore: given.restore ?? [],
  }))
  .superRefine((lists, context) => {
    const named = new Set<string>();
    const name = (userId: string, path: (string | number)[]): void => {
      const message = "names a player who is already in this correction";
      if (named.has(userId)) context.addIssue({ code: "custom", path, message });
      named.add(userId);
    };

    lists.scores.forEach((score, index) => name(score.user_id, ["scores", index, "user_id"]));
    for (const list of ["remove", "hide", "restore"] as const) {
      lists[list].forEach((userId, index) => name(userId, [list, index]));
    }

    if (named.size === 0) context.addIssue("must name a player in scores, remove, hide or restore");
    if (named.size > MAX_BATCH_ITEMS) {
      context.addIssue(`must name at most ${MAX_BATCH_ITEMS} players`);
    }
  })
  .meta({
    id: "CorrectionRequest",
    description: "It names at least one player, and none twice.",
    examples: [
      {
        id: "case-12",
        board_id: "arena",
        round_id: "final",
        reason: "Aim bot",
        hide: ["player-3"],
      },
    ],
  });
export type CorrectionRequest = z.input<typeof correctionRequest>;
export type CorrectionFields = z.output<typeof correctionRequest>;

export const correctionAcceptedSchema = z
  .object({ id: z.string(), receipt: receiptSchema })
  .meta({ id: "CorrectionAccepted" });
export type CorrectionAccepted = z.output<typeof correctionAcceptedSchema>;

export const banParams = boardParams.extend({ user_id: userIdTextSchema });

export const banRequest = z
  .strictObject({ reason: reasonSchema.nullish() })
  .meta({ id: "BanRequest" });
export type BanRequest = z.input<typeof banRequest>;

export const banAcceptedSchema = z
  .object({ board_id: boardIdSchema, user_id: userIdTextSchema, banned: z.boolean() })
  .meta({ id: "BanAccepted" });
export type BanAccepted = z.output<typeof banAcceptedSchema>;

export const banSchema = z
  .object({
    user_id: userIdTextSchema,
    reason: z.string().nullable(),
    banned_at: timeSchema,
    actor: madeBySchema,
  })
  .meta({ id: "Ban" });
export type Ban = z.output<typeof banSchema>;

export const erasureParams = z.object({ erasure_id: idSchema });

export const erasureRequest = z
  .strictObject({ user_id: userIdSchema })
  .meta({ id: "ErasureRequest" });
export type ErasureRequest = z.input<typeof erasureRequest>;

export const erasureAcceptedSchema = z
  .object({ erasure_id: idSchema })
  .meta({ id: "ErasureAccepted" });
export type ErasureAccepted = z.output<typeof erasureAcceptedSchema>;

export const erasureSchema = z
  .object({
    erasure_id: idSchema,
    status: z.enum(["pending", "done"]),
    requested_at: timeSchema,
    done_at: timeSchema.nullable(),
    rounds: countSchema.describe("How many rounds the player has been erased from."),
  })
  .meta({ id: "Erasure" });
export type Erasure = z.output<typeof erasureSchema>;
