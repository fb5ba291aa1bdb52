import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { upTo } from "../runtime/index.ts";
import { OVERLOAD, RequestQueue } from "./request-queue.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => void vi.useRealTimers());

/** A queue, and what became of each request, in the order in which they were taken. */
function watchedQueue() {
  const queue = new RequestQueue();
  const taken: { name: string | number; isServed: boolean }[] = [];
  const note = (name, isServed) => () => void taken.push({ name, isServed });

  return {
    queue,
    taken,
    add: (name) => queue.add(note(name, true)),
    addCostly: (name) => queue.addCostly(note(name, true), note(name, false)),
  };
}

test("each costly read is taken once and in order, and refused only in an overload", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(3 * OVERLOAD.waiting), async (count) => {
      const { taken, addCostly } = watchedQueue();
      for (const name of upTo(count)) addCostly(name);
      while (taken.length < count) await nextTurn();

      expect(taken.map(({ name }) => name)).toEqual(upTo(count));
      expect(taken.slice(-OVERLOAD.waiting).every(({ isServed }) => isServed)).toBe(true);
      expect(taken.some(({ isServed }) => !isServed)).toBe(count > OVERLOAD.waiting + 1);
    }),
    { numRuns: 30 },
  );
});

test("an overload still serves some, at a steady rate", async () => {
  const { taken, addCostly } = watchedQueue();
  for (const name of upTo(10_000)) addCostly(name);
  for (let turn = 0; turn < 100; turn++) {
    vi.advanceTimersByTime(1000 / OVERLOAD.servedPerSecond);
    await nextTurn();
  }

  expect(taken.filter(({ isServed }) => isServed)).toHaveLength(100);
});

test("other requests do not wait behind costly reads", async () => {
  const { taken, add, addCostly } = watchedQueue();
  for (const name of upTo(2 * OVERLOAD.waiting)) addCostly(name);
  add("write");
  await nextTurn();

  expect(taken.slice(0, 2).map(({ name }) => name)).toEqual(["write", 0]);
});

test("costly reads wait while connections come, until they are overdue", async () => {
  const { queue, taken, add, addCostly } = watchedQueue();
  for (const name of upTo(1000)) addCostly(name);
  add("write");

  queue.noteConnection();
  await nextTurn();
  expect(taken.map(({ name }) => name)).toEqual(["write"]);

  vi.advanceTimersByTime(2001);
  queue.noteConnection();
  await nextTurn();
  expect(taken).toHaveLength(1001);
});
