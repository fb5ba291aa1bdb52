import type { Bucket } from "@laurel/shared/contracts";
import { upTo } from "@laurel/shared/runtime";
import { IN_SCOPE, type Extent, type Scope } from "./scope.ts";

const PERCENTILES = [10, 25, 50, 75, 90, 95, 99];
const FEW_DISTINCT_SCORES = 1_000_000;

export interface Spread {
  buckets: Bucket[];
  percentiles: Record<string, number | null>;
}

/** Up to `wanted` buckets of one whole width, from the lowest score. The span can pass 2^53. */
export function bucketEdges(
  { minScore, maxScore }: Pick<Extent, "minScore" | "maxScore">,
  wanted: number,
): bigint[] {
  const span = BigInt(maxScore) - BigInt(minScore);
  const width = span / BigInt(wanted) + 1n;
  return upTo(Number(span / width) + 2).map((edge) => BigInt(minScore) + BigInt(edge) * width);
}

async function countBuckets(scope: Scope, extent: Extent, wanted: number): Promise<Bucket[]> {
  const edges = bucketEdges(extent, wanted);
  const width = edges[1]! - edges[0]!;

  const rows = await scope.rows<{ bucket: number; scores: number }>(
    `SELECT toUInt16(intDiv(score - {minScore:Int64}, {width:Int64})) AS bucket, count() AS scores
     FROM standing_rows WHERE ${IN_SCOPE} GROUP BY bucket`,
    { ...extent, width },
  );

  const counts = new Map(rows.map(({ bucket, scores }) => [bucket, scores]));
  const edge = (bucket: number): number => scope.unscale(Number(edges[bucket]));
  return upTo(edges.length - 1).map((bucket) => ({
    from: edge(bucket),
    to: edge(bucket + 1),
    scores: counts.get(bucket) ?? 0,
  }));
}

async function findPercentiles(scope: Scope, extent: Extent): Promise<number[]> {
  const levels = PERCENTILES.map((percent) => percent / 100).join(", ");
  // The two give the same numbers. One counts each distinct score, the other holds every result.
  const quantiles =
    extent.maxScore - extent.minScore < FEW_DISTINCT_SCORES
      ? `quantilesExactWeightedInterpolated(${levels})(toFloat64(score), 1)`
      : `quantilesExactInclusive(${levels})(score)`;

  const [row] = await scope.rows<{ values: number[] }>(
    `SELECT ${quantiles} AS values FROM standing_rows WHERE ${IN_SCOPE}`,
    extent,
  );
  return row!.values.map((value) => scope.unscale(value));
}

export async function distribution(scope: Scope, wanted: number): Promise<Spread> {
  const extent = await scope.extent();
  const isEmpty = extent.results === 0;
  const buckets = isEmpty ? [] : await countBuckets(scope, extent, wanted);
  const values = isEmpty ? [] : await findPercentiles(scope, extent);

  const percentiles = PERCENTILES.map((percent, i) => [`p${percent}`, values[i] ?? null]);
  return { buckets, percentiles: Object.fromEntries(percentiles) };
}
