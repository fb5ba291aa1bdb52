// Checks every way to read a round against the plain model.
import fc from "fast-check";
import { expect } from "vitest";
import { asStandings, moment, type Rules, type Score, type Standing } from "./model.ts";
import type { TestRound } from "./rounds.ts";
import { waitFor } from "./waiting.ts";

/** Scores with many ties, for ids that sort differently as bytes, in UTF-16 and by locale. */
export function crowd(size: number, decimals = 0): Score[] {
  const result = fc.tuple(
    fc.constantFrom("n", "N", "ñ", "🏅", "ｎ", "n/?#% "),
    fc.nat(30),
    fc.nat(2),
    fc.nat(3),
  );

  return fc
    .sample(result, { numRuns: size, unbiased: true })
    .map(([prefix, score, subscore, seconds], index) => ({
      user_id: `${prefix}${index}`,
      score: (score - 10) / 10 ** decimals,
      subscore,
      finished_at: moment(seconds),
    }));
}

/** With a `segment`, such as "country:BR", every read names it. */
export async function expectEveryView(
  round: TestRound,
  expected: Standing[],
  rules: Rules = {},
  segment?: string,
) {
  const { api } = round.board;
  const query = segment ? `segment=${encodeURIComponent(segment)}` : "";
  const pathOf = (route: string) =>
    round.leaderboardPath + route + (query && (route.includes("?") ? "&" : "?")) + query;
  const read = async (route: string) => asStandings((await api.get(pathOf(route))).items);
  const total = expected.length;

  expect(asStandings(await api.list(pathOf("/entries?limit=1000")))).toEqual(expected);
  await waitFor(async () => expect(await read("/top")).toEqual(expected.slice(0, 100)));
  expect(await read(`/entries?offset=${total}`)).toEqual([]);

  for (const index of [0, 2, Math.floor(total / 3), total - 2, total - 1]) {
    const { user_id, score } = expected[index]!;
    const start = Math.min(Math.max(index - 4, 0), total - 9);
    const first = expected.findIndex((other) => other.score === score);
    const justBetter = score + (rules.order === "asc" ? -0.001 : 0.001);

    const own = await api.get(pathOf(`/users/${encodeURIComponent(user_id)}`));
    expect(asStandings([own.entry])).toEqual([expected[index]]);
    expect(await read(`/users/${encodeURIComponent(user_id)}/around?radius=4`)).toEqual(
      expected.slice(start, start + 9),
    );
    expect(await read(`/entries?offset=${index}&limit=4`)).toEqual(
      expected.slice(index, index + 4),
    );
    for (const from of [score, justBetter]) {
      expect(await read(`/entries?from_score=${from}&limit=2`)).toEqual(
        expected.slice(first, first + 2),
      );
    }
  }

  const friends = [expected[total - 1]!, expected[5]!];
  const user_ids = [...friends, ...friends].map((friend) => friend.user_id).concat("a stranger");
  const found = await api.post(pathOf("/lookup"), { user_ids });
  expect([found.total, asStandings(found.items)]).toEqual([total, friends.toReversed()]);

  const lines: string[] = (await api.get(pathOf("/export?format=ndjson"))).trim().split("\n");
  expect(asStandings(lines.map((line) => JSON.parse(line)))).toEqual(expected);
}
