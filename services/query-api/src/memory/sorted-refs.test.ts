import fc from "fast-check";
import { expect, test } from "vitest";
import { SortedRefs } from "./sorted-refs.ts";

test("a list in chunks counts, slices and steps as an array does", () => {
  const anyRefs = fc.array(fc.integer({ min: 1, max: 60 }), { maxLength: 200, size: "max" });

  fc.assert(
    fc.property(anyRefs, fc.constantFrom(2, 4, 8), (toggled, chunkSize) => {
      const list = new SortedRefs(chunkSize);
      const model: number[] = [];

      for (const ref of toggled) {
        const spot = list.seek((other) => other < ref);
        const index = model.filter((other) => other < ref).length;
        const near = [-1, 0, 1].map((step) => model[index + step] ?? 0);

        expect([
          list.countBefore(spot),
          ...[-1, 0, 1].map((step) => list.near(spot, step)),
        ]).toEqual([index, ...near]);
        expect(list.slice(index, model.length)).toEqual(model.slice(index));

        if (model[index] === ref) {
          list.remove(spot);
          model.splice(index, 1);
        } else {
          list.insert(spot, ref);
          model.splice(index, 0, ref);
        }
      }
      expect(list.slice(0, model.length)).toEqual(model);
    }),
  );
});
