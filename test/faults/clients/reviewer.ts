import { BOARDS } from "./boards.ts";
import type { Client, Context } from "./client.ts";
import type { RoundHistory } from "./history.ts";
import type { Outcome } from "./http.ts";

/** Approves the held rounds of the boards that wait for someone to. */
export class Reviewer implements Client {
  readonly restMs = 3000;

  /** By round name and revision, as "best/r1#2". One that was only ever refused is left out. */
  readonly approvals = new Map<string, Outcome>();

  constructor(private readonly context: Context) {}

  async step(): Promise<void> {
    const { random } = this.context;

    for (const { round, revision } of await this.held()) {
      await this.expectUnpaid(round);
      if (revision > 1 && random.percent(30)) await this.approveOvertaken(round, revision - 1);
      if (random.percent(60)) await this.approve(round, revision);
    }
  }

  async approveAll(): Promise<void> {
    for (const { round, revision } of await this.held()) await this.approve(round, revision);
  }

  private async held(): Promise<{ round: RoundHistory; revision: number }[]> {
    const { http, history } = this.context;
    const { status, body } = await http.once("GET", "/v1/reviews");
    if (status !== 200) return [];

    return (body.items as { board_id: string; round_id: string; revision: number }[])
      .filter(({ board_id }) => BOARDS[board_id]?.review?.seconds === null)
      .map(({ board_id, round_id, revision }) => ({
        round: history.round(board_id, round_id),
        revision,
      }));
  }

  private async expectUnpaid(round: RoundHistory): Promise<void> {
    const { http } = this.context;
    const { status, body, copy } = await http.once("GET", `${round.leaderboardPath}/rewards`);

    if (status === 200 && !this.approvals.has(`${round.name}#${body.revision}`)) {
      http.faults.push(`${copy} paid revision ${body.revision} of ${round.name} unapproved`);
    }
  }

  private async approveOvertaken(round: RoundHistory, revision: number): Promise<void> {
    if (this.approvals.has(`${round.name}#${revision}`)) return;

    const { http } = this.context;
    const { status, copy } = await http.once("POST", `${round.path}/approve`, { revision });
    if (status === 200) http.faults.push(`${copy} approved an old revision of ${round.name}`);
  }

  private async approve(round: RoundHistory, revision: number): Promise<void> {
    const name = `${round.name}#${revision}`;
    const { outcome } = await this.context.http.send("POST", `${round.path}/approve`, { revision });

    if (outcome !== "refused" && this.approvals.get(name) !== "accepted") {
      this.approvals.set(name, outcome);
    }
  }
}
