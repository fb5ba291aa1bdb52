// A scrape reaches any one of the processes that share a port, and must count them all.
import cluster from "node:cluster";
import { on } from "node:events";
import { AggregatorRegistry, register } from "prom-client";

const TIMEOUT_MS = 6000;

interface Message {
  scrape?: string;
  text?: string;
}

/** For the process that started the workers. */
export function gatherMetrics(): void {
  const registry = new AggregatorRegistry();

  cluster.on("message", async (worker, { scrape }: Message) => {
    if (!scrape) return;

    // A worker that gets no answer fails its scrape.
    const text = await registry.clusterMetrics().catch(() => undefined);
    if (text !== undefined) worker.send({ scrape, text }, () => {});
  });
}

/** Gives a function that gives the metrics of this process, or of all the workers. */
export function metricsReader(): () => Promise<string> {
  if (!cluster.isWorker) return () => register.metrics();

  // Only once this exists does a worker answer for its own metrics.
  new AggregatorRegistry();
  return askForAll;
}

async function askForAll(): Promise<string> {
  const scrape = crypto.randomUUID();
  const messages = on(process, "message", { signal: AbortSignal.timeout(TIMEOUT_MS) });
  process.send!({ scrape });

  for await (const [message] of messages as AsyncIterable<[Message]>) {
    if (message.scrape === scrape) return message.text!;
  }
  throw new Error("the metrics were not gathered");
}
