import type { Bucket, DistributionQuery } from "@laurel/shared/contracts";
import { upTo } from "@laurel/shared/runtime";
import { IN_SCOPE, type Extent, type Scope } from "./scope.ts";

const PERCENTILES = [10, 25, 50, 75, 90, 95, 99] as const;
const FEW_DISTINCT_SCORES = 1_000_000;
/** A score is extreme if it lies beyond the middle half by this many times that half's width. */
const REACH = 3;

type Percentiles<Value = number> = Record<`p${(typeof PERCENTILES)[number]}`, Value>;
type Range = Pick<Extent, "minScore" | "maxScore">;

export interface Spread {
  buckets: Bucket[];
  percentiles: Record<string, number | null>;
}

/** Up to `wanted` buckets of one whole width, from the lowest score. The span can pass 2^53. */
export function bucketEdges({ minScore, maxScore }: Range, wanted: number): bigint[] {
  const span = BigInt(maxScore) - BigInt(minScore);
  const width = span / BigInt(wanted) + 1n;
  return upTo(Number(span / width) + 2).map((edge) => BigInt(minScore) + BigInt(edge) * width);
}

/** The same, but the scores far beyond the bulk share one wide bucket at either end. */
export function edgesWithExtremesApart(
  { minScore, maxScore }: Range,
  wanted: number,
  { p10, p25, p75, p90 }: Percentiles,
): bigint[] {
  const reach = REACH * (p75 - p25 || p90 - p10);
  const bulk = {
    minScore: Math.max(minScore, Math.floor(p25 - reach)),
    maxScore: Math.min(maxScore, Math.ceil(p75 + reach)),
  };
  const below = bulk.minScore > minScore ? [BigInt(minScore)] : [];
  const room = wanted - below.length - Number(bulk.maxScore < maxScore);
  if (room < 1) return bucketEdges({ minScore, maxScore }, wanted);

  const edges = [...below, ...bucketEdges(bulk, room)];
  return edges.at(-1)! > maxScore ? edges : [...edges, BigInt(maxScore) + 1n];
}

async function countBuckets(scope: Scope, extent: Extent, edges: bigint[]): Promise<Bucket[]> {
  // All but the first and the last are of one width.
  const [second, third = second! + 1n] = edges.slice(1);

  const rows = await scope.rows<{ bucket: number; scores: number }>(
    `SELECT toUInt16(least({last:UInt16},
       if(score < {second:Int64}, 0, 1 + intDiv(score - {second:Int64}, {width:Int64})))) AS bucket,
       count() AS scores
     FROM standing_rows WHERE ${IN_SCOPE} GROUP BY bucket`,
    { ...extent, second, width: third - second!, last: edges.length - 2 },
  );

  const counts = new Map(rows.map(({ bucket, scores }) => [bucket, scores]));
  const edge = (bucket: number): number => scope.unscale(Number(edges[bucket]));
  return upTo(edges.length - 1).map((bucket) => ({
    from: edge(bucket),
    to: edge(bucket + 1),
    scores: counts.get(bucket) ?? 0,
  }));
}

async function findPercentiles(scope: Scope, extent: Extent): Promise<Percentiles> {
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
  return namePercentiles((index) => row!.values[index]!);
}

function namePercentiles<Value>(valueAt: (index: number) => Value): Percentiles<Value> {
  const pairs = PERCENTILES.map((percent, index) => [`p${percent}`, valueAt(index)]);
  return Object.fromEntries(pairs) as Percentiles<Value>;
}

export async function distribution(
  scope: Scope,
  wanted: number,
  extremes: DistributionQuery["extremes"] = "within",
): Promise<Spread> {
  const extent = await scope.extent();
  if (extent.results === 0) return { buckets: [], percentiles: namePercentiles(() => null) };

  const scaled = await findPercentiles(scope, extent);
  const edges =
    extremes === "apart"
      ? edgesWithExtremesApart(extent, wanted, scaled)
      : bucketEdges(extent, wanted);

  return {
    buckets: await countBuckets(scope, extent, edges),
    percentiles: namePercentiles((index) => scope.unscale(Object.values(scaled)[index]!)),
  };
}
