import { teamAttributes, teamOf, type Rules, type Standing } from "@laurel/shared/ranking";
import { chunksOf } from "@laurel/shared/runtime";
import { CHUNK_PLAYERS } from "../seasons/send-chunks.ts";
import type { SourceResult } from "../seasons/terms.ts";

/** About 60 MB of results. */
const HELD_PLAYERS = 250_000;

/**
 * Gives a round's results with each team's close together. A team is totalled again for every chunk
 * that has any of its members, which in board order would be nearly once for each of them.
 */
export async function* inTeamOrder(
  rules: Rules,
  pages: AsyncIterable<Standing[]>,
): AsyncGenerator<SourceResult[]> {
  const byTeam = new Map<string | null, SourceResult[]>();
  let held = 0;

  function* release(): Generator<SourceResult[]> {
    const results = [...byTeam.values()].flat();
    byTeam.clear();
    held = 0;
    yield* chunksOf(results, CHUNK_PLAYERS);
  }

  for await (const page of pages) {
    for (const { userId, rank, score, subscore, finishedAt, attributes: all } of page) {
      const attributes = teamAttributes(rules, all);
      const team = teamOf(rules, attributes);

      if (!byTeam.has(team)) byTeam.set(team, []);
      byTeam.get(team)!.push({ userId, rank, score, subscore, finishedAt, attributes });
    }
    if ((held += page.length) >= HELD_PLAYERS) yield* release();
  }
  yield* release();
}
