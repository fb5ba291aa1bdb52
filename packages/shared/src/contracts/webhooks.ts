import { z } from "zod";
import { countSchema, line, readOnly } from "./fields.ts";
import { boardIdSchema, idSchema, roundIdSchema } from "./ids.ts";
import { listQuery } from "./lists.ts";
import { roundSchema } from "./rounds.ts";
import { timeSchema } from "./times.ts";

export const webhookParams = z.object({ webhook_id: idSchema });
export const deliveryParams = webhookParams.extend({ delivery_id: line(256).min(1) });

export const WEBHOOK_EVENTS = ["round.settled", "round.in_review"] as const;
export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];

const DEFAULT_EVENTS: WebhookEvent[] = ["round.settled"];
const eventSchema = z.enum(WEBHOOK_EVENTS);

export const webhookRequest = z
  .strictObject({
    url: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }).max(2048),
    secret: line(256).min(1).describe("The signing secret: `whsec_` and base64. Never returned."),
    board_id: boardIdSchema.nullish().describe("Only this board's rounds. All by default."),
    events: z.array(eventSchema).min(1).max(16).nullish().describe("`round.settled` by default."),
    webhook_id: readOnly,
    created_at: readOnly,
  })
  .transform(({ url, secret, board_id, events }) => ({
    url,
    secret,
    board_id: board_id ?? null,
    events: events ?? DEFAULT_EVENTS,
  }))
  .meta({ id: "WebhookRequest" });
export type WebhookRequest = z.input<typeof webhookRequest>;
export type WebhookFields = z.output<typeof webhookRequest>;

export const webhookSchema = z
  .object({
    webhook_id: idSchema,
    url: z.string(),
    board_id: boardIdSchema.nullable(),
    events: z.array(eventSchema),
    created_at: timeSchema,
  })
  .meta({ id: "Webhook" });
export type Webhook = z.output<typeof webhookSchema>;

export const deliveriesQuery = listQuery.extend({
  board_id: boardIdSchema.optional(),
  round_id: roundIdSchema.optional(),
  status: z.enum(["pending"]).optional().describe("Only those that have not succeeded yet."),
});
export type DeliveriesQuery = z.output<typeof deliveriesQuery>;

export const deliverySchema = z
  .object({
    delivery_id: z.string(),
    event: eventSchema,
    board_id: boardIdSchema,
    round_id: roundIdSchema,
    revision: z.int().min(1),
    status: z.enum(["pending", "delivered"]),
    attempts: countSchema,
    last_status: z.int().nullable().describe("The receiver's last HTTP status."),
    last_error: z.string().nullable(),
    next_attempt_at: timeSchema.nullable(),
    delivered_at: timeSchema.nullable(),
  })
  .meta({ id: "Delivery" });
export type Delivery = z.output<typeof deliverySchema>;

export const roundSettledEventSchema = z
  .object({ type: z.literal("round.settled"), timestamp: timeSchema, data: roundSchema })
  .meta({ id: "RoundSettledEvent" });
export type RoundSettledEvent = z.output<typeof roundSettledEventSchema>;

export const roundInReviewEventSchema = roundSettledEventSchema
  .extend({ type: z.literal("round.in_review") })
  .meta({ id: "RoundInReviewEvent" });
export type RoundInReviewEvent = z.output<typeof roundInReviewEventSchema>;
