// Which of test/system are run again behind nginx.

/**
 * The files that can tell one copy of a service from several, or nginx from no proxy. The others
 * are about a client, or start services of their own.
 */
export const SYSTEM_TESTS = {
  include: [
    "test/system/{access,bad-input,events,board-limit,gateway,health,keys,reports}.test.ts",
    "test/system/round-service/{boards,rounds,webhooks}.test.ts",
    "test/system/ranking/{archive,corrections,erasure,leaderboards,seasons,stream,upkeep}.test.ts",
  ],
  setupFiles: ["test/support/seed.ts"],
  maxWorkers: 2,
  isolate: false,
  maxConcurrency: 16,
  testTimeout: 240_000,
  hookTimeout: 240_000,
};

/** The tests in those files that cannot run there, by how their names start, and why. */
export const LEFT_OUT: Record<string, string[]> = {
  "They kill or freeze a child of `laurel up`": [
    "with Kafka frozen, no score is acknowledged",
    "archiving survives a kill at each step",
    "killing settlement in the middle of a fold",
    "a ban that is still on its way when the erasure begins",
  ],
  "nginx refuses %00 in a path itself, without naming the field; entry-point.test.ts checks how": [
    "a bad URL names its fault (case 1)",
  ],
};

const patterns = Object.values(LEFT_OUT)
  .flat()
  .map((name) => name.replace(/[^\w ]/g, "\\$&"));

export const NOT_LEFT_OUT = new RegExp(`^(?!.*(${patterns.join("|")}))`);
