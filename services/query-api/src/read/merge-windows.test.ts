import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeWindows } from "./merge-windows.ts";

test("the shards' windows merge into the keys nearest to the probe, either way", () => {
  const key = fc.string({ maxLength: 3 });
  const placed = fc.uniqueArray(fc.tuple(key, fc.nat(3)), { selector: ([key]) => key });

  fc.assert(
    fc.property(placed, key, fc.nat(12), (placed, probe, limit) => {
      const windows = [0, 1, 2, 3].map((shard) => {
        const keys = placed.flatMap(([key, on]) => (on === shard ? key : [])).sort();
        return { keys, before: keys.filter((key) => key < probe).length };
      });
      const all = placed.map(([key]) => key).sort();
      const [before, after] = [all.filter((key) => key < probe), all.filter((key) => key >= probe)];

      expect(mergeWindows(windows, "forwards", limit)).toEqual(after.slice(0, limit));
      expect(mergeWindows(windows, "backwards", limit)).toEqual(before.reverse().slice(0, limit));
    }),
  );
});
