import type { Sightings } from "../check/sightings.ts";
import { BOARDS, LARGE_BOARDS } from "./boards.ts";
import type { Client, Context } from "./client.ts";

const BOARD_IDS = [...Object.keys(BOARDS), "crowd", "crowd"];

/** Reads recent rounds, and now and then an old one. What it is shown goes to `sightings`. */
export function reader({ http, history, random }: Context, sightings: Sightings): Client {
  return {
    restMs: 200,
    async step() {
      const rounds = history.roundsOf(random.pick(BOARD_IDS));
      const round = random.pick(random.percent(15) ? rounds : rounds.slice(-3));

      if (random.percent(25)) {
        const answer = await http.once("GET", round.path);
        if (answer.status === 200) sightings.addRound(answer.body, answer.copy);
        return;
      }

      const isWhole = !LARGE_BOARDS.includes(round.boardId) && random.percent(60);
      const [route, limit] = isWhole ? ["entries", 1000] : [random.pick(["top", "entries"]), 100];
      const query = `limit=${limit}&fields=rank,user_id,score`;

      const answer = await http.once("GET", `${round.leaderboardPath}/${route}?${query}`);
      if (answer.status === 200) sightings.addPage(round, answer, limit);
    },
  };
}

/** Asks for a new player's entry with the receipt of their first score. */
export function receiptReader({ http, history }: Context): Client {
  return {
    restMs: 500,
    async step() {
      const write = history.lastWrite;
      history.lastWrite = undefined;
      if (!write) return;

      const { round, userId, receipt } = write;
      const path = `${round.leaderboardPath}/users/${userId}?after=${receipt}`;
      const { status, body, copy } = await http.once("GET", path);

      if (status === 200 && body.entry === null && !body.stale) {
        http.faults.push(`${copy} did not show the write that ${path} waits for`);
      }
    },
  };
}
