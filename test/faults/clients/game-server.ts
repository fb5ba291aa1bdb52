import { upTo } from "@laurel/shared/runtime";
import { withAttributes } from "./attributes.ts";
import { MAX_SCORE, PLAYED_BOARDS } from "./boards.ts";
import type { Client, Context } from "./client.ts";
import type { Action, Role, RoundHistory, TimedScore } from "./history.ts";
import type { Sent } from "./http.ts";

const SCORED_BOARDS = [...Object.keys(PLAYED_BOARDS), "scheduled", "marathon"];

export function playersOf(server: number, role: Role): string[] {
  const count = { steady: 30, corrected: 8, suspect: 6, leaver: 0 }[role];
  return upTo(count).map((index) => `${role}-${server}-${index}`);
}

export async function postScores(
  { http }: Pick<Context, "http">,
  round: RoundHistory,
  scores: TimedScore[],
): Promise<Sent> {
  const sent = await http.send("POST", "/v1/scores", { ...round.names, scores });
  const { outcome, answer } = sent;

  const isExpected = answer.status === 400 || answer.body.code === "round_closed";
  if (outcome !== "accepted" && !isExpected) {
    http.faults.push(`${answer.copy} refused scores for ${round.name}: ${answer.body.detail}`);
  }

  for (const score of scores) round.record(score.user_id, { kind: "score", score, outcome });
  return sent;
}

/** Few values, event ids and versions, so that zeros, ties and replaced events are common. */
export function randomScore({ random }: Context, userId: string, finishedAt: number): TimedScore {
  return withAttributes({
    user_id: userId,
    score: random.percent(10) ? 0 : random.between(-10, 50),
    finished_at: new Date(finishedAt).toISOString(),
    version: random.between(0, 2),
    event_id: `match-${random.between(0, random.percent(50) ? 2 : 9999)}`,
  });
}

/** A round that is open or, now and then, one that has just been closed. */
export function roundToScoreIn({ history, random }: Context): RoundHistory {
  const rounds = history.roundsOf(random.pick(SCORED_BOARDS));
  return rounds.at(random.percent(8) ? -2 : -1) ?? rounds[0]!;
}

/** Posts the scores and corrections of its own players, one request at a time. */
export class GameServer implements Client {
  readonly restMs = 400;

  private readonly players: string[];
  private repeatable: object | undefined;
  private requests = 0;

  constructor(
    private readonly context: Context,
    private readonly number: number,
  ) {
    const roles = ["steady", "corrected", "suspect"] as const;
    this.players = roles.flatMap((role) => playersOf(number, role));
  }

  async step(): Promise<void> {
    const { random } = this.context;
    this.requests++;

    if (random.percent(8)) await this.correct();
    else if (random.percent(5)) await this.repeat();
    else await this.score();
  }

  private async score(): Promise<void> {
    const { history, random } = this.context;
    const round = roundToScoreIn(this.context);
    const finishedAt = history.nextFinish();

    const newcomer = `steady-${this.number}-new-${this.requests}`;
    const players = [...random.sample(this.players, 14), ...(random.percent(25) ? [newcomer] : [])];
    const scores = players.map((userId) => randomScore(this.context, userId, finishedAt));

    // One bad score refuses the whole request.
    if (random.percent(4)) scores.at(-1)!.score = MAX_SCORE + 1;
    if (round.windowStart && random.percent(15)) {
      const tooEarly = new Date(Date.parse(round.windowStart) - 1000).toISOString();
      Object.assign(scores[0]!, { score: MAX_SCORE, finished_at: tooEarly });
    }

    const { outcome, answer } = await postScores(this.context, round, scores);
    if (outcome !== "accepted") return;

    if (players.includes(newcomer)) {
      history.lastWrite = { round, userId: newcomer, receipt: answer.body.receipt };
    }

    if (random.percent(20)) this.repeatable = { ...round.names, scores };
  }

  /** Whatever the answer, an accepted request that is sent again must change nothing. */
  private async repeat(): Promise<void> {
    if (this.repeatable) await this.context.http.send("POST", "/v1/scores", this.repeatable);
  }

  private async correct(): Promise<void> {
    const { http, history, random } = this.context;
    const round = random.pick(history.roundsOf(random.pick(SCORED_BOARDS)).slice(-4));
    const [replaced, removed, hidden, restored] = random.sample(
      playersOf(this.number, "corrected"),
    ) as [string, string, string, string];

    const finished_at = new Date(history.nextFinish()).toISOString();
    const score = withAttributes({ user_id: replaced, score: random.between(0, 60), finished_at });

    const { outcome } = await http.send("POST", "/v1/corrections", {
      ...round.names,
      id: `ticket-${this.number}-${this.requests}`,
      reason: "reviewed",
      scores: [score],
      remove: [removed],
      hide: [hidden],
      restore: [restored],
    });

    const actions: [string, Action][] = [
      [replaced, { kind: "replace", score }],
      [removed, { kind: "remove" }],
      [hidden, { kind: "hide" }],
      [restored, { kind: "restore" }],
    ];

    for (const [userId, action] of actions) round.record(userId, { ...action, outcome });
  }
}
