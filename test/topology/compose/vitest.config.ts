// Used by run.sh, which says where the system is.
import { defineConfig } from "vitest/config";
import { NOT_LEFT_OUT, SYSTEM_TESTS } from "../system-tests.ts";

export default defineConfig({
  test: {
    ...SYSTEM_TESTS,
    include: [...SYSTEM_TESTS.include, "test/system/ranking/rank-store.test.ts"],
    // A container cannot reach a receiver on the host's loopback.
    exclude: ["test/system/round-service/webhooks.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    testNamePattern: NOT_LEFT_OUT,
  },
});
