import type { Client, Context } from "./client.ts";
import { randomScore } from "./game-server.ts";
import type { TimedScore } from "./history.ts";
import type { Outcome } from "./http.ts";

const NAMED_BOARDS = ["best", "sum", "shared"];
const PLAYERS = 10;

/** Posts one player's match to several boards at once, and to the schedule with no round id. */
export class Matches implements Client {
  readonly restMs = 1000;

  /** Which round each belongs to is for the checks to work out, from its time. */
  readonly onSchedule: { score: TimedScore; outcome: Outcome }[] = [];

  constructor(private readonly context: Context) {}

  async step(): Promise<void> {
    const { http, history, random } = this.context;
    const userId = `steady-match-${this.onSchedule.length % PLAYERS}`;

    // Now and then one round has closed, which must keep the match from all the others.
    const named = random.sample(NAMED_BOARDS, 2).map((boardId) => {
      const rounds = history.roundsOf(boardId);
      const round = rounds.at(random.percent(10) ? -2 : -1) ?? rounds[0]!;
      return { round, score: randomScore(this.context, userId, history.nextFinish()) };
    });
    const second = Math.floor(Date.now() / 1000) - random.between(0, 3);
    const timed = randomScore(this.context, userId, second * 1000);

    const { outcome, answer } = await http.send("POST", "/v1/results", {
      scores: [
        { board_id: "scheduled", ...timed },
        ...named.map(({ round, score }) => ({ ...round.names, ...score })),
      ],
    });
    if (outcome !== "accepted" && answer.body.code !== "round_closed") {
      http.faults.push(`${answer.copy} refused a match: ${answer.body.detail}`);
    }

    for (const { round, score } of named) round.record(userId, { kind: "score", score, outcome });
    this.onSchedule.push({ score: timed, outcome });
  }
}
