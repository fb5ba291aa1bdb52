import fc from "fast-check";
import { expect, test } from "vitest";
import { bucketEdges, edgesWithExtremesApart } from "./distribution.ts";

test("buckets are of one width and no more than wanted, and the ends hold the extreme scores", () => {
  const score = fc.oneof(fc.integer({ min: -50, max: 50 }), fc.maxSafeInteger());

  fc.assert(
    fc.property(score, score, fc.integer({ min: 1, max: 100 }), (a, b, wanted) => {
      const [minScore, maxScore] = [Math.min(a, b), Math.max(a, b)];
      const edges = bucketEdges({ minScore, maxScore }, wanted);
      const widths = edges.slice(1).map((edge, i) => edge - edges[i]!);

      expect(widths.length).toBeLessThanOrEqual(wanted);
      expect(new Set(widths).size).toBe(1);
      expect(edges[0]).toBe(BigInt(minScore));
      expect(edges.at(-2)).toBeLessThanOrEqual(maxScore);
      expect(edges.at(-1)).toBeGreaterThan(maxScore);
    }),
  );
});

test("with extremes apart, buckets still hold every score, and only those at the ends differ", () => {
  const score = fc.oneof(fc.integer({ min: -50, max: 50 }), fc.maxSafeInteger());
  const scores = fc.array(score, { minLength: 6, maxLength: 6 });

  fc.assert(
    fc.property(scores, fc.integer({ min: 1, max: 30 }), (some, wanted) => {
      const [minScore, p10, p25, p75, p90, maxScore] = some.toSorted((a, b) => a - b);
      const edges = edgesWithExtremesApart({ minScore, maxScore }, wanted, { p10, p25, p75, p90 });
      const widths = edges.slice(1).map((edge, i) => edge - edges[i]!);

      expect(widths.length).toBeLessThanOrEqual(wanted);
      expect(widths.every((width) => width > 0)).toBe(true);
      expect(new Set(widths.slice(1, -1)).size).toBeLessThanOrEqual(1);
      expect(edges[0]).toBe(BigInt(minScore));
      expect(edges.at(-1)).toBeGreaterThan(maxScore);
    }),
  );
});

test("one huge score leaves the other buckets to the rest", () => {
  const percentiles = { p10: 10, p25: 40, p75: 60, p90: 90 };

  expect(edgesWithExtremesApart({ minScore: 0, maxScore: 999_999 }, 4, percentiles)).toEqual(
    [0, 41, 82, 123, 1_000_000].map(BigInt),
  );
});
