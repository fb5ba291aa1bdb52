import { beforeAll, describe, expect, test } from "vitest";
import { api, freshRound, outcome, scoreOf, system, type TestRound } from "../support/index.ts";
import { makeKey } from "../support/keys.ts";
import { OPERATIONS, probe } from "../support/routes.ts";
import { playerToken } from "../support/tokens.ts";

const ADMIN = ["admin"];
const WRITERS = [...ADMIN, "ingest"];
const MODERATORS = [...ADMIN, "moderator"];
const KEYS = [...WRITERS, "moderator", "read"];
const OWNER = [...KEYS, "own token"];
/** On a public board, a caller with no credentials as well. */
const PLAYERS = [...OWNER, "another's token"];

const BOARD = "/v1/boards/{board_id}";
const ROUND = `${BOARD}/rounds/{round_id}`;
const LEADERBOARD = "/v1/leaderboards/{board_id}/{round_id}";
const WEBHOOK = "/v1/webhooks/{webhook_id}";

// Written out by hand, so that a change to a route's access has to be made twice.
const WHO_MAY: Record<string, string[]> = {
  "GET /v1/boards": KEYS,
  [`GET ${BOARD}`]: KEYS,
  [`PUT ${BOARD}`]: ADMIN,
  [`PATCH ${BOARD}`]: ADMIN,
  [`DELETE ${BOARD}`]: ADMIN,
  [`POST ${BOARD}/archive`]: ADMIN,
  [`GET ${BOARD}/rounds`]: PLAYERS,
  [`GET ${ROUND}`]: PLAYERS,
  [`PUT ${ROUND}`]: ADMIN,
  [`POST ${ROUND}/close`]: ADMIN,
  [`PATCH ${ROUND}`]: ADMIN,
  [`DELETE ${ROUND}`]: ADMIN,
  [`POST ${ROUND}/approve`]: MODERATORS,
  [`GET ${ROUND}/revisions`]: KEYS,
  "GET /v1/reviews": KEYS,

  "POST /v1/scores": WRITERS,
  "POST /v1/results": WRITERS,
  "PUT /v1/profiles": WRITERS,
  "POST /v1/corrections": MODERATORS,
  "GET /v1/moderation/bans/{board_id}": MODERATORS,
  "PUT /v1/moderation/bans/{board_id}/{user_id}": MODERATORS,
  "DELETE /v1/moderation/bans/{board_id}/{user_id}": MODERATORS,
  "PUT /v1/moderation/divisions/{board_id}": ADMIN,
  "GET /v1/moderation/voids": MODERATORS,
  "POST /v1/moderation/voids": MODERATORS,
  "GET /v1/moderation/voids/{void_id}": MODERATORS,
  "POST /v1/moderation/erasures": ADMIN,
  "GET /v1/moderation/erasures": ADMIN,
  "GET /v1/moderation/erasures/{erasure_id}": ADMIN,

  [`GET ${LEADERBOARD}/top`]: PLAYERS,
  [`GET ${LEADERBOARD}/entries`]: PLAYERS,
  [`GET ${LEADERBOARD}/users/{user_id}`]: PLAYERS,
  [`GET ${LEADERBOARD}/users/{user_id}/around`]: PLAYERS,
  [`GET ${LEADERBOARD}/users/{user_id}/members`]: PLAYERS,
  [`GET ${LEADERBOARD}/users/{user_id}/cohort`]: PLAYERS,
  [`GET ${LEADERBOARD}/divisions`]: PLAYERS,
  [`GET ${LEADERBOARD}/segments`]: PLAYERS,
  [`POST ${LEADERBOARD}/lookup`]: PLAYERS,
  [`GET ${LEADERBOARD}/stream`]: PLAYERS,
  [`GET ${LEADERBOARD}/export`]: KEYS,
  [`POST ${LEADERBOARD}/preview`]: MODERATORS,
  [`GET ${LEADERBOARD}/rewards`]: KEYS,
  "GET /v1/users/{user_id}/history": OWNER,
  "GET /v1/users": MODERATORS,
  "GET /v1/users/{user_id}": MODERATORS,
  "GET /v1/users/{user_id}/export": ADMIN,

  "GET /v1/webhooks": ADMIN,
  [`GET ${WEBHOOK}`]: ADMIN,
  [`PUT ${WEBHOOK}`]: ADMIN,
  [`DELETE ${WEBHOOK}`]: ADMIN,
  [`GET ${WEBHOOK}/deliveries`]: ADMIN,
  [`POST ${WEBHOOK}/deliveries/{delivery_id}/retry`]: ADMIN,

  "GET /v1/reports/{board_id}/participation": KEYS,
  "GET /v1/reports/{board_id}/distribution": KEYS,
  "GET /v1/reports/{board_id}/segments": KEYS,
  "GET /v1/reports/{board_id}/retention": KEYS,
  "GET /v1/reports/{board_id}/outliers": KEYS,
  "GET /v1/reports/{board_id}/audit": MODERATORS,
  "GET /v1/health": ADMIN,
  "GET /v1/health/lag": KEYS,

  "GET /v1/keys": ADMIN,
  "POST /v1/keys": ADMIN,
  "GET /v1/keys/{key_id}": ADMIN,
  "DELETE /v1/keys/{key_id}": ADMIN,
  "GET /v1/me": KEYS,
  "GET /v1/audit-log": ADMIN,
};

/** These let a caller in, and then refuse a board that is not of their kind. */
const FOR_OTHER_KINDS = /\/(members|cohort|divisions)$/;

const rounds = {} as Record<"private" | "public", TestRound>;
let credentials: Record<string, string | null>;

beforeAll(async () => {
  credentials = {
    admin: system.adminKey,
    moderator: (await makeKey(api, "moderator")).secret,
    ingest: system.ingestKey,
    read: system.readKey,
    "own token": await playerToken({ sub: "me" }),
    "another's token": await playerToken({ sub: "rival" }),
    "wrong key": `${system.adminKey}x`,
    nobody: null,
  };

  for (const visibility of ["private", "public"] as const) {
    rounds[visibility] = await freshRound({ visibility, segments: ["city"] });
    await rounds[visibility].post([scoreOf("me", 5, { attributes: { city: "Oslo" } })]);
  }
});

test("the table has every route of the API", () => {
  expect(Object.keys(OPERATIONS).sort()).toEqual(Object.keys(WHO_MAY).sort());
});

describe.each(["private", "public"] as const)("on a %s board", (visibility) => {
  test.concurrent.each(Object.keys(WHO_MAY))("%s", async (route) => {
    const isForPlayers = WHO_MAY[route] === PLAYERS;
    const allowed = [
      ...WHO_MAY[route],
      ...(isForPlayers && visibility === "public" ? ["nobody"] : []),
    ];

    // An unknown parameter stops an allowed call before it can change anything.
    const query = isForPlayers ? "" : "?probe=1";
    const passed = isForPlayers && !FOR_OTHER_KINDS.test(route) ? 200 : 400;

    for (const [caller, key] of Object.entries(credentials)) {
      const { status, headers } = await probe(route, rounds[visibility].names, key, { query });
      const refused = caller === "nobody" || caller === "wrong key" ? 401 : 403;

      expect(status, caller).toBe(allowed.includes(caller) ? passed : refused);
      if (caller !== "nobody" || status !== 200) {
        expect(headers.get("cache-control"), caller).toMatch(/private|no-store/);
      }
    }
  });
});

test.concurrent("a stranger cannot tell a private board or round from a missing one", async () => {
  const missing = [
    { board_id: "no-such-board", round_id: "current" },
    { ...rounds.private.names, round_id: "no-such-round" },
  ];

  for (const route of Object.keys(WHO_MAY).filter((name) => WHO_MAY[name] === PLAYERS)) {
    for (const names of missing) expect((await probe(route, names, null)).status, route).toBe(401);
  }
});

test.concurrent(
  "a shared cache may keep a public top page, apart from callers with keys",
  async () => {
    const { headers } = await probe(`GET ${LEADERBOARD}/top`, rounds.public.names, null);

    expect(headers.get("cache-control")).toMatch(/^public, max-age=\d/);
    expect(headers.get("vary")).toMatch(/authorization/i);
  },
);

test.concurrent("waiting for a write needs credentials, even on a public board", async () => {
  const { body } = await rounds.public.submit([scoreOf("rival", 1)]);
  const path = `${rounds.public.leaderboardPath}/top?after=${body.receipt}`;

  expect(outcome(await api.request("GET", path, { key: null }))).toBe("401 unauthorized");
  expect(outcome(await api.request("GET", path, { key: credentials["own token"] }))).toBe("200");
});

test.concurrent("attributes are shown to keys and to their own player", async () => {
  const path = `${rounds.public.leaderboardPath}/users/me?fields=rank,attributes`;

  for (const caller of [...PLAYERS, "nobody"]) {
    const { body } = await api.request("GET", path, { key: credentials[caller] });

    expect(body.entry.rank).toBe(1);
    expect(body.entry.attributes?.city, caller).toBe(OWNER.includes(caller) ? "Oslo" : undefined);
  }
});
