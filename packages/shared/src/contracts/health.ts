import { z } from "zod";
import { countSchema } from "./fields.ts";
import { roundParams } from "./ids.ts";
import { timeSchema } from "./times.ts";

const storeState = z.enum(["up", "down", "off"]);
export type StoreState = z.output<typeof storeState>;

/** Why a round can get no further without an operator, and what to do about it. */
export const STUCK_REASONS = {
  scores_lost:
    "Some of its scores are in neither MySQL nor Kafka. Run `laurel replay` in case ClickHouse holds its result, or restore a backup.",
  scores_differ:
    "Its scores in MySQL do not give the revision that was logged. Run `laurel replay`.",
  source_lost:
    "It counts a round whose scores, standings or last revision were lost. Run `laurel replay`.",
  round_before_lost:
    "Its league lost the players of the round before, so nobody can be placed. Run `laurel replay`, or restore a backup.",
};
export type StuckReason = keyof typeof STUCK_REASONS;

const stuckRound = roundParams.extend({
  reason: z
    .string()
    .describe(`One of ${Object.keys(STUCK_REASONS).join(", ")}. More may be added.`),
  detail: z.string().describe("The cause and the cure, for people."),
});

const lagSeconds = z
  .number()
  .nullable()
  .describe("How long the oldest record that is not yet applied has waited. Null if unknown.");

export const lagSchema = z
  .object({
    lag_seconds: lagSeconds,
    measured: z.boolean().describe("False where the query API is set up without Kafka."),
  })
  .meta({ id: "Lag" });

export const healthSchema = z
  .object({
    as_of: timeSchema,
    scores_applied: countSchema.describe("A running total, from which to work out rates."),
    lag_records: countSchema,
    lag_seconds: lagSeconds,
    partitions: z.array(z.object({ partition: countSchema, lag_records: countSchema })),
    rounds_waiting: z.array(
      roundParams.extend({ closes_at: timeSchema, waited_seconds: z.number() }),
    ),
    rounds_stuck: z.array(stuckRound).describe("Rounds that need an operator."),
    refilling: z.array(roundParams),
    dead_letters: countSchema,
    webhook_backlog: countSchema,
    webhook_wait_seconds: z.number().describe("How long the oldest of that backlog has waited."),
    sync_lag_seconds: lagSeconds.describe("As `lag_seconds`, for the sync to ClickHouse."),
    sync_backlog: countSchema.describe("Settled rounds that ClickHouse has yet to get."),
    stores: z.object({
      kafka: storeState,
      mysql: storeState,
      redis: storeState,
      clickhouse: storeState,
    }),
  })
  .meta({ id: "Health" });
export type Health = z.output<typeof healthSchema>;
