import { z } from "zod";
import { line } from "./fields.ts";
import { boardIdSchema, roundIdSchema, userIdTextSchema } from "./ids.ts";
import { cursorParameter, limitParameter } from "./lists.ts";
import { profileSchema } from "./scores.ts";
import { timeSchema } from "./times.ts";

const MAX_FOUND = 50;

export const userParams = z.object({ user_id: userIdTextSchema });

export const userSearchQuery = z.strictObject({
  nickname: line(128)
    .min(1)
    .meta({ description: "How the nickname starts, in any case.", examples: ["night"] }),
  limit: limitParameter(MAX_FOUND, MAX_FOUND),
  cursor: cursorParameter,
});

export const foundUserSchema = z
  .object({ user_id: userIdTextSchema, profile: profileSchema })
  .meta({ id: "FoundUser" });
export type FoundUser = z.output<typeof foundUserSchema>;

const userBanSchema = z
  .object({
    board_id: z.string().describe("`*` for a ban on all boards."),
    reason: z.string().nullable(),
    banned_at: timeSchema,
    since: timeSchema.nullable(),
    expires_at: timeSchema.nullable(),
  })
  .meta({ id: "UserBan" });
export type UserBan = z.output<typeof userBanSchema>;

export const userSchema = z
  .object({
    user_id: userIdTextSchema,
    profile: profileSchema.nullable(),
    bans: z.array(userBanSchema).describe("Those in force."),
    hidden: z
      .array(z.object({ board_id: boardIdSchema, round_id: roundIdSchema }))
      .describe("The rounds in which a correction hides the player, latest first."),
  })
  .meta({ id: "User" });
export type User = z.output<typeof userSchema>;
