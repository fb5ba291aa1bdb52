import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { lullStretch, noteActivity, rest } from "./lull.ts";

const { signal } = new AbortController();

beforeEach(() => {
  vi.useFakeTimers();
  noteActivity();
});
afterEach(() => {
  vi.useRealTimers();
  noteActivity();
});

/** Gives how long a rest took, once it has ended. */
function timed(resting: Promise<void>) {
  const startedAt = performance.now();
  return resting.then(() => performance.now() - startedAt);
}

test("rests grow with a lull, up to a bound, and activity ends it", () => {
  const stretches = [4000, 4000, 16_000, 3_600_000].map((ms) => {
    vi.advanceTimersByTime(ms);
    return lullStretch();
  });
  noteActivity();

  expect([...stretches, lullStretch()]).toEqual([1, 2, 6, 6, 1]);
});

test("a rest in a lull is longer, but never passes work that is due", async () => {
  vi.advanceTimersByTime(60_000);
  const rests = [timed(rest(500, signal)), timed(rest(500, signal, 1200))];
  await vi.advanceTimersByTimeAsync(10_000);

  expect(await Promise.all(rests)).toEqual([3000, 1200]);
});

test("activity, or a stop, ends such a rest at once", async () => {
  vi.advanceTimersByTime(60_000);
  const stopping = new AbortController();
  const rests = [timed(rest(500, stopping.signal)), timed(rest(500, signal))];

  await vi.advanceTimersByTimeAsync(700);
  stopping.abort();
  await vi.advanceTimersByTimeAsync(200);
  noteActivity();

  expect(await Promise.all(rests)).toEqual([700, 900]);
});
