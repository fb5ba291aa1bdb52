import {
  decodeCursor,
  encodeCursor,
  formatTime,
  routes,
  userIdTextSchema,
  type BanAccepted,
} from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import { APPLIED_MODERATION, waitToCatchUp, type Sql } from "@laurel/shared/ledger";
import { definitionMessage, type Log } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import type { Directory } from "../definitions/directory.ts";
import { readBans } from "./store.ts";

const LIST_WAIT_MS = 1000;

export function addBanRoutes(
  app: FastifyInstance,
  directory: Directory,
  stores: { log: Log; ledger: Sql },
): void {
  async function logBan(ban: BanAccepted, reason: string | null): Promise<BanAccepted> {
    const { definition } = await directory.findBoard(ban.board_id);

    await stores.log.append([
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

  addRoute(app, routes.putBan, ({ params, body }) =>
    logBan({ ...params, banned: true }, body.reason ?? null),
  );

  addRoute(app, routes.deleteBan, ({ params }) => logBan({ ...params, banned: false }, null));

  addRoute(app, routes.listBans, async ({ params, query: { cursor, limit } }) => {
    const afterUserId = cursor === undefined ? "" : decodeCursor(userIdTextSchema, cursor);
    const { definition } = await directory.findBoard(params.board_id);

    // Wait up to 1 s for recent bans to reach MySQL, then list what is there.
    const timeout = AbortSignal.timeout(LIST_WAIT_MS);
    await waitToCatchUp(stores, APPLIED_MODERATION, timeout).catch(() => {});

    const page = { afterUserId, limit: limit + 1 };
    const bans = await readBans(stores.ledger, definition.incarnation, page);

    return {
      items: bans.slice(0, limit).map(({ userId, reason, bannedAt }) => ({
        user_id: userId,
        reason,
        banned_at: formatTime(bannedAt),
      })),
      next_cursor: bans.length > limit ? encodeCursor(bans[limit - 1]!.userId) : null,
    };
  });
}
