import {
  decodeCursor,
  encodeCursor,
  formatTime,
  routes,
  userIdTextSchema,
  type BanAccepted,
} from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import {
  actorsOfBans,
  APPLIED_MODERATION,
  RESTORED_AUDIT,
  waitToCatchUp,
  type Sql,
} from "@laurel/shared/ledger";
import {
  auditMessage,
  definitionMessage,
  type AuditRecord,
  type Change,
  type Log,
} from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import type { Directory } from "../definitions/directory.ts";
import { readBans } from "./store.ts";

const LIST_WAIT_MS = 1000;

function banChange(
  action: string,
  ban: Omit<BanAccepted, "banned">,
  detail?: Change["detail"],
): Change {
  return { action, boardId: ban.board_id, detail, userIds: [ban.user_id] };
}

export function addBanRoutes(
  app: FastifyInstance,
  directory: Directory,
  stores: { log: Log; ledger: Sql },
): void {
  async function logBan(
    ban: BanAccepted,
    reason: string | null,
    entry: AuditRecord,
  ): Promise<BanAccepted> {
    const { definition } = await directory.findBoard(ban.board_id);

    await stores.log.append([
      auditMessage(entry),
      definitionMessage({
        type: "ban",
        incarnation: definition.incarnation,
        userId: ban.user_id,
        state: ban.banned ? "banned" : "lifted",
        reason,
        at: Date.now(),
      }),
    ]);
    return ban;
  }

  addRoute(app, routes.putBan, ({ params, body, audit }) =>
    logBan(
      { ...params, banned: true },
      body.reason ?? null,
      audit(banChange("ban.create", params, { reason: body.reason ?? null })),
    ),
  );

  addRoute(app, routes.deleteBan, ({ params, audit }) =>
    logBan({ ...params, banned: false }, null, audit(banChange("ban.lift", params))),
  );

  addRoute(app, routes.listBans, async ({ params, query: { cursor, limit } }) => {
    const afterUserId = cursor === undefined ? "" : decodeCursor(userIdTextSchema, cursor);
    const { definition } = await directory.findBoard(params.board_id);

    // Wait up to 1 s for recent bans to reach MySQL, then list what is there.
    const timeout = AbortSignal.timeout(LIST_WAIT_MS);
    await Promise.allSettled(
      [APPLIED_MODERATION, RESTORED_AUDIT].map((each) => waitToCatchUp(stores, each, timeout)),
    );

    const page = { afterUserId, limit: limit + 1 };
    const bans = await readBans(stores.ledger, definition.incarnation, page);
    const userIds = bans.map(({ userId }) => userId);
    const actors = await actorsOfBans(stores.ledger, params.board_id, userIds);

    return {
      items: bans.slice(0, limit).map(({ userId, reason, bannedAt }) => ({
        user_id: userId,
        reason,
        banned_at: formatTime(bannedAt),
        actor: actors.get(userId),
      })),
      next_cursor: bans.length > limit ? encodeCursor(bans[limit - 1]!.userId) : null,
    };
  });
}
