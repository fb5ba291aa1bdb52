import type { Client, Context } from "./client.ts";
import { playersOf } from "./game-server.ts";
import { LEAGUE, LEAGUE_BOARD } from "./boards.ts";

/** Set before the league's first round, so that every division is played in from the start. */
export const STARTING_DIVISIONS = new Map(
  [1, 2].flatMap((division) =>
    playersOf(division, "steady").map((userId) => [userId, division] as const),
  ),
);

export async function assignDivisions({ http }: Context): Promise<void> {
  const players = Array.from(STARTING_DIVISIONS, ([user_id, division]) => ({
    user_id,
    division: LEAGUE.divisions[division],
  }));
  await http.insist("PUT", `/v1/moderation/divisions/${LEAGUE_BOARD}`, { players });
}

/** Reads cohorts, and notes who is in them. Nobody may ever be seen in two of one round. */
export function cohortReader({ http, history, random }: Context): Client {
  return {
    restMs: 500,
    async step() {
      const round = random.pick(history.roundsOf(LEAGUE_BOARD).slice(-2));
      if (round.steps.size === 0) return;

      const path = `${round.leaderboardPath}/users/${random.pick([...round.steps.keys()])}/cohort`;
      const { status, body, copy } = await http.once("GET", path);

      for (const { user_id } of status === 200 ? body.items : []) {
        const seen = round.cohortsSeen.get(user_id) ?? body.cohort_id;
        round.cohortsSeen.set(user_id, seen);
        if (seen === body.cohort_id) continue;

        http.faults.push(
          `${copy} showed ${user_id} in ${body.cohort_id} of ${round.name}, not ${seen}`,
        );
      }
    },
  };
}
