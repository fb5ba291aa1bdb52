import { expect, test } from "vitest";
import { shortPlan } from "../faults/nemesis/plans.ts";
import { formatReport } from "../faults/report.ts";
import { runFaults } from "../faults/run.ts";

test("a short run of faults loses nothing", { timeout: 480_000 }, async () => {
  const seed = process.env.SEED ?? "1";
  const report = await runFaults({ seed, plan: shortPlan, isTimed: false, say: console.log });
  console.log(formatReport(report));

  expect(report.problems).toEqual([]);

  // The run must have had something to lose.
  const { counts } = report;
  expect(counts["faults fired"]).toBeGreaterThanOrEqual(14);
  expect(counts["tries with no clear answer"]).toBeGreaterThan(0);
  expect(counts["202s with MySQL down"]).toBeGreaterThan(0);
  expect(counts["202s with Redis down"]).toBeGreaterThan(0);
  expect(counts["fresh pages read"]).toBeGreaterThan(0);
  expect(counts.revisions).toBeGreaterThan(0);
});
