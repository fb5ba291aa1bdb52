import { setTimeout as sleep } from "node:timers/promises";
import { isLaurelError, type Laurel } from "@laurel/client";
import { ARENA } from "./boards.ts";
import { playGame } from "./players.ts";

const TICK_MS = 500;
const GAMES_PER_TICK = 5;

/** Acts as a game server would, until `signal` aborts. */
export async function play(laurel: Laurel, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      const { round_id: roundId } = await laurel.rounds.get(ARENA, "current", { signal });
      const games = Array.from({ length: GAMES_PER_TICK }, playGame);
      await laurel.scores.post(ARENA, roundId, games, { signal });
    } catch (error) {
      if (!isBetweenRounds(error)) throw error;
    }
    await sleep(TICK_MS);
  }
}

/** There was no round to play in, or it ended before the games did. */
function isBetweenRounds(error: unknown): boolean {
  if (isLaurelError(error, "invalid_request")) {
    return error.errors.some(({ path }) => path.endsWith(".finished_at"));
  }
  return isLaurelError(error, "round_closed", "round_not_found");
}
