import { now } from "../time.ts";
import { BOARDS, LEAGUE_BOARD, SEASON_BOARDS } from "./boards.ts";
import type { Client, Context } from "./client.ts";

const FAR_AHEAD = "2100-01-01T00:00:00Z";

/** Opens, closes and archives the rounds of one board. */
export class Operator implements Client {
  readonly restMs: number;

  private readonly isSeason: boolean;
  private opened = 0;
  private turning = Promise.resolve();

  constructor(
    private readonly context: Context,
    private readonly boardId: string,
  ) {
    this.isSeason = boardId in SEASON_BOARDS;
    // A league's rounds can only settle one after another, so a backlog of them is slow to clear.
    this.restMs = this.isSeason || boardId === LEAGUE_BOARD ? 40_000 : 20_000;
  }

  async step(): Promise<void> {
    await this.nextRound();
    if (!this.isSeason && this.context.random.percent(30)) await this.archive();
  }

  /** Closes the open round, if there is one, and opens the next. */
  nextRound(): Promise<void> {
    return (this.turning = this.turning.then(async () => {
      const endsAt = await this.close();
      await this.open(this.isSeason || this.boardId === LEAGUE_BOARD ? endsAt : undefined);
    }));
  }

  /** Gives the end of the board's last round, if it has one. */
  async close(): Promise<string | undefined> {
    const round = this.context.history.roundsOf(this.boardId).at(-1);
    if (!round) return undefined;

    round.closeSentAt = now();
    const { answer } = await this.context.http.insist("POST", `${round.path}/close`, {});

    round.closedAt = now();
    return answer.body.ends_at;
  }

  /** Archives the oldest round that is known to have settled. False if there is none. */
  async archive(): Promise<boolean> {
    const { http, history } = this.context;
    const round = history
      .roundsOf(this.boardId)
      .find(({ isArchived, seenSettledAt }) => !isArchived && seenSettledAt < Infinity);
    if (!round) return false;

    const request = { before: "2200-01-01T00:00:00Z", round_id: round.roundId };
    const { outcome } = await http.send("POST", `/v1/boards/${this.boardId}/archive`, request);

    round.isArchived ||= outcome === "accepted";
    return round.isArchived;
  }

  private async open(startsAt: string | undefined): Promise<void> {
    const { http, history } = this.context;
    const roundId = `r${++this.opened}`;

    // The games have a clock of their own, by which such a round must start.
    const hasWindow = BOARDS[this.boardId]!.finish_window === "round";
    const windowStart = hasWindow ? new Date(history.nextFinish()).toISOString() : "";

    // A live season counts a round only if that has an end.
    const isFollowed = Object.values(SEASON_BOARDS).some(
      ({ source }) => source!.live && source!.board_id === this.boardId,
    );
    const times = { starts_at: windowStart || startsAt, ends_at: isFollowed ? FAR_AHEAD : null };
    await http.insist("PUT", `/v1/boards/${this.boardId}/rounds/${roundId}`, times);
    history.round(this.boardId, roundId).windowStart = windowStart;
  }
}

/** Finds out which round of the scheduled board is open. */
export function calendarWatcher({ http, history }: Context): Client {
  return {
    restMs: 1000,
    async step() {
      const { status, body } = await http.once("GET", "/v1/boards/scheduled/rounds/current");
      if (status === 200) history.round("scheduled", body.round_id);
    },
  };
}
