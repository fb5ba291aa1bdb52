import { expect, onTestFinished, test, vi } from "vitest";
import { Burst } from "./burst.ts";

test("a burst lasts while many tasks are due, but not for ever", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const burst = new Burst();

  const states = [1, 50, 50, 50, 50, 1, 50].map((dueTasks) => {
    vi.advanceTimersByTime(12_000);
    burst.note(dueTasks);
    return burst.isOn;
  });

  expect(states).toEqual([false, true, true, true, false, false, true]);
});
