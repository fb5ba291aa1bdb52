import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FairQueue } from "./fair-queue.ts";

const pieces = fc.array(fc.record({ owner: fc.constantFrom("a", "b", "c"), fails: fc.boolean() }));

test("all work runs, in each owner's order, and never more at once than allowed", async () => {
  await fc.assert(
    fc.asyncProperty(pieces, fc.integer({ min: 1, max: 3 }), async (all, atOnce) => {
      const queue = new FairQueue(atOnce);
      const started: number[] = [];
      let [running, most] = [0, 0];

      await Promise.allSettled(
        all.map(({ owner, fails }, index) =>
          queue.run(owner, async () => {
            started.push(index);
            most = Math.max(most, ++running);
            await setImmediate();
            running -= 1;
            if (fails) throw new Error("failed");
          }),
        ),
      );

      const byOwner = (indexes) =>
        indexes.toSorted((x, y) => all[x].owner.localeCompare(all[y].owner));
      expect(byOwner(started)).toEqual(byOwner([...all.keys()]));
      expect(most).toBe(Math.min(atOnce, all.length));
    }),
  );
});

test("a latecomer waits for one piece of each other owner, however many those have", async () => {
  const queue = new FairQueue(1);
  let order = "";
  await Promise.all(
    [..."aaaaabbbc"].map((owner) => queue.run(owner, async () => (order += owner))),
  );

  expect(order).toBe("aabcababa");
});
