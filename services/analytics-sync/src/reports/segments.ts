import type { Segment } from "@laurel/shared/contracts";
import { compareBytes } from "@laurel/shared/ranking";
import { piecesOf } from "@laurel/shared/warehouse";
import { formatDay } from "../standings/day.ts";
import { IN_SCOPE, SLICE, type Scope, type Slice } from "./scope.ts";

interface Group {
  period: number;
  /** One of the group's rows, where the value's text can be read. */
  example: [copyId: number, position: number];
  players: number;
  scores: number;
  mean: number;
  median: number;
  lowest: number;
  highest: number;
}

/** The JSON text of the attribute in each group's example. It is empty where that is missing. */
async function readValues(scope: Scope, attribute: string, groups: Group[]): Promise<string[]> {
  const values = new Map<string, string>();
  const examples = {
    copyIds: groups.map(({ example }) => example[0]),
    positions: groups.map(({ example }) => example[1]),
  };

  for (const piece of piecesOf(examples)) {
    const rows = await scope.rows<{ place: number[]; value: string }>(
      `SELECT [copy_id, position] AS place, JSONExtractRaw(attributes, {attribute:String}) AS value
       FROM standing_rows
       WHERE (copy_id, position) IN (
         SELECT untuple(arrayJoin(arrayZip({copyIds:Array(UInt64)}, {positions:Array(UInt32)}))))`,
      { attribute, ...piece },
    );
    for (const { place, value } of rows) values.set(place.join(), value);
  }
  return groups.map(({ example }) => values.get(example.join()) ?? "");
}

export async function segments(
  scope: Scope,
  { attribute, by }: { attribute: string; by?: "day" },
  slice: Slice,
): Promise<Segment[]> {
  const groups = await scope.rows<Group>(
    `WITH attribute_values[indexOf(attribute_names, sipHash64({attribute:String}))] AS value_hash
     SELECT ${by ? "day" : "toInt32(0)"} AS period, any((copy_id, position)) AS example,
       uniqExact(user_hash) AS players, count() AS scores, avg(toFloat64(score)) AS mean,
       quantileExactInclusive(0.5)(score) AS median, min(score) AS lowest, max(score) AS highest
     FROM standing_rows WHERE ${IN_SCOPE}
     GROUP BY period, value_hash ORDER BY period, players DESC, value_hash ${SLICE}`,
    { ...(await scope.extent()), ...slice, attribute },
  );
  const values = await readValues(scope, attribute, groups);

  return groups.map((group, i) => ({
    ...(by && { period: formatDay(group.period) }),
    value: JSON.parse(values[i] || "null"),
    players: group.players,
    scores: group.scores,
    mean: scope.unscale(group.mean),
    median: scope.unscale(group.median),
    best: scope.unscale(scope.selection.order === "asc" ? group.lowest : group.highest),
  }));
}

/** ClickHouse orders groups of one size by a hash. This puts those of one page in order of value. */
export function inReadingOrder(page: Segment[]): Segment[] {
  return page.toSorted(
    (a, b) =>
      compareBytes(a.period ?? "", b.period ?? "") ||
      b.players - a.players ||
      compareBytes(String(a.value), String(b.value)),
  );
}
