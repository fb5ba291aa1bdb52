import { setTimeout } from "node:timers/promises";
import { pause } from "./pause.ts";

const FIRST_REST_MS = 8;

export interface Patience {
  withinMs: number;
  /** Rests start short, since most waits end at once, and grow to this. 100 by default. */
  maxRestMs?: number;
  signal?: AbortSignal;
}

/** Asks until the answer is yes. False once the time is up; throws if the signal aborts. */
export async function pollUntil(
  isDone: () => boolean | Promise<boolean>,
  { withinMs, maxRestMs = 100, signal }: Patience,
): Promise<boolean> {
  const deadline = performance.now() + withinMs;

  for (let restMs = FIRST_REST_MS; !(await isDone()); restMs = Math.min(restMs * 2, maxRestMs)) {
    signal?.throwIfAborted();
    if (performance.now() > deadline) return false;

    // Those who wait at the same time wake together, so that they can share a statement.
    const untilTickMs = restMs - (Math.floor(performance.now()) % restMs);
    await (signal ? pause(untilTickMs, signal) : setTimeout(untilTickMs));
  }
  return true;
}
