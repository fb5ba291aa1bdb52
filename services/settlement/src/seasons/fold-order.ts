import { teamAttributes, teamOf, type Rules, type Standing } from "@laurel/shared/ranking";
import { chunksOf, groupBy } from "@laurel/shared/runtime";
import { sortByUserId } from "../tables/bulk.ts";
import { CHUNK_PLAYERS } from "./send-chunks.ts";
import type { SourceResult } from "./terms.ts";

/** How many results are put in order at once: about 30 MB, and for teams 60. */
const HELD = { players: 100_000, members: 250_000 };

/**
 * Gives a round's results in the order that is cheapest for a season. In board order, every chunk
 * would touch pages all over its tables, and total a team again for nearly each of its members.
 */
export async function* inFoldOrder(
  rules: Rules,
  pages: AsyncIterable<Standing[]>,
): AsyncGenerator<SourceResult[]> {
  const held: SourceResult[] = [];
  const release = (): Iterable<SourceResult[]> =>
    chunksOf(ordered(rules, held.splice(0)), CHUNK_PLAYERS);

  for await (const page of pages) {
    for (const { userId, rank, score, subscore, finishedAt, attributes: all } of page) {
      const attributes = rules.team ? teamAttributes(rules, all) : all;
      held.push({ userId, rank, score, subscore, finishedAt, attributes });
    }
    if (held.length >= HELD[rules.team ? "members" : "players"]) yield* release();
  }
  yield* release();
}

function ordered(rules: Rules, results: SourceResult[]): SourceResult[] {
  if (!rules.team) return sortByUserId(results);
  return [...groupBy(results, ({ attributes }) => teamOf(rules, attributes)).values()].flat();
}
