import { z } from "zod";
import { userIdTextSchema } from "./ids.ts";
import { listOf, listQuery } from "./lists.ts";
import { profileSchema } from "./scores.ts";
import { segmentParameter } from "./segments.ts";

export const memberSchema = z
  .object({
    user_id: userIdTextSchema,
    score: z.number().describe("The total of the player's results for this team."),
    subscore: z.int().optional().describe("Where the board orders by it."),
    counts: z.boolean().describe("False for a member who is not among its `best_members`."),
    profile: profileSchema.nullable(),
  })
  .meta({ id: "Member" });
export type Member = z.output<typeof memberSchema>;

export const memberListSchema = listOf(memberSchema).meta({ id: "MemberList" });
export type MemberList = z.output<typeof memberListSchema>;

export const membersQuery = listQuery.extend({
  after: z.string().max(4096).optional().describe("A receipt: waits until that write shows."),
  segment: segmentParameter,
});
