import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeRecord } from "./codec.ts";
import { batchesOf, RecordTooLarge, splitToFit } from "./message-size.ts";

const LIMIT = 6000;
const messageOf = (record) => ({
  topic: "scores",
  partition: 0,
  key: "k",
  value: encodeRecord(record),
});
const items = fc.array(fc.string({ unit: "binary", maxLength: 40 }), {
  maxLength: 200,
  size: "max",
});

const divisible = fc.oneof(
  fc.record({ type: fc.constant("scores"), scores: items }),
  fc.record({ type: fc.constant("fold"), scores: items, withdraw: items }),
  fc.record({ type: fc.constant("holders"), userIds: items }),
);

test("the pieces of a record hold its items in order, and each fits even in base64", () => {
  fc.assert(
    fc.property(divisible, ({ type, ...lists }) => {
      const pieces = splitToFit(messageOf({ type, ...lists, carried: true }), LIMIT);
      const records = pieces.map(({ value }) => JSON.parse(value));

      for (const [name, list] of Object.entries(lists)) {
        expect(records.flatMap((record) => record[name])).toEqual(list);
      }
      for (const { value } of pieces) {
        expect(Buffer.from(value).toString("base64").length).toBeLessThan(LIMIT);
        expect(value).toMatch(new RegExp(`^{"v":1,"type":"${type}",.*,"carried":true}$`, "s"));
      }
    }),
  );
});

test.each([
  { type: "correction", scores: Array(LIMIT).fill("kim") },
  { type: "scores", scores: ["kim", "x".repeat(LIMIT)] },
])("a $type record that cannot be made to fit is refused", (record) => {
  expect(() => splitToFit(messageOf(record), LIMIT)).toThrow(RecordTooLarge);
});

test("batches keep the order, and none is empty or over the limit", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(400), { maxLength: 60, size: "max" }), (lengths) => {
      const messages = lengths.map((length) => messageOf({ text: "界".repeat(length) }));
      const batches = [...batchesOf(messages, LIMIT)];

      expect(batches.flat()).toEqual(messages);
      for (const batch of batches) {
        expect(batch).not.toEqual([]);
        expect(Buffer.byteLength(batch.map(({ value }) => value).join())).toBeLessThan(LIMIT);
      }
    }),
  );
});
