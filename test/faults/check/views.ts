// Reads the final state, and checks that every other view of it agrees with the pages.
import { isDeepStrictEqual } from "node:util";
import { asStandings } from "../../support/model.ts";
import { COUNTRIES } from "../clients/attributes.ts";
import { BOARDS } from "../clients/boards.ts";
import { playersOf } from "../clients/game-server.ts";
import type { Run } from "../run.ts";
import type { Entry, FinalRound } from "./round-model.ts";

const SAMPLED_PLAYERS = (["steady", "corrected", "suspect"] as const).map(
  (role, server) => playersOf(server, role)[0]!,
);

export async function readFinalRounds({ http, history, sightings }: Run): Promise<FinalRound[]> {
  const all: FinalRound[] = [];

  for (const boardId of Object.keys(BOARDS)) {
    for (const json of await http.list(`/v1/boards/${boardId}/rounds`)) {
      const round = history.round(boardId, json.round_id);
      sightings.addRound(json, "the final list");

      const segments = new Map<string, Entry[]>();
      for (const country of BOARDS[boardId]!.segments ? COUNTRIES : []) {
        const path = `${round.leaderboardPath}/entries?segment=country:${country}`;
        segments.set(country, await http.list(path, 1000));
      }

      all.push({
        round,
        startsAt: Date.parse(json.starts_at),
        endsAt: json.ends_at ? Date.parse(json.ends_at) : Infinity,
        revision: json.revision,
        digest: json.digest,
        entries: await http.list(`${round.leaderboardPath}/entries`, 1000),
        segments,
      });
    }
  }

  return all;
}

export async function* checkViews({ http }: Run, all: FinalRound[]): AsyncGenerator<string> {
  for (const { round, entries } of all) {
    const body = { user_ids: SAMPLED_PLAYERS };
    const found = await http.insist("POST", `${round.leaderboardPath}/lookup`, body);
    const expected = entries.filter(({ user_id }) => SAMPLED_PLAYERS.includes(user_id));

    if (!isDeepStrictEqual(asStandings(found.answer.body.items), asStandings(expected))) {
      yield `${round.name}: a lookup disagrees with the pages`;
    }
  }

  for (const userId of SAMPLED_PLAYERS) {
    const items = await http.list(`/v1/users/${userId}/history`);

    for (const { round, entries } of all.filter(({ revision }) => revision > 0)) {
      const told = items.filter((item) => `${item.board_id}/${item.round_id}` === round.name);
      const own = entries.filter(({ user_id }) => user_id === userId);

      const actual = told.map(({ rank, score, total }) => [rank, score, total]).join();
      const expected = own.map(({ rank, score }) => [rank, score, entries.length]).join();
      if (actual !== expected) yield `${round.name}: the history of ${userId} disagrees`;
    }
  }
}

/** No round that a client knew of is gone, and the schedule has skipped none. */
export async function* checkCalendar(run: Run, all: FinalRound[]): AsyncGenerator<string> {
  for (const round of run.history.rounds.values()) {
    if (all.some((final) => final.round === round)) continue;

    // A season that follows one closed by a fast clock may not have started.
    const { body } = await run.http.send("GET", round.path).then(({ answer }) => answer);
    if (body.round_id !== round.roundId) yield `${round.name} is gone`;
  }

  const scheduled = all
    .filter(({ round }) => round.boardId === "scheduled")
    .sort((a, b) => a.startsAt - b.startsAt);

  for (const [index, { round, endsAt }] of scheduled.entries()) {
    const next = scheduled[index + 1];
    if (next && next.startsAt !== endsAt) yield `the schedule has a gap after ${round.name}`;
  }
}
