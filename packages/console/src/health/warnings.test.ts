import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS, warningsOf } from "./warnings.ts";

const calm = { stores: { clickhouse: "up" }, rounds_waiting: [], lag_seconds: 30, sync_backlog: 0 };

test("the limits are those of the alerts", () => {
  const alerts = readFileSync(
    new URL("../../../../deploy/prometheus/alerts.yml", import.meta.url),
    "utf8",
  );

  for (const [metric, limit] of Object.entries(LIMITS)) {
    expect(alerts).toContain(`(${metric}) > ${limit}\n`);
  }
});

test.each([
  [{}, []],
  [{ lag_seconds: 31 }, ["Settlement is 31 seconds behind, and so are the live standings."]],
  [{ rounds_waiting: [{ waited_seconds: 700 }] }, ["A round has waited 11 minutes to settle."]],
  [{ sync_lag_seconds: 7300 }, ["The sync to ClickHouse is 2 hours behind."]],
  [{ sync_backlog: 101 }, ["The reports lack 101 settled rounds."]],
  [{ sync_backlog: 101, stores: { clickhouse: "off" } }, []],
])("%j gives the warnings %j", (change, warnings) => {
  expect(warningsOf({ ...calm, ...change })).toEqual(warnings);
});
