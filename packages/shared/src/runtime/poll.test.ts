import { expect, test } from "vitest";
import { pollUntil } from "./poll.ts";

test("it asks until the answer is yes, and no more", async () => {
  let asked = 0;

  expect(await pollUntil(() => ++asked === 3, { withinMs: 60_000 })).toBe(true);
  expect(asked).toBe(3);
});

test("it gives up when the time is over, but asks once however short that is", async () => {
  expect(await pollUntil(() => false, { withinMs: 20 })).toBe(false);
  expect(await pollUntil(() => true, { withinMs: -1 })).toBe(true);
});

test("a stop is not mistaken for an answer", async () => {
  const signal = AbortSignal.abort(new Error("stopping"));

  await expect(pollUntil(() => false, { withinMs: 60_000, signal })).rejects.toThrow("stopping");
});
