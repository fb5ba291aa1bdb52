import { Readable } from "node:stream";
import { routes } from "@laurel/shared/contracts";
import { addRoute, afterAnswer, LoadGuard, Problem } from "@laurel/shared/http";
import type { Log } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import { costlyReads, weightOf } from "../answer/entries.ts";
import type { Stores } from "../stores.ts";
import { exportText, waitForAccepted } from "./export/export.ts";
import { searchByNickname } from "./search.ts";
import { readSummary } from "./summary.ts";

// Each may ask many rounds, so together they get only a part of the connections to MySQL.
const lookups = new LoadGuard("player lookups", 16);
const exports = new LoadGuard("player exports", 4);

export function addPlayerRoutes(app: FastifyInstance, stores: Stores, log: Log | undefined): void {
  addRoute(app, routes.searchUsers, ({ query }) =>
    costlyReads.run(() => searchByNickname(stores.ledger, query), weightOf(query.limit)),
  );

  addRoute(app, routes.getUser, async ({ params }) => {
    const summary = await lookups.run(() => readSummary(stores, params.user_id));
    if (summary) return summary;

    const cure = "Check the id, or search with GET /v1/users?nickname=.";
    throw new Problem("not_found", `Nothing is known of this player. ${cure}`);
  });

  addRoute(app, routes.exportUser, async ({ params, reply }) => {
    if (reply.raw.closed) return;
    exports.enter();
    afterAnswer(reply, () => exports.leave());
    await waitForAccepted(stores, log);

    // A later failure cuts the connection, so that part of an export never looks like all of it.
    reply.type("application/x-ndjson");
    reply.header("content-disposition", 'attachment; filename="player.jsonl"');
    return Readable.from(exportText(stores, params.user_id), { objectMode: false });
  });
}
