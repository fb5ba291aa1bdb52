import { Counter, Gauge, Histogram } from "prom-client";

export const scoresApplied = new Counter({
  name: "laurel_scores_applied_total",
  help: "Scores written to MySQL",
});

export const visibleSeconds = new Histogram({
  name: "laurel_submit_to_visible_seconds",
  help: "From the gateway logging a batch's oldest record to the ranking store showing it",
  buckets: [0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60],
});

export const settleSeconds = new Histogram({
  name: "laurel_settle_seconds",
  help: "Time taken to write and log a revision",
  buckets: [0.1, 0.5, 1, 5, 15, 30, 60, 180, 600],
});

export const closeToSettledSeconds = new Histogram({
  name: "laurel_close_to_settled_seconds",
  help: "From the moment that a round stopped taking scores to its first revision",
  buckets: [2.5, 5, 10, 15, 30, 60, 120, 300, 900],
});

export const refills = new Counter({
  name: "laurel_refills_total",
  help: "Shards refilled in the ranking store",
});

export const roundWaitSeconds = new Gauge({
  name: "laurel_round_wait_seconds",
  help: "How long ago the oldest round that has no result yet stopped taking scores",
});

export const roundsStuck = new Gauge({
  name: "laurel_rounds_stuck",
  help: "Rounds that can get no further without an operator",
  labelNames: ["reason"],
});

export const tasksOwed = new Gauge({
  name: "laurel_tasks",
  help: "Rounds for which some work is owed",
  labelNames: ["kind"],
});

export const parkedLetters = new Gauge({
  name: "laurel_dead_letters_parked",
  help: "Records that are parked now",
});
