import { z } from "zod";
import { line } from "./fields.ts";
import { boardIdSchema } from "./ids.ts";
import { listQuery } from "./lists.ts";
import { timeSchema } from "./times.ts";

/** An entry names this many of a change's players at most. */
export const MAX_AUDITED_PLAYERS = 100;

export const actorSchema = z
  .object({
    key_id: z.string().describe("For a key in settings, `settings-` and its fingerprint."),
    name: z.string(),
  })
  .meta({ id: "Actor" });
export type Actor = z.output<typeof actorSchema>;

export const madeBySchema = actorSchema
  .optional()
  .describe("Who made it. Left out if the audit log does not say.");

export const auditLogQuery = listQuery.extend({
  board_id: boardIdSchema.optional(),
  actor: line(100).min(1).optional().describe("A key's id or name."),
});
export type AuditLogQuery = z.output<typeof auditLogQuery>;

export const auditEntrySchema = z
  .object({
    entry_id: z.string(),
    at: timeSchema,
    actor: actorSchema,
    action: z.string().meta({ examples: ["board.update"] }),
    board_id: z.string().nullable().describe("Null for a change that belongs to no one board."),
    detail: z
      .record(z.string(), z.unknown())
      .describe("What was changed. In `user_ids`, null stands for a player who has been erased."),
  })
  .meta({ id: "AuditEntry" });
export type AuditEntry = z.output<typeof auditEntrySchema>;
