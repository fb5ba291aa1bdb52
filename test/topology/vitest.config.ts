import { defineConfig } from "vitest/config";
import { NOT_LEFT_OUT, SYSTEM_TESTS } from "./system-tests.ts";

export default defineConfig({
  test: {
    globalSetup: ["test/topology/global-setup.ts"],
    testNamePattern: NOT_LEFT_OUT,
    teardownTimeout: 120_000,
    projects: [
      {
        // These restart and freeze processes, so they run a file at a time.
        test: {
          ...SYSTEM_TESTS,
          name: "topology",
          include: ["test/topology/*.test.ts"],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
      { test: { ...SYSTEM_TESTS, name: "system", sequence: { groupOrder: 2 } } },
    ],
  },
});
