// Each player is in the country of their result, and each country is ranked as a board of its own.
import { isDeepStrictEqual } from "node:util";
import { asStandings, modelStandings } from "../../support/model.ts";
import { countryOf } from "../clients/attributes.ts";
import { BOARDS } from "../clients/boards.ts";
import type { History } from "../clients/history.ts";
import type { Run } from "../run.ts";
import { allowedResults, type FinalRound } from "./round-model.ts";

export async function* checkSegments(run: Run, all: FinalRound[]): AsyncGenerator<string> {
  for (const final of all.filter(({ segments }) => segments.size > 0)) {
    const { round, entries, segments } = final;
    const shown = new Map(
      [...segments].flatMap(([country, own]) => own.map(({ user_id }) => [user_id, country])),
    );
    yield* checkCountries(run.history, final, all, shown);

    for (const [country, own] of segments) {
      const players = entries.filter(({ user_id }) => shown.get(user_id) === country);
      if (isDeepStrictEqual(asStandings(own), modelStandings(players, BOARDS[round.boardId])))
        continue;

      yield `${round.name}: the ranks in ${country} do not follow from the board's`;
    }

    const listed = await run.http.list(`${round.leaderboardPath}/segments?attribute=country`);
    const sizes = [...segments].flatMap(([value, own]) =>
      own.length > 0 ? [[value, own.length] as const] : [],
    );
    if (
      !isDeepStrictEqual(new Map(listed.map(({ value, total }) => [value, total])), new Map(sizes))
    ) {
      yield `${round.name}: the list of segments disagrees with their pages`;
    }
  }
}

function* checkCountries(
  history: History,
  final: FinalRound,
  all: FinalRound[],
  shown: Map<string, string>,
): Generator<string> {
  const allowed = allowedResults(history, final, all);

  for (const { user_id, score, finished_at } of final.entries) {
    const countries = (allowed.get(user_id) ?? []).flatMap((result) =>
      result?.score === score && result.finished_at === finished_at
        ? countryOf({ user_id, finished_at: result.latest_at ?? finished_at })
        : [],
    );
    const actual = shown.get(user_id) ?? "";

    // With none, the result itself is wrong, which another check reports.
    if (countries.length > 0 && !countries.includes(actual)) {
      yield `${final.round.name}: ${user_id} is in "${actual}", not "${countries.join('" or "')}"`;
    }
  }
}
