import { z } from "zod";
import { madeBySchema } from "./audit.ts";
import { countSchema, line, reasonSchema } from "./fields.ts";
import { boardIdSchema, idSchema, roundIdSchema, userIdSchema, userIdTextSchema } from "./ids.ts";
import { listQuery } from "./lists.ts";
import { MAX_BATCH_ITEMS, receiptSchema, scoreSchema, type ScoreFields } from "./scores.ts";
import { timeInputSchema, timeSchema } from "./times.ts";

const players = z.array(userIdSchema).max(MAX_BATCH_ITEMS).nullish();

/** What a correction, or its preview, asks for. */
export const correctionLists = {
  scores: z.array(scoreSchema).max(MAX_BATCH_ITEMS).nullish().describe("Scores to put in place."),
  remove: players.describe("Players whose score is deleted."),
  hide: players.describe("Players who lose their place but keep their score."),
  restore: players.describe(
    "Players who get their place back: hidden ones, and those whose ban has been lifted.",
  ),
};

export interface CorrectionLists {
  scores: ScoreFields[];
  remove: string[];
  hide: string[];
  restore: string[];
}

type GivenLists = z.output<z.ZodObject<typeof correctionLists>>;

export function withEveryList<Given extends GivenLists>(
  given: Given,
): Omit<Given, keyof CorrectionLists> & CorrectionLists {
  const { scores, remove, hide, restore } = given;
  return {
    ...given,
    scores: scores ?? [],
    remove: remove ?? [],
    hide: hide ?? [],
    restore: restore ?? [],
  };
}

/** Refuses a player who is named twice, or too many players. Gives how many there are. */
export function checkNamedOnce(lists: CorrectionLists, context: z.RefinementCtx): number {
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

  if (named.size > MAX_BATCH_ITEMS) {
    context.addIssue(`must name at most ${MAX_BATCH_ITEMS} players`);
  }
  return named.size;
}

export const correctionRequest = z
  .strictObject({
    id: userIdSchema.nullish().describe("A repeat with the same id does nothing. Made if missing."),
    board_id: boardIdSchema,
    round_id: roundIdSchema,
    reason: reasonSchema,
    ...correctionLists,
  })
  .transform(withEveryList)
  .superRefine((lists, context) => {
    if (checkNamedOnce(lists, context) > 0) return;
    context.addIssue("must name a player in scores, remove, hide or restore");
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

/** In place of a board's id, a ban's path may have this. */
export const ALL_BOARDS = "*";

const bannedBoardSchema = z
  .union([boardIdSchema, z.literal(ALL_BOARDS)], { error: "must be a board's id, or *" })
  .meta({ description: "A board, or `*` for all boards.", examples: ["arena"] });

export const bansParams = z.object({ board_id: bannedBoardSchema });

export const bansQuery = listQuery.extend({
  prefix: line(128).default("").describe("Only the players whose id starts so."),
});

export const banParams = bansParams.extend({ user_id: userIdTextSchema });

export const banRequest = z
  .strictObject({
    reason: reasonSchema.nullish(),
    since: timeInputSchema
      .nullish()
      .describe("Also revises the settled rounds that ended after this, and are not archived."),
    expires_at: timeInputSchema.nullish().describe("The ban ends then, which revises nothing."),
  })
  .meta({ id: "BanRequest", examples: [{ reason: "Confirmed aim bot" }] });
export type BanRequest = z.input<typeof banRequest>;
export type BanFields = z.output<typeof banRequest>;

export const banAcceptedSchema = z
  .object({ board_id: bannedBoardSchema, user_id: userIdTextSchema, banned: z.boolean() })
  .meta({ id: "BanAccepted" });
export type BanAccepted = z.output<typeof banAcceptedSchema>;

export const banSchema = z
  .object({
    user_id: userIdTextSchema,
    reason: z.string().nullable(),
    banned_at: timeSchema,
    since: timeSchema.nullable(),
    expires_at: timeSchema.nullable(),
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
