import { rest } from "@laurel/shared/runtime";

/** A job's rest, which ends early when this process gives the job something to do. */
export class Alarm {
  private rung = new AbortController();

  /** If the job is busy, its next rest is skipped. */
  ring(): void {
    this.rung.abort();
  }

  async rest(ms: number, dueInMs?: number): Promise<void> {
    await rest(ms, this.rung.signal, dueInMs);
    if (this.rung.signal.aborted) this.rung = new AbortController();
  }
}
