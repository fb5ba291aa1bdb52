import {
  decodeCursor,
  formatTime,
  pageOf,
  routes,
  userIdTextSchema,
  withoutNulls,
  type Ban,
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
import { banTerms, liftingTerms, type BanTerms } from "./ban-terms.ts";
import { readBans, type StoredBan } from "./store.ts";

const LIST_WAIT_MS = 1000;

function timesJson({
  since,
  expiresAt,
}: Pick<BanTerms, "since" | "expiresAt">): Pick<Ban, "since" | "expires_at"> {
  return {
    since: since === null ? null : formatTime(since),
    expires_at: expiresAt === null ? null : formatTime(expiresAt),
  };
}

function banChange(boardId: string, userId: string, terms: BanTerms): Change {
  const about = { boardId, userIds: [userId] };
  if (terms.state !== "banned") return { action: "ban.lift", ...about };

  const detail = { reason: terms.reason, ...withoutNulls(timesJson(terms)) };
  return { action: "ban.create", ...about, detail };
}

export function addBanRoutes(
  app: FastifyInstance,
  directory: Directory,
  stores: { log: Log; ledger: Sql },
): void {
  async function logBan(
    { board_id, user_id: userId }: Omit<BanAccepted, "banned">,
    termsAfter: (earlier: BanTerms | undefined) => BanTerms,
    audit: (change: Change) => AuditRecord,
  ): Promise<BanAccepted> {
    const { incarnation, bans } = await directory.findBans(board_id);
    const earlier = bans.find(userId);
    const terms = termsAfter(earlier);

    // Its time tells a ban from the one before it.
    const at = Math.max(Date.now(), (earlier?.at ?? 0) + 1);
    await stores.log.append([
      auditMessage(audit(banChange(board_id, userId, terms))),
      definitionMessage({ type: "ban", incarnation, userId, at, ...terms }),
    ]);
    return { board_id, user_id: userId, banned: terms.state === "banned" };
  }

  addRoute(app, routes.putBan, ({ params, body, audit }) =>
    logBan(params, (earlier) => banTerms(earlier, body, Date.now()), audit),
  );

  addRoute(app, routes.deleteBan, ({ params, audit }) => logBan(params, liftingTerms, audit));

  addRoute(app, routes.listBans, async ({ params, query: { prefix, cursor, limit } }) => {
    const afterUserId = cursor === undefined ? "" : decodeCursor(userIdTextSchema, cursor);
    const { incarnation } = await directory.findBans(params.board_id);

    // Wait up to 1 s for recent bans to reach MySQL, then list what is there.
    const timeout = AbortSignal.timeout(LIST_WAIT_MS);
    await Promise.allSettled(
      [APPLIED_MODERATION, RESTORED_AUDIT].map((each) => waitToCatchUp(stores, each, timeout)),
    );

    const page = { prefix, afterUserId, limit: limit + 1 };
    const bans = await readBans(stores.ledger, incarnation, page);
    const userIds = bans.map(({ userId }) => userId);
    const actors = await actorsOfBans(stores.ledger, params.board_id, userIds);

    const banJson = ({ userId, reason, bannedAt, ...times }: StoredBan): Ban => ({
      user_id: userId,
      reason,
      banned_at: formatTime(bannedAt),
      ...timesJson(times),
      actor: actors.get(userId),
    });
    return pageOf(bans, limit, banJson, ({ userId }) => userId);
  });
}
