import fc from "fast-check";
import { expect, test } from "vitest";
import { bucketEdges } from "./distribution.ts";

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
