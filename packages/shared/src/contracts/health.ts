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

export const healthSchema = z
  .object({
    as_of: timeSchema,
    scores_applied: countSchema.describe("A running total, from which to work out rates."),
    lag_records: countSchema,
    partitions: z.array(z.object({ partition: countSchema, lag_records: countSchema })),
    rounds_waiting: z.array(roundParams.extend({ closes_at: timeSchema })),
    rounds_stuck: z.array(stuckRound).describe("Rounds that need an operator."),
    refilling: z.array(roundParams),
    dead_letters: countSchema,
    webhook_backlog: countSchema,
    stores: z.object({
      kafka: storeState,
      mysql: storeState,
      redis: storeState,
      clickhouse: storeState,
    }),
  })
  .meta({ id: "Health" });
export type Health = z.output<typeof healthSchema>;
