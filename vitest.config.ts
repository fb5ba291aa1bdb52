import { defineConfig } from "vitest/config";
import { DISRUPTIVE_FILES } from "./test/support/disruptive.ts";

const SEED = "test/support/seed.ts";
const SHARED_SYSTEM = "test/support/global-setup-once.ts";
const [QUEUE, TAKE_TURNS] = ["test/support/queue-setup.ts", "test/support/take-turns.ts"];

const RECOVERY = [
  "test/system/repair/*.test.ts",
  "test/system/round-service/{recovery,webhook-secrets}.test.ts",
];
const OUTAGES = ["test/system/ranking/{archive,erasure,outages}.test.ts"];
const FAULT_RUN = "test/standalone/faults.test.ts";

const onRealServers = { testTimeout: 240_000, hookTimeout: 240_000, maxConcurrency: 16 };

// Three files keep two cores busy, as they wait much of the time. A worker loads each library once.
const first = { sequence: { groupOrder: 1 }, maxWorkers: 3, isolate: false };
// Two projects side by side, each a file at a time. The other workers only wait for their turn.
const second = { sequence: { groupOrder: 2 }, maxWorkers: 64 };
const inTurns = {
  ...second,
  ...onRealServers,
  globalSetup: [SHARED_SYSTEM, QUEUE],
  setupFiles: [SEED, TAKE_TURNS],
};
const third = { sequence: { groupOrder: 3 } };

export default defineConfig({
  test: {
    teardownTimeout: 120_000,
    projects: [
      {
        test: {
          ...first,
          name: "rules",
          include: [
            "{packages,services}/*/src/**/*.test.ts",
            "{scripts,test/upgrades}/**/*.test.ts",
          ],
          setupFiles: [SEED],
          testTimeout: 30_000,
          unstubEnvs: true,
        },
      },
      {
        // These harm services of their own, on the stores of one `laurel up`. They take longest.
        test: {
          ...first,
          ...onRealServers,
          name: "recovery",
          include: RECOVERY,
          exclude: DISRUPTIVE_FILES,
          globalSetup: [SHARED_SYSTEM],
          setupFiles: [SEED],
        },
      },
      {
        // These share that `laurel up`.
        test: {
          ...first,
          ...onRealServers,
          name: "system",
          include: ["test/system/**/*.test.ts"],
          exclude: [...RECOVERY, ...DISRUPTIVE_FILES],
          globalSetup: [SHARED_SYSTEM],
          setupFiles: [SEED],
        },
      },
      // Each of these has that `laurel up` to itself. The slowest run with "recovery".
      { test: { ...inTurns, name: "disruptive", include: DISRUPTIVE_FILES, exclude: OUTAGES } },
      { test: { ...inTurns, name: "outages", include: OUTAGES } },
      {
        // Each of these starts the servers that it needs.
        test: {
          ...second,
          ...onRealServers,
          name: "standalone",
          include: ["test/standalone/**/*.test.ts"],
          exclude: [FAULT_RUN],
          globalSetup: [QUEUE],
          setupFiles: [SEED, TAKE_TURNS],
        },
      },
      // Alone, since its clients do not slow down: the longer it takes, the more it has to do.
      { test: { ...third, ...onRealServers, name: "faults", include: [FAULT_RUN] } },
    ],
  },
});
