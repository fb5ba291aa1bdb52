// The routes that read ranks afresh: pages, a player, their neighbours, and friends.
import { routes, type EntriesQuery } from "@laurel/shared/contracts";
import {
  addRoute,
  cacheControl,
  LoadGuard,
  maySeeAttributes,
  type Caller,
} from "@laurel/shared/http";
import { scaleScore, type Rules } from "@laurel/shared/ranking";
import type { FastifyInstance, FastifyReply } from "fastify";
import type { Profiles } from "../read/profiles.ts";
import type { EntryPage, PageStart, RoundReader } from "../read/reader.ts";
import type { FollowedRounds } from "../rounds/followed-round.ts";
import { openRound, type OpenRound, type RoundCall } from "../rounds/open-round.ts";
import type { RoundView } from "../rounds/round-view.ts";
import { cursorAfter, startOfCursor } from "./cursors.ts";
import { askedOfList, readDetails } from "./details.ts";
import {
  entriesJson,
  headerJson,
  JSON_TYPE,
  pageJson,
  playerJson,
  wants,
  type Fields,
} from "./json.ts";

export interface Sources {
  rounds: FollowedRounds;
  profiles: Profiles;
}

/** Top 100 never passes through this, so under overload it is what goes on being served. */
export const costlyReads = new LoadGuard("reads", 1500, 200);

/** About how many own-rank reads a read of this many entries costs. */
export const weightOf = (entries: number): number => Math.ceil(entries / 8);

interface PageCall extends RoundCall {
  query: RoundCall["query"] & { fields?: Fields };
  caller: Caller;
  reply: FastifyReply;
}

interface PageRead {
  size: number;
  read(reader: RoundReader, view: RoundView): Promise<EntryPage>;
  continues: boolean;
}

export function addEntryRoutes(app: FastifyInstance, sources: Sources): void {
  addRoute(app, routes.listEntries, (call) =>
    answerPage(sources, call, {
      size: call.query.limit,
      read: (reader, view) => reader.page(startOf(view, call.query), call.query.limit),
      continues: true,
    }),
  );

  addRoute(app, routes.getAround, (call) =>
    answerPage(sources, call, {
      size: 2 * call.query.radius + 1,
      read: (reader) => reader.around(call.params.user_id, call.query.radius),
      continues: true,
    }),
  );

  addRoute(app, routes.lookupPlayers, (call) =>
    answerPage(sources, call, {
      size: 4 * call.body.user_ids.length,
      read: (reader) => reader.find([...new Set(call.body.user_ids)]),
      continues: false,
    }),
  );

  addRoute(app, routes.getPlayer, (call) => answerPlayer(sources, call, call.params.user_id));
}

/** A refusal comes before the round is looked for, unless the call may first wait long for a write. */
async function readCostly(
  rounds: FollowedRounds,
  call: RoundCall,
  weight: number,
  read: (round: OpenRound) => Promise<string>,
): Promise<string> {
  const waitedFor = call.query.after === undefined ? undefined : await openRound(rounds, call);
  return costlyReads.run(async () => read(waitedFor ?? (await openRound(rounds, call))), weight);
}

export function answerPage(
  { rounds, profiles }: Sources,
  call: PageCall,
  { size, read, continues }: PageRead,
): Promise<string> {
  const { fields } = call.query;

  return readCostly(rounds, call, weightOf(size), async ({ followed, view: opened }) => {
    const asked = askedOfList(opened, fields, call.caller.kind === "key");
    const [view, [page, details]] = await followed.read(opened, async (reader, view) => {
      const page = await read(reader, view);
      return [page, await readDetails(view, page, asked, profiles)] as const;
    });
    const cursor = continues ? cursorAfter(view, page.entries, page.total) : null;

    describe(call);
    return pageJson(headerJson(view, page.total), entriesJson(view, page, details, fields), cursor);
  });
}

function answerPlayer(
  { rounds, profiles }: Sources,
  call: PageCall,
  userId: string,
): Promise<string> {
  const { fields } = call.query;
  const asked = { fields, allAttributes: maySeeAttributes(call.caller, userId), isOwnEntry: true };

  return readCostly(rounds, call, 1, async ({ followed, view: opened }) => {
    const [[view, [page, details]], profile] = await Promise.all([
      followed.read(opened, async (reader, view) => {
        const page = await reader.find([userId]);
        return [page, await readDetails(view, page, asked)] as const;
      }),
      profiles.of(wants(fields, "profile") ? [{ userId }] : []),
    ]);

    describe(call);
    return playerJson(view, page, { ...details, profile }, fields);
  });
}

/** A CDN may keep an open answer for a second. One for a key or a token is never stored. */
export function describe({ reply, caller }: Pick<PageCall, "reply" | "caller">): void {
  reply.type(JSON_TYPE);
  if (caller.kind === "anonymous") reply.header("cache-control", cacheControl(caller, 1));
}

function startOf(view: RoundView, { cursor, from_score, offset = 0 }: EntriesQuery): PageStart {
  if (cursor !== undefined) return startOfCursor(view, cursor);
  return from_score === undefined
    ? { offset }
    : { score: scaleThreshold(view.round.rules, from_score) };
}

/** The best score on the board's scale that is no better than `value`. */
function scaleThreshold({ order, decimals }: Rules, value: number): number {
  const round = order === "desc" ? Math.floor : Math.ceil;
  const scaled = scaleScore(value, decimals) ?? round(value * 10 ** decimals);
  return Math.min(Math.max(scaled, -(2 ** 53)), 2 ** 53);
}
