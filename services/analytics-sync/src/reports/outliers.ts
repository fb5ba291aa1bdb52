// Results are judged by medians. A cheat's score drags a mean and a standard deviation after it,
// and so hides itself, a smaller cheat beside it, and its own next time.
import type { Outlier } from "@laurel/shared/contracts";
import { BOARD_ROUNDS, IN_SCOPE, ROUNDS, SLICE, type Scope, type Slice } from "./scope.ts";

/** How many deviations better a result must be. */
const FAR = 3.5;
/** No record excuses this many, or a player who has always cheated would pass for a champion. */
const TOO_FAR = 10;
const MIN_FIELD = 10;
const MAX_CANDIDATES = 5000;

/** A player's record is their other results, from this many days before the report's first. */
const RECORD_DAYS = 7;
const MIN_RECORD = 3;

/** Standard deviations from the median of a normal distribution to where its best share begins. */
const TO_BEST_QUARTER = 0.6745;
const TO_BEST_TENTH = 1.2816;

// Standings are sorted, so three rows of a round are enough: those after its best half, quarter and tenth.
const MARKS = `
  SELECT copy_id, round_id, score_mean, arrayJoin([2, 4, 10]) AS share,
    toUInt32(intDiv(total, share) + 1) AS position
  FROM (${ROUNDS}) WHERE total >= ${MIN_FIELD}`;

// The deviation is taken on the winners' side, where scores thin out slowly. The best tenth gives it
// if the other two marks tie.
const FIELDS = `
  SELECT copy_id, round_id, score_mean AS field_mean,
    anyIf(toFloat64(score), share = 2) AS field_median,
    greatest(1, coalesce(
      nullIf(abs(anyIf(toFloat64(score), share = 4) - field_median), 0) / ${TO_BEST_QUARTER},
      abs(anyIf(toFloat64(score), share = 10) - field_median) / ${TO_BEST_TENTH})) AS field_deviation
  FROM (
    SELECT copy_id, position, score FROM standing_rows
    WHERE (copy_id, position) IN (SELECT copy_id, position FROM marks)) AS results
  JOIN marks USING (copy_id, position)
  GROUP BY copy_id, round_id, score_mean`;

// Those who are far out head the standings, and are all in the best quarter.
const CANDIDATES = `
  SELECT copy_id, position, round_id, user_id, user_hash, score, rank, field_mean, field_median,
    {sign:Int8} * (score - field_median) / field_deviation AS field_z
  FROM (
    SELECT copy_id, position, user_id, user_hash, score, rank FROM standing_rows
    WHERE ${IN_SCOPE} AND position <= least({largestRound:UInt32} / 4, ${MAX_CANDIDATES})) AS results
  JOIN (${FIELDS}) AS fields USING copy_id
  WHERE field_z >= ${FAR} AND NOT match(user_id, '^erased:[0-9a-f]{24}$')
  ORDER BY field_z DESC, round_id, position LIMIT ${MAX_CANDIDATES}`;

// The row of the candidate itself is among these, so that a player with no record is kept.
const RECORDS = `
  SELECT user_hash, copy_id AS other_copy, toFloat64(score) AS other_score FROM standing_rows
  WHERE day BETWEEN {firstDay:Int32} - ${RECORD_DAYS} AND {lastDay:Int32}
    AND user_hash IN (SELECT user_hash FROM candidates)
    AND copy_id IN (SELECT copy_id FROM (${BOARD_ROUNDS}) WHERE ends_at <= {lastEndsAt:Int64})`;

const medianOf = (values: string): string =>
  `arrayReduce('quantileExactInclusive(0.5)', ${values})`;
const ifRecord = (figure: string): string => `if(length(record) >= ${MIN_RECORD}, ${figure}, NULL)`;

const OUTLIERS = `
  WITH marks AS (${MARKS}), candidates AS (${CANDIDATES}),
    ${medianOf("record")} AS usual,
    ${medianOf("arrayMap(other -> abs(other - usual), record)")} / ${TO_BEST_QUARTER} AS deviation
  SELECT round_id, user_id, score, rank, ${ifRecord("arrayAvg(record)")} AS player_mean, field_mean,
    ${ifRecord("{sign:Int8} * (score - usual) / greatest(1, deviation)")} AS player_z, field_z,
    ${ifRecord("usual")} AS player_median, field_median
  FROM (
    SELECT round_id, position, user_id, score, rank, field_mean, field_median, field_z,
      groupArrayIf(other_score, other_copy != copy_id) AS record
    FROM (${RECORDS}) AS records JOIN candidates USING user_hash
    GROUP BY round_id, position, user_id, score, rank, field_mean, field_median, field_z)
  WHERE field_z >= ${TOO_FAR} OR player_z IS NULL OR player_z >= ${FAR}
  ORDER BY field_z DESC, round_id, position ${SLICE}`;

export async function outliers(scope: Scope, slice: Slice): Promise<Outlier[]> {
  const sign = scope.selection.order === "asc" ? -1 : 1;
  const rows = await scope.rows<Outlier>(OUTLIERS, { ...(await scope.extent()), ...slice, sign });
  const unscale = (score: number | null): number | null => score && scope.unscale(score);

  return rows.map((row) => ({
    ...row,
    score: scope.unscale(row.score),
    player_mean: unscale(row.player_mean),
    field_mean: unscale(row.field_mean),
    player_median: unscale(row.player_median),
    field_median: scope.unscale(row.field_median),
  }));
}
