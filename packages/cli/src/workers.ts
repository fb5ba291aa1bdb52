import cluster, { type Worker } from "node:cluster";
import { once } from "node:events";
import { gatherMetrics } from "@laurel/shared/http";
import { NODE_FLAGS, upTo } from "@laurel/shared/runtime";

/**
 * Runs this command again in `count` processes, which share its port and have Node's flags set.
 * When one ends, so do the rest, and whatever started this can start it again. Gives the exit code.
 */
export async function runWorkers(count: number): Promise<number> {
  // Left to accept for themselves, one of several would take nearly all of a proxy's connections.
  cluster.schedulingPolicy = count > 1 ? cluster.SCHED_RR : cluster.SCHED_NONE;
  // A flag that was given comes later, and wins.
  cluster.setupPrimary({ execArgv: [...NODE_FLAGS, ...process.execArgv] });
  gatherMetrics();

  const workers = upTo(count).map(() => cluster.fork());
  const stopAll = (): void => workers.forEach((worker) => worker.process.kill("SIGTERM"));
  process.on("SIGTERM", stopAll).on("SIGINT", stopAll);

  const codes = workers.map((worker) => exitCodeOf(worker).finally(stopAll));
  return Math.max(...(await Promise.all(codes)));
}

async function exitCodeOf(worker: Worker): Promise<number> {
  const [code] = (await once(worker, "exit")) as [number | null];
  return code ?? 1;
}
