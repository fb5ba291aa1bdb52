// Walks every route of the OpenAPI document as callers who are limited to one game's boards.
import { ROLES } from "@laurel/shared/contracts";
import { beforeAll, expect, test } from "vitest";
import { api, outcome, scoreOf, TestBoard, uniqueId, waitFor } from "../support/index.ts";
import { makeKey } from "../support/keys.ts";
import { OPERATIONS, probe, takesBoard } from "../support/routes.ts";
import { playerToken } from "../support/tokens.ts";

const GAME = uniqueId("game");
const HOOK = {
  url: "https://hooks.invalid/",
  secret: `whsec_${Buffer.from("a secret that is long enough").toString("base64")}`,
};

// A route with no board in its path must be in one of these two lists, or in NAMING.
const SPANNING = [
  "GET /v1/keys",
  "POST /v1/keys",
  "GET /v1/keys/{key_id}",
  "DELETE /v1/keys/{key_id}",
  "POST /v1/moderation/erasures",
  "GET /v1/moderation/erasures",
  "GET /v1/moderation/erasures/{erasure_id}",
  "GET /v1/health",
  "GET /v1/users",
  "GET /v1/users/{user_id}",
  "GET /v1/users/{user_id}/export",
];
/** Each has a test of its own below. */
const SHARED_OR_FILTERED = [
  "GET /v1/me",
  "GET /v1/health/lag",
  "PUT /v1/profiles",
  "GET /v1/boards",
  "GET /v1/moderation/voids/{void_id}",
  "GET /v1/webhooks",
  "GET /v1/webhooks/{webhook_id}",
  "DELETE /v1/webhooks/{webhook_id}",
  "POST /v1/webhooks/{webhook_id}/deliveries/{delivery_id}/retry",
];

const inQuery = (board_id) => ({ query: `?board_id=${board_id}` });
const asSource = (board_id) => ({ body: { source: { board_id, aggregate: "sum" } } });
const DRY_RUN = {
  reason: "a test",
  from: "2020-01-01T00:00:00Z",
  to: "2020-01-02T00:00:00Z",
  dry_run: true,
};
const NO_ROUND = { round_id: "none" };

/** For each route that names a board outside its path, a valid request that changes nothing. */
const NAMING = {
  "PUT /v1/boards/{board_id}": asSource,
  "PATCH /v1/boards/{board_id}": asSource,
  "POST /v1/scores": (board_id) => ({ body: { board_id, ...NO_ROUND, scores: [scoreOf("a", 1)] } }),
  // The board is not the first score's, which is not enough to check.
  "POST /v1/results": (board_id) => ({
    body: {
      scores: [own.board.id, board_id].map((id) => scoreOf("a", 1, { board_id: id, ...NO_ROUND })),
    },
  }),
  "POST /v1/corrections": (board_id) => ({
    body: { board_id, ...NO_ROUND, reason: "a test", hide: ["a"] },
  }),
  "GET /v1/users/{user_id}/history": inQuery,
  "GET /v1/moderation/voids": inQuery,
  "POST /v1/moderation/voids": (board_id) => ({ body: { board_id, ...DRY_RUN } }),
  "GET /v1/audit-log": inQuery,
  "GET /v1/reviews": inQuery,
  "PUT /v1/webhooks/{webhook_id}": (board_id) => ({
    body: { ...HOOK, secret: "whsec_!", board_id },
  }),
  "GET /v1/webhooks/{webhook_id}/deliveries": inQuery,
};

const routes = Object.keys(OPERATIONS);
const hasBoardInPath = (route) => route.includes("{board_id}");

let own, other;
/** By role, or "token". */
const limited = {};
const unlimited = {};

beforeAll(async () => {
  // The other's id starts like the game's, but for the dot.
  [own, other] = await Promise.all(
    [`${GAME}.arena`, `${GAME}x.arena`].map(async (id) => {
      await api.put(`/v1/boards/${id}`, { visibility: "public", review: { seconds: null } });
      const round = await new TestBoard(api, id).openRound();
      await round.post([scoreOf(GAME, 5)]);
      await round.settle();
      return round;
    }),
  );

  for (const role of ROLES) {
    limited[role] = (await makeKey(api, role, { boards: [`${GAME}.*`] })).secret;
    unlimited[role] = (await makeKey(api, role)).secret;
  }
  limited.token = await playerToken({ sub: GAME, laurel_boards: [`${GAME}.*`] });
  unlimited.token = await playerToken({ sub: GAME });
});

const namesIn = (round) => ({ ...round.names, user_id: GAME });

async function expectRefusedToAll(route, names, request) {
  for (const [caller, key] of Object.entries(limited)) {
    expect((await probe(route, names, key, request)).status, caller).toBe(403);
  }
}

async function expectNoHindrance(route, names, request) {
  for (const [caller, key] of Object.entries(limited)) {
    const { status } = await probe(route, names, unlimited[caller], request);
    expect((await probe(route, names, key, request)).status, caller).toBe(status);
  }
}

const asAdmin = (method, path, body = undefined) =>
  api.request(method, path, { key: limited.admin, body });

test("every route, and every field that names a board, is in a list above", () => {
  const naming = routes.filter(takesBoard);
  const rest = routes.filter((route) => !hasBoardInPath(route) && !naming.includes(route));

  expect(naming.sort()).toEqual(Object.keys(NAMING).sort());
  expect(rest.sort()).toEqual([...SPANNING, ...SHARED_OR_FILTERED].sort());
});

// An unknown parameter stops an allowed call before it can change anything.
const STOPPED = { query: "?probe=1" };

test.concurrent.each(routes.filter(hasBoardInPath))(
  "the board in the path of %s",
  async (route) => {
    await expectRefusedToAll(route, namesIn(other), STOPPED);
    await expectNoHindrance(route, namesIn(own), STOPPED);
  },
);

test.concurrent.each(Object.keys(NAMING))("the board in the input of %s", async (route) => {
  await expectRefusedToAll(route, namesIn(own), NAMING[route](other.board.id));
  await expectNoHindrance(route, namesIn(own), NAMING[route](own.board.id));
});

test.concurrent.each(SPANNING)("%s spans boards", async (route) => {
  await expectRefusedToAll(route, namesIn(own), STOPPED);
});

test.concurrent("a ban on all boards is beyond even the widest limit", async () => {
  const widest = await makeKey(api, "admin", { boards: ["*"] });
  await widest.api.get(other.board.path);

  for (const method of ["PUT", "DELETE"]) {
    const reply = await widest.api.request(method, `/v1/moderation/bans/*/${GAME}`);
    expect(outcome(reply)).toBe("403 forbidden");
  }
});

test.concurrent("an answer that was just given to another is not repeated", async () => {
  const read = async (key) =>
    (await api.request("GET", `${other.leaderboardPath}/top`, { key })).status;

  for (const key of [limited.read, limited.token, limited.read, limited.token]) {
    expect([await read(api.key), await read(key)]).toEqual([200, 403]);
  }
});

test.concurrent("lists, history and the audit log leave other boards out", async () => {
  const history = `/v1/users/${GAME}/history`;
  const boardsIn = async (path, key) => {
    const { body } = await api.request("GET", `${path}?limit=100`, { key });
    return [...new Set(body.items.map(({ board_id }) => board_id))];
  };
  expect(await boardsIn(history, unlimited.token)).toHaveLength(2);

  expect(await boardsIn(history, limited.token)).toEqual([own.board.id]);
  for (const path of [history, "/v1/boards", "/v1/reviews", "/v1/audit-log"]) {
    expect(await boardsIn(path, limited.admin), path).toEqual([own.board.id]);
  }
});

test.concurrent("profiles are shared, and any key may ask what it is", async () => {
  const profiles = [{ user_id: GAME, nickname: "Ann" }];

  expect(outcome(await asAdmin("PUT", "/v1/profiles", { profiles }))).toBe("202");
  expect((await asAdmin("GET", "/v1/me")).body.boards).toEqual([`${GAME}.*`]);
  expect(Object.keys((await asAdmin("GET", "/v1/health/lag")).body)).toEqual([
    "lag_seconds",
    "measured",
  ]);
});

test.concurrent("a webhook's old and new boards must both be within the limit", async () => {
  const path = `/v1/webhooks/${GAME}`;
  const to = ({ board }) => ({ ...HOOK, events: ["round.in_review"], board_id: board.id });
  const listed = async () => (await asAdmin("GET", "/v1/webhooks")).body.items;

  await api.put(path, to(other));
  await other.correct({ scores: [{ user_id: GAME, score: 6 }] });
  const delivery = await waitFor(async () => (await api.list(`${path}/deliveries`))[0].delivery_id);
  const retry = () => asAdmin("POST", `${path}/deliveries/${delivery}/retry`);

  const refused = await Promise.all([
    asAdmin("GET", path),
    asAdmin("PUT", path, to(own)),
    asAdmin("PUT", `${path}-for-all`, HOOK),
    asAdmin("DELETE", path),
    asAdmin("GET", `${path}/deliveries`),
    asAdmin("GET", `${path}/deliveries?board_id=${own.board.id}`),
    retry(),
  ]);
  expect(refused.map(outcome)).toEqual(refused.map(() => "403 forbidden"));
  expect(await listed()).toEqual([]);

  // Once it is moved, what it was owed for the other board stays out of reach.
  await api.put(path, to(own));
  expect(await listed()).toMatchObject([{ webhook_id: GAME }]);
  expect((await asAdmin("GET", `${path}/deliveries`)).body.items).toEqual([]);
  expect((await retry()).status).toBeOneOf([403, 404]);
  const entries = JSON.stringify((await asAdmin("GET", "/v1/audit-log")).body.items);
  expect(entries).toContain("webhook.update");
  expect(entries).not.toContain(other.board.id);
  expect(outcome(await asAdmin("DELETE", path))).toBe("204");
});

test.concurrent(
  "a board that cannot be deleted does not name a season beyond the limit",
  async () => {
    const [source, season] = [uniqueId(), uniqueId()];
    await api.put(`/v1/boards/${source}`, {});
    await api.put(`/v1/boards/${season}`, asSource(source).body);
    const key = await makeKey(api, "admin", { boards: [source] });

    const reply = await key.api.request("DELETE", `/v1/boards/${source}`);
    expect(outcome(reply)).toBe("409 conflict");
    expect(reply.body.detail).not.toContain(season);
    expect((await api.request("DELETE", `/v1/boards/${source}`)).body.detail).toContain(season);
  },
);

test.concurrent("another board's void is not shown, even as the repeat of its id", async () => {
  const onBoard = ({ board }) => ({ ...DRY_RUN, id: GAME, board_id: board.id });
  await api.post("/v1/moderation/voids", onBoard(other));

  expect(outcome(await asAdmin("GET", `/v1/moderation/voids/${GAME}`))).toBe("403 forbidden");
  expect(outcome(await asAdmin("POST", "/v1/moderation/voids", onBoard(own)))).toBe(
    "403 forbidden",
  );
});

test.concurrent("a token whose limit cannot be read is refused, not set free", async () => {
  const read = async (laurel_boards) => {
    const key = await playerToken({ sub: GAME, laurel_boards });
    return outcome(await api.request("GET", `${own.leaderboardPath}/top`, { key }));
  };

  for (const limit of [`${GAME}.*`, null, ["a*b"]])
    expect(await read(limit)).toBe("401 unauthorized");
  expect(await read([])).toBe("403 forbidden");
});
