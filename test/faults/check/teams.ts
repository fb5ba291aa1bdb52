// A team round equals its source rounds, each of which is checked against its own scores.
import { isDeepStrictEqual } from "node:util";
import { groupBy } from "@laurel/shared/runtime";
import { clanOf } from "../clients/attributes.ts";
import { BOARDS } from "../clients/boards.ts";
import type { TimedScore } from "../clients/history.ts";
import type { Run } from "../run.ts";
import { bestFirst, sumOf } from "./player-model.ts";
import { allowedResults, sourceResults, type Entry, type FinalRound } from "./round-model.ts";

interface Member {
  user_id: string;
  score: number;
  counts: boolean;
}

export async function* checkTeams(run: Run, all: FinalRound[]): AsyncGenerator<string> {
  for (const final of all.filter(({ round }) => BOARDS[round.boardId]!.source?.team)) {
    const { round, entries } = final;
    const shown = new Map<string, Member[]>();
    for (const { user_id: team } of entries) {
      shown.set(team, await run.http.list(`${round.leaderboardPath}/users/${team}/members`));
    }

    const results = countingResults(run, final, all, [...shown.values()].flat());
    const byTeam = groupBy(results, (result) => `clan:${clanOf(result)}`);

    for (const team of new Set([...shown.keys(), ...byTeam.keys()])) {
      const entry = entries.find(({ user_id }) => user_id === team);
      const actual = entry && describe(entry, shown.get(team)!);
      const expected = byTeam.has(team) ? recount(final, byTeam.get(team)!) : undefined;
      if (isDeepStrictEqual(actual, expected)) continue;

      yield `${round.name}: ${team} has ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`;
    }
  }
}

/** Where a ban or an erasure raced with settling, the members that are shown say how it went. */
function countingResults(run: Run, final: FinalRound, all: FinalRound[], shown: Member[]): Entry[] {
  const allowed = allowedResults(run.history, final, all);
  const members = new Set(shown.map(({ user_id }) => user_id));

  return sourceResults(final, all).filter((result) => {
    const totals = allowed.get(result.user_id) ?? [undefined];
    const isIn = totals.some(Boolean) && (totals.every(Boolean) || members.has(result.user_id));
    return isIn && clanOf(result) !== "";
  });
}

function recount({ round }: FinalRound, results: Entry[]): object {
  const board = BOARDS[round.boardId]!;
  const { best_members = Infinity } = board.source!;

  const totals = Array.from(
    groupBy(results, ({ user_id }) => user_id),
    ([user_id, own]) => {
      return { user_id, ...sumOf(own)! };
    },
  );
  const members = bestFirst(
    board,
    totals.sort((a, b) => (a.user_id < b.user_id ? -1 : 1)),
  );

  return describe(
    sumOf(members.slice(0, best_members))!,
    members.map((member, index) => ({ ...member, counts: index < best_members })),
  );
}

function describe({ score, finished_at }: Omit<TimedScore, "user_id">, members: Member[]): object {
  const names = members.map((each) => `${each.user_id} ${each.score}${each.counts ? "" : " out"}`);
  return { score, finished_at, members: names.join(", ") };
}
