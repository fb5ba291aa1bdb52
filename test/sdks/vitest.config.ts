import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/sdks/*.test.ts"],
    globalSetup: ["test/sdks/global-setup.ts"],
    // The first run downloads and compiles each tool.
    testTimeout: 300_000,
    teardownTimeout: 120_000,
    maxWorkers: 4,
    maxConcurrency: 8,
  },
});
