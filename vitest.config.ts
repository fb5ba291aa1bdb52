import { defineConfig } from "vitest/config";

const onRealServers = { fileParallelism: false, testTimeout: 120_000, hookTimeout: 120_000 };
const onSharedSystem = {
  ...onRealServers,
  globalSetup: ["test/support/global-setup-once.ts"],
  setupFiles: ["test/support/seed.ts"],
  maxConcurrency: 16,
};

const WITH_OWN_SERVICES = [
  "test/system/repair/*.test.ts",
  "test/system/round-service/recovery.test.ts",
  "test/system/upgrades.test.ts",
];

export default defineConfig({
  test: {
    teardownTimeout: 120_000,
    projects: [
      {
        test: {
          name: "rules",
          include: [
            "{packages,services}/*/src/**/*.test.ts",
            "{scripts,test/upgrades}/**/*.test.ts",
          ],
          setupFiles: ["test/support/seed.ts"],
          testTimeout: 30_000,
        },
      },
      {
        // These share one `laurel up`, a file at a time.
        test: {
          ...onSharedSystem,
          name: "system",
          include: ["test/system/**/*.test.ts"],
          exclude: WITH_OWN_SERVICES,
          sequence: { groupOrder: 1 },
        },
      },
      {
        // These share only its stores and mostly wait, so they can run side by side.
        test: {
          ...onSharedSystem,
          name: "sites",
          include: WITH_OWN_SERVICES,
          fileParallelism: true,
          maxWorkers: 2,
          sequence: { groupOrder: 2 },
        },
      },
      {
        // Each of these starts the servers that it needs.
        test: {
          ...onRealServers,
          name: "standalone",
          include: ["test/standalone/**/*.test.ts"],
          setupFiles: ["test/support/seed.ts", "test/support/stop-shared-system.ts"],
          sequence: { groupOrder: 3 },
        },
      },
    ],
  },
});
