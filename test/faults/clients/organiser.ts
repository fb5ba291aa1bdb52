import { now } from "../time.ts";
import type { Client, Context } from "./client.ts";
import { randomScore } from "./game-server.ts";

const BOARD = "/v1/boards/event";
const GATEWAY_LAG_MS = 2000;
/** Longer than any fault holds a request back. */
const IN_FLIGHT_MS = 15_000;

/** Pauses and resumes the board `event`, and plans, moves and cancels its rounds to come. */
export class Organiser implements Client {
  readonly restMs = 1500;

  /** By round path: the end that it must have, or null once it is cancelled. */
  readonly planned = new Map<string, string | null>();

  private isPaused = false;
  private changedAt = -Infinity;
  private doubtedAt = -Infinity;

  constructor(private readonly context: Context) {}

  async step(): Promise<void> {
    const { random } = this.context;

    await this.score();
    if (random.percent(25)) await this.plan();
    // A try that got no answer could arrive after the next change, and rightly undo it.
    if (random.percent(30) && now() > this.doubtedAt + IN_FLIGHT_MS) await this.togglePause();
  }

  private async togglePause(): Promise<void> {
    this.isPaused = !this.isPaused;
    const sent = await this.context.http.insist("PATCH", BOARD, { paused: this.isPaused });

    this.changedAt = now();
    this.doubtedAt = sent.doubtedAt ?? this.doubtedAt;
  }

  private async score(): Promise<void> {
    const { http, history, random } = this.context;
    const round = history.round("event", "r1");
    const score = randomScore(
      this.context,
      `steady-event-${random.between(0, 9)}`,
      history.nextFinish(),
    );

    const { outcome, answer } = await http.send("POST", "/v1/scores", {
      ...round.names,
      scores: [score],
    });
    round.record(score.user_id, { kind: "score", score, outcome });

    const isAllowed = this.isPaused
      ? answer.body.code === "board_paused" || answer.from < this.changedAt + GATEWAY_LAG_MS
      : outcome === "accepted";
    if (!isAllowed) {
      http.faults.push(`${answer.copy} answered ${answer.status} with paused ${this.isPaused}`);
    }
  }

  /** A round is left alone after a try with no answer, for the same reason. */
  private async plan(): Promise<void> {
    const { http, random } = this.context;
    const path = `${BOARD}/rounds/plan-${this.planned.size}`;
    const [starts_at, ends_at, later] = [2100, 2101, 2102].map(
      (year) => `${year}-01-01T00:00:00.000Z`,
    );

    const made = await http.insist("PUT", path, { starts_at, ends_at });
    this.planned.set(path, ends_at!);
    if (made.doubtedAt !== undefined) return;

    const moved = await http.insist("PATCH", path, { ends_at: later });
    this.planned.set(path, later!);
    if (moved.doubtedAt !== undefined || random.percent(50)) return;

    // The retry of a cancellation that went through gets a 404.
    const { outcome } = await http.send("DELETE", path);
    if (outcome === "refused") http.faults.push(`${path} could not be cancelled`);
    this.planned.set(path, null);
  }
}
