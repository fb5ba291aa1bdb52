import { setMaxListeners } from "node:events";
import type { Logger } from "pino";
import { noteActivity, rest } from "./lull.ts";
import { pause } from "./pause.ts";

const RETRY_MS = 500;
const REPEAT_WARNING_MS = 30_000;

/** The background loops of one service. A loop outlives any error, and ends with `stop`. */
export class Jobs {
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>[] = [];
  readonly signal: AbortSignal = this.stopping.signal;

  constructor(private readonly logger: Logger) {
    // Every loop and task that rests listens for the stop.
    setMaxListeners(0, this.signal);
  }

  /** Runs `step` again and again, resting `restMs` after each run. */
  repeat(name: string, restMs: number, step: () => Promise<unknown>): void {
    this.running.push(this.loop(name, restMs, step));
  }

  /** The same for a step that looks for work, which it does less often in a lull. */
  watch(name: string, restMs: number, step: () => Promise<unknown>): void {
    this.repeat(name, 0, async () => {
      await step();
      await rest(restMs, this.signal);
    });
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    noteActivity();
    await Promise.all(this.running);
  }

  private async loop(name: string, restMs: number, step: () => Promise<unknown>): Promise<void> {
    let warned: { text: string; at: number } | undefined;

    while (!this.signal.aborted) {
      try {
        await step();
        if (warned) this.logger.info({ job: name }, "job recovered");
        warned = undefined;
        if (restMs > 0) await pause(restMs, this.signal);
      } catch (err) {
        if (this.signal.aborted) return;
        noteActivity();

        // An outage fails the same way twice a second; say so once in a while.
        const failure = { text: String(err), at: performance.now() };
        if (warned?.text !== failure.text || failure.at - warned.at > REPEAT_WARNING_MS) {
          this.logger.warn({ job: name, err }, "job failed and will be tried again");
          warned = failure;
        }
        await pause(RETRY_MS, this.signal);
      }
    }
  }
}
