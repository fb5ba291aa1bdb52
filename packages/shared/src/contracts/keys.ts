import { z } from "zod";
import { line } from "./fields.ts";
import { idSchema } from "./ids.ts";
import { listQuery } from "./lists.ts";
import { boardLimitSchema, ROLES } from "./roles.ts";
import { timeInputSchema, timeSchema } from "./times.ts";

export const keyParams = z.object({ key_id: idSchema });

export const keysQuery = listQuery.extend({
  status: z.enum(["unrevoked", "all"]).default("unrevoked").describe("`all` adds revoked keys."),
});

export const keyRequest = z
  .strictObject({
    name: line(100).regex(/\S/, "must not be blank").describe("Names it in the audit log."),
    role: z.enum(ROLES),
    boards: boardLimitSchema
      .min(1, "must name a board; leave it out for a key that reaches them all")
      .nullish()
      .describe("Board ids, or a prefix and `*`. Without it the key reaches every board."),
    expires_at: timeInputSchema.nullish().describe("It must lie ahead."),
  })
  .meta({
    id: "KeyRequest",
    examples: [{ name: "Game A's servers", role: "ingest", boards: ["game-a.*"] }],
  });
export type KeyFields = z.output<typeof keyRequest>;

const keyHolder = z.object({
  key_id: idSchema,
  name: z.string(),
  role: z.enum(ROLES),
  boards: z.array(z.string()).nullable().describe("Null if it reaches every board."),
  expires_at: timeSchema.nullable(),
});

export const ownKeySchema = keyHolder.meta({ id: "OwnKey" });

const key = keyHolder.extend({ created_at: timeSchema, revoked_at: timeSchema.nullable() });

export const keySchema = key.meta({ id: "Key" });
export type Key = z.output<typeof keySchema>;

export const newKeySchema = key
  .extend({ secret: z.string().describe("Shown this once. Laurel keeps only its hash.") })
  .meta({ id: "NewKey" });
