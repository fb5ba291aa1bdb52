// Nearly all work follows from a record in the log, and a record ends a long poll at once. So while
// a process gets none, which is a lull, it looks for other work less often.
import { pause } from "./pause.ts";

const QUIET_MS_PER_STEP = 4000;
const MOST_STRETCH = 6;

const sleepers = new Set<() => void>();
let activeAtMs = performance.now();

/** Ends the lull, and every rest that was longer for it. */
export function noteActivity(): void {
  activeAtMs = performance.now();
  for (const wake of sleepers) wake();
}

/** How many times as long as usual a rest is now. */
export function lullStretch(): number {
  const steps = (performance.now() - activeAtMs) / QUIET_MS_PER_STEP;
  return Math.min(Math.max(steps, 1), MOST_STRETCH);
}

/** Pauses for `ms`, or for longer in a lull, but never past work that is due in `dueInMs`. */
export async function rest(ms: number, signal: AbortSignal, dueInMs = Infinity): Promise<void> {
  const [usualMs, stretchedMs] = [Math.min(ms, dueInMs), Math.min(ms * lullStretch(), dueInMs)];
  if (stretchedMs === usualMs || signal.aborted) return pause(usualMs, signal);

  const usualEndMs = performance.now() + usualMs;
  await sleepUntilActive(stretchedMs, signal);
  if (performance.now() < usualEndMs) await pause(usualEndMs - performance.now(), signal);
}

function sleepUntilActive(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      sleepers.delete(wake);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    sleepers.add(wake);
    signal.addEventListener("abort", wake);
  });
}
