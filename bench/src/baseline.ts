import { fork } from "node:child_process";
import { once } from "node:events";
import { TOKEN_SETTINGS } from "./load/readers.ts";
import { RoundRequests, warmUp } from "./round.ts";
import type { BenchSystem } from "./system.ts";

/** Runs the baseline's server on the system's Redis, warm and empty, while `work` lasts. */
export async function withBaseline(
  system: BenchSystem,
  work: (baseline: RoundRequests) => Promise<void>,
): Promise<void> {
  const server = fork(new URL("baseline-server.ts", import.meta.url), {
    env: { ...process.env, ...system.found.env, ...TOKEN_SETTINGS },
  });
  const [url] = await once(server, "message");
  system.pids.set("baseline", server.pid!);

  try {
    const baseline = new RoundRequests(
      { ...system.target, port: Number(new URL(url).port) },
      "any",
      "any",
    );
    await warmUp(baseline);
    await system.ranks.use((redis) => redis.del("baseline"));
    await work(baseline);
  } finally {
    system.pids.delete("baseline");
    server.kill();
  }
}
