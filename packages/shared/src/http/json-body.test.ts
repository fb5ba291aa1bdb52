import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJsonBody } from "./json-body.ts";

const parse = (text: string) => parseJsonBody(Buffer.from(text));

test("whatever JavaScript writes within the limits is read as JSON.parse reads it", () => {
  const values = fc.jsonValue({ maxDepth: 6, stringUnit: fc.constantFrom(...'[{"\\,1e語') });

  fc.assert(
    fc.property(values, (value) => {
      const text = JSON.stringify(value);
      expect(parse(text)).toEqual(JSON.parse(text));
    }),
    { numRuns: 500 },
  );
});

test("a double printed to 17 digits is that double", () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(parse(value.toPrecision(17))).toBe(value + 0);
    }),
  );
});

test.each(["1.0000000000000001", "9007199254740991.4", "-1e-400"])(
  "%s is refused instead of rounded",
  (number) => {
    expect(() => parse(`{"scores":[{"score":${number}}]}`)).toThrow(/without rounding/);
  },
);

test("an object of too many fields is refused, however many there are in all", () => {
  const objectOf = (fields) => JSON.stringify({ ...Array(fields).fill({ a: ":" }) });

  expect(parse(`[${objectOf(2000)},${objectOf(2000)}]`)).toHaveLength(2);
  expect(() => parse(`[${objectOf(2001)}]`)).toThrow(/more than 2000 fields/);
});

test("zeros that change nothing are no fault", () => {
  expect(parse("[12.500000000000000000, 0.0e5, 125E-1]")).toEqual([12.5, 0, 12.5]);
});

test("a byte order mark is skipped, and bytes that are not UTF-8 are refused", () => {
  expect(parse('\ufeff{"a":1}')).toEqual({ a: 1 });
  expect(() => parseJsonBody(Buffer.from('"caf\xe9"', "latin1"))).toThrow(/JSON in UTF-8/);
});
