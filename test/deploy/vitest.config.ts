import { defineConfig } from "vitest/config";

export default defineConfig({
  // The first run downloads each tool.
  test: { include: ["test/deploy/*.test.ts"], testTimeout: 300_000, hookTimeout: 300_000 },
});
