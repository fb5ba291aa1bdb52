import { routes } from "@laurel/shared/contracts";
import { addRoute, cacheControl, Repeats } from "@laurel/shared/http";
import type { FastifyInstance, FastifyReply } from "fastify";
import { askedOfList } from "../answer/details.ts";
import { costlyReads, weightOf } from "../answer/entries.ts";
import { JSON_TYPE } from "../answer/json.ts";
import type { FollowedRounds } from "../rounds/followed-round.ts";
import { openRound } from "../rounds/open-round.ts";
import type { Rendering } from "./snapshot.ts";
import { countReadFromMemory, type Snapshots } from "./snapshots.ts";

const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

export function addTopRoute(
  app: FastifyInstance,
  rounds: FollowedRounds,
  snapshots: Snapshots,
): void {
  const repeats = new Repeats(app, routes.getTop);

  addRoute(app, routes.getTop, async (call) => {
    const { query, caller, reply } = call;
    const round = await openRound(rounds, call);
    const { fields } = askedOfList(round.view, query.fields, false);

    if (query.after !== undefined) {
      const fresh = await costlyReads.run(
        () => snapshots.build(round, fields, query.limit),
        weightOf(query.limit),
      );
      return reply.send(negotiate(reply, fresh.render(query.limit, fields)));
    }

    const snapshot = await snapshots.get(round, fields);
    reply.header("cache-control", cacheControl(caller, 1));

    const body = negotiate(reply, snapshot.render(query.limit, fields));
    repeats.keep(reply, body, () => countReadFromMemory(snapshot));
    return reply.send(body);
  });
}

/** Sets the status and headers that suit the request, and gives the body, if there is to be one. */
function negotiate(reply: FastifyReply, rendering: Rendering): Buffer | undefined {
  const { headers } = reply.request;
  const varies = reply.getHeader("vary");
  reply
    .header("vary", varies ? `${varies}, Accept-Encoding` : "Accept-Encoding")
    .header("etag", rendering.etag);

  // Compared without the W/, which a proxy may add or drop.
  if (headers["if-none-match"]?.includes(rendering.etag.slice(2))) {
    reply.code(304);
    return undefined;
  }

  reply.type(JSON_TYPE);
  if (!ACCEPTS_GZIP.test(headers["accept-encoding"] ?? "")) return rendering.body;

  reply.header("content-encoding", "gzip");
  return rendering.gzipped;
}
