import { now } from "../time.ts";
import { BOARDS, PLAYED_BOARDS } from "./boards.ts";
import type { Client, Context } from "./client.ts";
import { postScores, randomScore, roundToScoreIn } from "./game-server.ts";
import { leaverNumbered, type BanChange } from "./history.ts";

/** Longer than any fault holds a request back. */
const IN_FLIGHT_MS = 15_000;

type Target = Pick<BanChange, "boardId" | "userId">;

/** Bans each suspect from a board at most once, and lifts some of the bans. */
export function banner(context: Context, suspects: string[]): Client {
  const { http, history, random } = context;
  const liftable: Target[] = [];
  const unbanned = random.sample(
    Object.keys(PLAYED_BOARDS).flatMap((boardId) =>
      suspects.map((userId) => ({ boardId, userId })),
    ),
  );

  return {
    restMs: 2500,
    async step() {
      const banned = liftable.length === 0 || random.percent(55);
      const target = (banned ? unbanned : liftable).shift();
      if (!target) return;

      const path = `/v1/moderation/bans/${target.boardId}/${target.userId}`;
      const from = now();
      const sent = await (banned ? http.insist("PUT", path, {}) : http.insist("DELETE", path));
      history.bans.push({ ...target, banned, from, to: now() });

      // A try that got no answer could arrive after the lifting, and rightly undo it.
      if (banned && sent.doubtedAt === undefined) liftable.push(target);
      if (!banned) await restore(context, target);
    },
  };
}

/** Brings a player back to a few of the rounds and seasons that were closed during their ban. */
async function restore({ http, history, random }: Context, { boardId, userId }: Target) {
  const ban = history.bans.find((each) => each.boardId === boardId && each.userId === userId)!;
  const missed = [...history.rounds.values()].filter((round) => {
    const playedOn = BOARDS[round.boardId]!.source?.board_id ?? round.boardId;
    return playedOn === boardId && ban.from < round.closedAt && round.closedAt < Infinity;
  });

  for (const round of random.sample(missed, 2)) {
    const correction = { ...round.names, id: userId, reason: "appeal upheld", restore: [userId] };
    const { outcome } = await http.send("POST", "/v1/corrections", correction);
    if (outcome !== "refused") round.restoredAfterBan.set(userId, outcome);
  }
}

/** One player after another plays for a while, stops, and asks to be erased. */
export class Leavers implements Client {
  readonly restMs = 400;

  private number = 1;
  private played = 0;
  private doubtedAt = -Infinity;

  constructor(private readonly context: Context) {}

  async step(): Promise<void> {
    const scoresToPlay = this.number === 1 ? 8 : 100;

    if (this.played < scoresToPlay) await this.play();
    else if (now() > this.doubtedAt + IN_FLIGHT_MS) await this.leave();
  }

  private async play(): Promise<void> {
    if (this.played === 0) await this.putProfile();

    const finishedAt = this.context.history.nextFinish() + this.number;
    const score = randomScore(this.context, leaverNumbered(this.number), finishedAt);

    const sent = await postScores(this.context, roundToScoreIn(this.context), [score]);
    this.doubtedAt = sent.doubtedAt ?? this.doubtedAt;
    this.played++;
  }

  private async putProfile(): Promise<void> {
    const profiles = [{ user_id: leaverNumbered(this.number), nickname: "Leaver" }];
    const sent = await this.context.http.insist("PUT", "/v1/profiles", { profiles });
    this.doubtedAt = sent.doubtedAt ?? this.doubtedAt;
  }

  private async leave(): Promise<void> {
    const { http, history } = this.context;
    const userId = leaverNumbered(this.number);
    const erase = () => http.insist("POST", "/v1/moderation/erasures", { user_id: userId });

    const sentAt = now();
    const { answer } = await erase();
    history.erasures.push({
      userId,
      erasureId: answer.body.erasure_id,
      sentAt,
      seenDoneAt: Infinity,
    });

    // As a caller does who missed the first answer.
    if (this.number % 2 === 1) await erase();

    this.number++;
    this.played = 0;
  }
}

export function erasureWatcher({ http, history }: Context): Client {
  return {
    restMs: 1000,
    async step() {
      for (const erasure of history.erasures.filter(({ seenDoneAt }) => seenDoneAt === Infinity)) {
        const { body } = await http.once("GET", `/v1/moderation/erasures/${erasure.erasureId}`);
        if (body?.status === "done") erasure.seenDoneAt = now();
      }
    },
  };
}
