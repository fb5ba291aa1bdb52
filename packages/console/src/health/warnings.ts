import type { Health } from "@laurel/client";
import { formatCount, formatWait } from "../display/format.ts";

/** Each is the threshold of the shipped alert on that metric. */
export const LIMITS = {
  'laurel_lag_seconds{consumer="settlement"}': 30,
  laurel_round_wait_seconds: 600,
  laurel_webhook_wait_seconds: 900,
  'laurel_lag_seconds{consumer="analytics-sync"}': 300,
  'laurel_tasks{kind="sync"}': 100,
};

/** What an operator would be paged for, if it lasted. */
export function warningsOf(health: Health): string[] {
  const roundWait = Math.max(0, ...health.rounds_waiting.map((round) => round.waited_seconds ?? 0));
  const syncBacklog = health.stores.clickhouse === "off" ? 0 : health.sync_backlog;

  const checks: [keyof typeof LIMITS, number | null | undefined, (value: number) => string][] = [
    [
      'laurel_lag_seconds{consumer="settlement"}',
      health.lag_seconds,
      (seconds) => `Settlement is ${formatWait(seconds)} behind, and so are the live standings.`,
    ],
    [
      "laurel_round_wait_seconds",
      roundWait,
      (seconds) => `A round has waited ${formatWait(seconds)} to settle.`,
    ],
    [
      "laurel_webhook_wait_seconds",
      health.webhook_wait_seconds,
      (seconds) => `A webhook delivery has been failing for ${formatWait(seconds)}. See Webhooks.`,
    ],
    [
      'laurel_lag_seconds{consumer="analytics-sync"}',
      health.sync_lag_seconds,
      (seconds) => `The sync to ClickHouse is ${formatWait(seconds)} behind.`,
    ],
    [
      'laurel_tasks{kind="sync"}',
      syncBacklog,
      (rounds) => `The reports lack ${formatCount(rounds, "settled round")}.`,
    ],
  ];
  return checks.flatMap(([metric, value, words]) =>
    value && value > LIMITS[metric] ? words(value) : [],
  );
}
