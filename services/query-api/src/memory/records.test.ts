import fc from "fast-check";
import { expect, test } from "vitest";
import { Records } from "./records.ts";
import { Slots } from "./slots.ts";

const anyId = fc.tuple(fc.constantFrom("a", "é", "😀"), fc.nat(150)).map((parts) => parts.join(""));
const anyValue = fc.option(fc.nat(700).map((length) => "ñ".repeat(length)));

test("records hold what a map would", () => {
  const anyChanges = fc.array(fc.tuple(anyId, anyValue), { maxLength: 800, size: "max" });

  fc.assert(
    fc.property(anyChanges, (changes) => {
      const records = new Records(2, 1);
      for (const [userId, value] of changes) {
        if (records.find(userId)) records.remove(records.find(userId));
        if (value !== null) records.add(`\0\x7f${userId}`, value, [value.length]);
      }

      const model = [...new Map(changes)];
      const found = model.map(([userId]) => {
        const ref = records.find(userId);
        return ref && [records.key(ref), records.value(ref), records.number(ref, 0)];
      });
      expect(found).toEqual(
        model.map(([id, value]) => (value === null ? 0 : [`\0\x7f${id}`, value, value.length])),
      );
      expect(records.size).toBe(found.filter(Boolean).length);
    }),
    { numRuns: 40 },
  );
});

test("a player who keeps moving takes no more memory", () => {
  const records = new Records();
  records.add("ana", "x".repeat(1000));
  const { bytes } = records;

  for (let move = 0; move < 1000; move++) {
    records.remove(records.find("ana"));
    records.add("ana", "y".repeat(1000));
  }
  expect(records.bytes).toBe(bytes);
});

test("refs whose hashes collide, also around the table's end, outlive each other's removal", () => {
  const hashOf = (ref) => 60 + (ref % 7);

  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 70 }), { size: "large" }), (toggled) => {
      const [slots, model] = [new Slots(), new Set()];
      for (const ref of toggled) {
        if (model.delete(ref)) slots.remove(hashOf(ref), ref);
        else if (model.add(ref)) slots.add(hashOf(ref), ref);
      }

      const isFound = (ref) => slots.find(hashOf(ref), (other) => other === ref) === ref;
      expect(new Set(toggled.filter(isFound))).toEqual(model);
    }),
  );
});
