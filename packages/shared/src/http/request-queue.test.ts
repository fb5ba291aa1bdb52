import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { pino } from "pino";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { routes } from "../contracts/index.ts";
import { upTo } from "../runtime/index.ts";
import { addRoute, buildApp, httpSettings } from "./index.ts";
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

test("costly reads wait while connections come, but not for ever", async () => {
  const { queue, taken, add, addCostly } = watchedQueue();
  for (const name of upTo(1000)) addCostly(name);
  add("write");

  queue.noteConnection();
  await nextTurn();
  expect(taken.map(({ name }) => name)).toEqual(["write"]);

  vi.advanceTimersByTime(2001);
  queue.noteConnection();
  await nextTurn();
  expect(taken.map(({ name }) => name)).toEqual(["write", 0, 1]);
});

/** The statuses that a crowd of reads of each path gets, all at once. */
async function statusesInCrowd(env) {
  const key = "k".repeat(40);
  const app = await buildApp(
    httpSettings({ LAUREL_READ_KEYS: key, ...env }),
    pino({ level: "silent" }),
  );
  for (const route of [routes.getTop, routes.listEntries]) addRoute(app, route, () => "{}");
  await app.ready();

  const statusesOf = async (path) => {
    const request = {
      url: `/v1/leaderboards/b/r/${path}`,
      headers: { authorization: `Bearer ${key}` },
    };
    const answers = await Promise.all(upTo(OVERLOAD.waiting + 300).map(() => app.inject(request)));
    return [...new Set(answers.map(({ statusCode }) => statusCode))].sort();
  };
  return { entries: await statusesOf("entries"), top: await statusesOf("top") };
}

test("an app sheds a crowd of costly reads, but not one of the top", async () => {
  expect(await statusesInCrowd({})).toEqual({ entries: [200, 503], top: [200] });
});

test("a caller who is over their rate causes no overload", async () => {
  const { entries } = await statusesInCrowd({ LAUREL_RATE_LIMIT_PER_KEY: "10" });

  expect(entries).toEqual([200, 429]);
});
