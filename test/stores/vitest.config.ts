// Used by run.ts, which starts the stores and names the files.
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { DISRUPTIVE_FILES } from "../support/disruptive.ts";

/** The tests that leave a node dead come last. */
class HarmLast extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const harm = ({ moduleId }: TestSpecification) => Number(/-(failover|loss)\./.test(moduleId));
    return files.toSorted((a, b) => harm(a) - harm(b) || a.moduleId.localeCompare(b.moduleId));
  }
}

/** Projects run one after another, each with that many files at a time. */
function project(groupOrder: number, name: string, maxWorkers: number, files: object) {
  const limits = { maxWorkers, maxConcurrency: 16, testTimeout: 240_000, hookTimeout: 240_000 };
  const setupFiles = ["test/support/seed.ts"];
  return { test: { name, ...files, ...limits, setupFiles, sequence: { groupOrder } } };
}

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    sequence: { sequencer: HarmLast },
    teardownTimeout: 120_000,
    projects: [
      project(1, "system", 3, { include: ["test/system/**/*.test.ts"], exclude: DISRUPTIVE_FILES }),
      project(2, "disruptive", 1, { include: DISRUPTIVE_FILES }),
      project(3, "stores", 1, { include: ["test/stores/*.test.ts"] }),
    ],
  },
});
