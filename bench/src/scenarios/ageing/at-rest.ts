// What a new data directory costs while nobody plays.
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { BenchSystem } from "../../system.ts";

const SETTLE_DOWN_MS = 20_000;
const IDLE_MS = 20_000;

export async function atRestScenario(system: BenchSystem): Promise<void> {
  await sleep(SETTLE_DOWN_MS);
  const sample = await system.sample(() => sleep(IDLE_MS, IDLE_MS));
  const { generator: _, ...servers } = sample.microseconds;
  system.note("millisecond at rest", sample);

  const value = Object.values(servers).reduce((sum, each) => sum + each) / 10;
  system.report({ name: "CPU at rest", value, unit: "% of a core", target: { atMost: 5 } });

  const { dataDir } = system.found;
  const files = readdirSync(dataDir, { recursive: true, encoding: "utf8" });
  const blocks = files.reduce(
    (sum, file) => sum + (lstatSync(join(dataDir, file), { throwIfNoEntry: false })?.blocks ?? 0),
    0,
  );
  system.report({
    name: "A new data directory",
    value: (512 * blocks) / 1e6,
    unit: "MB",
    target: { atMost: 300 },
  });
}
