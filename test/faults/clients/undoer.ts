// Voids, and the bans that reach back, expire, or cover every board.
import { now } from "../time.ts";
import { PLAYED_BOARDS } from "./boards.ts";
import type { Client, Context } from "./client.ts";
import type { BanChange } from "./history.ts";

const VOIDED_BOARDS = [...Object.keys(PLAYED_BOARDS), "scheduled", "marathon"];
/** By the games' own clock, which moves a second with each request. */
const VOIDED_MS = 400_000;
const BAN_MS = 6000;

type Target = Pick<BanChange, "boardId" | "userId">;

/** Voids the latest scores of a few players at a time, up to those that are still on their way. */
export function voider({ http, history, random }: Context, players: string[]): Client {
  const unvoided = new Map(VOIDED_BOARDS.map((boardId) => [boardId, random.sample(players)]));

  // A void visits each round that settled in the last ten minutes, which here is nearly all of
  // them. Made at a fixed rate, voids would queue up without end.
  async function isAtWork(): Promise<boolean> {
    const last = history.voids.at(-1);
    const answer = last && (await http.once("GET", `/v1/moderation/voids/${last.id}`));
    return answer !== undefined && answer.body?.status !== "done";
  }

  return {
    restMs: 8000,
    async step() {
      if (await isAtWork()) return;

      const boardId = random.pick(VOIDED_BOARDS);
      const userIds = unvoided.get(boardId)!.splice(0, 4);
      if (userIds.length === 0) return;

      const end = history.nextFinish();
      const [from, to] = [end - VOIDED_MS, end].map((ms) => new Date(ms).toISOString());
      const id = `incident-${history.voids.length}`;
      const request = { id, board_id: boardId, reason: "bugged", from, to, user_ids: userIds };

      const isDryRun = random.percent(15);
      await http.insist("POST", "/v1/moderation/voids", { ...request, dry_run: isDryRun });
      if (!isDryRun) history.voids.push({ id, boardId, userIds, from, to, skipped: [] });
    },
  };
}

/** Bans each suspect at most once from a board, or from all boards, and lifts some of the bans. */
export function farBanner(context: Context, suspects: string[]): Client {
  const { http, history, random } = context;
  const liftable: (Target & Pick<BanChange, "reachesBack">)[] = [];
  const unbanned = random.sample([
    ...suspects.slice(0, 2).map((userId) => ({ boardId: "*", userId })),
    ...suspects
      .slice(2)
      .flatMap((userId) => Object.keys(PLAYED_BOARDS).map((boardId) => ({ boardId, userId }))),
  ]);

  return {
    restMs: 6000,
    async step() {
      const from = now();
      if (liftable.length > 0 && random.percent(45)) {
        const target = liftable.shift()!;
        await http.insist("DELETE", pathOf(target));
        return void history.bans.push({ ...target, banned: false, from, to: now() });
      }

      const target = unbanned.shift();
      if (!target) return;
      if (target.boardId !== "*" && random.percent(30)) return banBriefly(context, target);

      const sent = await http.insist("PUT", pathOf(target), { since: "2000-01-01T00:00:00Z" });
      history.bans.push({ ...target, reachesBack: true, banned: true, from, to: now() });
      // A try that got no answer could arrive after the lifting, and rightly undo it.
      if (sent.doubtedAt === undefined) liftable.push({ ...target, reachesBack: true });
    },
  };
}

async function banBriefly({ http, history }: Context, target: Target): Promise<void> {
  const [from, expires_at] = [now(), new Date(Date.now() + BAN_MS).toISOString()];
  const { outcome, doubtedAt } = await http.send("PUT", pathOf(target), { expires_at });
  if (outcome === "refused") return;

  const [to, expiry] = [outcome === "accepted" ? now() : Infinity, from + BAN_MS];
  const surelyOver = doubtedAt === undefined ? Math.max(expiry, to) + 1 : Infinity;
  history.bans.push({ ...target, banned: true, from, to, isUnconfirmed: outcome === "unknown" });
  history.bans.push({
    ...target,
    banned: false,
    from: expiry,
    to: surelyOver,
    isUnconfirmed: true,
  });
}

function pathOf({ boardId, userId }: Target): string {
  return `/v1/moderation/bans/${boardId}/${userId}`;
}
