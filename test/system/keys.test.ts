import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import {
  api,
  freshBoard,
  freshRound,
  laurel,
  outcome,
  scoreOf,
  system,
  TestBoard,
  uniqueId,
  waitFor,
} from "../support/index.ts";
import { makeKey } from "../support/keys.ts";

const SECRET = `whsec_${Buffer.from("a secret that is long enough").toString("base64")}`;

/** Gives a promise of the stream's end. */
async function listen(round, secret) {
  const headers = { authorization: `Bearer ${secret}` };
  const response = await fetch(`${system.url}${round.leaderboardPath}/stream`, { headers });
  expect(response.status).toBe(200);
  return { ended: response.text() };
}

const auditLog = (query) =>
  api.list(`/v1/audit-log?${new URLSearchParams({ limit: 3, ...query })}`);

test.concurrent("a key works at once, and revoking it ends its stream and no other", async () => {
  const round = await freshRound();
  const [key, other] = [await makeKey(api, "ingest"), await makeKey(api, "read")];
  const body = { ...round.names, scores: [scoreOf("ana", 1)] };

  await key.api.post("/v1/scores", body);
  expect(await key.api.get("/v1/me")).toMatchObject({ ...key.actor, role: "ingest", boards: null });
  const [stream, otherStream] = [
    await listen(round, key.secret),
    await listen(round, other.secret),
  ];

  await api.delete(`/v1/keys/${key.key_id}`);
  expect(await stream.ended).not.toContain("event: settled");
  await waitFor(async () => {
    const reply = await key.api.request("POST", "/v1/scores", { body });
    expect([reply.status, reply.body.detail]).toEqual([401, expect.stringContaining("revoked")]);
  });

  await api.delete(`/v1/keys/${key.key_id}`);
  const idsIn = async (path) => (await api.list(path)).map(({ key_id }) => key_id);
  expect(await idsIn("/v1/keys")).not.toContain(key.key_id);
  expect(await idsIn("/v1/keys?status=all")).toContain(key.key_id);

  await round.settle();
  expect(await otherStream.ended).toContain("event: settled");
});

test.concurrent("a key that expires stops working, in an open stream too", async () => {
  const round = await freshRound();
  const key = await makeKey(api, "read", { expires_at: new Date(Date.now() + 8000) });

  const { ended } = await listen(round, key.secret);
  await ended;
  expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(key.expires_at));
  expect((await key.api.request("GET", "/v1/me")).body.detail).toContain(`at ${key.expires_at}`);
});

test.concurrent.each([
  [{ role: "owner" }, /role.*moderator/],
  [{ name: " " }, /name.*blank/],
  [{ boards: ["game-*.arena"] }, /boards.*\* at the end/],
  [{ boards: [] }, /boards.*leave it out/],
  [{ expires_at: "2020-01-01T00:00:00Z" }, /expires_at.*past/],
])("a key with %j is refused with its cause", async (fields, cause) => {
  const body = { name: "bad", role: "read", ...fields };
  const reply = await api.request("POST", "/v1/keys", { body });

  expect([outcome(reply), reply.body.detail]).toEqual([
    "400 invalid_request",
    expect.stringMatching(cause),
  ]);
});

test.concurrent("the audit log lists each change once, and holds no secret", async () => {
  const [admin, support] = [await makeKey(api, "admin"), await makeKey(api, "moderator")];
  const board = await TestBoard.create(admin.api, { title: "Old", review: { seconds: null } });
  const round = await board.openRound();
  const [ban, hook] = [`/v1/moderation/bans/${board.id}/bo`, `/v1/webhooks/${uniqueId()}`];
  const fix = { ...round.names, id: "case-1", reason: "wall hack", hide: ["ana"] };

  await round.post([scoreOf("ana", 2), scoreOf("bo", 1)]);
  for (const caller of [admin.api, api]) await caller.patch(board.path, { title: "New" });
  expect(outcome(await admin.api.request("PATCH", board.path, { body: { x: 1 } }))).toMatch("400");
  for (const caller of [support.api, api]) await caller.post("/v1/corrections", fix);
  await support.api.put(ban, { reason: "bot" });
  await admin.api.put(hook, {
    url: "https://hooks.invalid/private-path",
    secret: SECRET,
    board_id: board.id,
  });
  await admin.api.delete(hook);
  await round.settle();
  await support.api.post(`${round.path}/approve`, { revision: 1 });

  const entries = await auditLog({ board_id: board.id });
  expect(entries.toReversed()).toMatchObject([
    { action: "board.create", actor: admin.actor, detail: { title: "Old" } },
    { action: "round.create", detail: { round_id: round.id } },
    { action: "board.update", detail: { changes: { title: { from: "Old", to: "New" } } } },
    { action: "correction.create", actor: support.actor, detail: { user_ids: ["ana"] } },
    { action: "ban.create", actor: support.actor, detail: { reason: "bot", user_ids: ["bo"] } },
    { action: "webhook.create", detail: { host: "hooks.invalid" } },
    { action: "webhook.delete" },
    { action: "round.close" },
    { action: "round.approve", actor: support.actor, detail: { revision: 1 } },
  ]);
  expect(JSON.stringify(entries)).not.toMatch(/whsec_|private-path/);

  for (const actor of [support.key_id, support.name]) {
    expect(await auditLog({ actor })).toEqual([entries[0], ...entries.slice(4, 6)]);
  }
  const [revision] = await api.list(`${round.path}/revisions`);
  expect(revision).toMatchObject({
    approved_by: support.actor,
    corrections: [{ actor: support.actor }],
  });
  expect(await api.list(`/v1/moderation/bans/${board.id}`)).toMatchObject([
    { actor: support.actor },
  ]);
});

test.concurrent("a void shows who made it, and its dry run is no change", async () => {
  const [board, support] = [await freshBoard(), await makeKey(api, "moderator")];
  const range = { from: "2020-01-01T00:00:00Z", to: "2020-01-02T00:00:00Z" };
  const plan = { id: board.id, board_id: board.id, reason: "bad build", ...range };

  for (const dry_run of [true, false, false]) {
    await support.api.post("/v1/moderation/voids", { ...plan, dry_run });
  }
  expect(await api.get(`/v1/moderation/voids/${plan.id}`)).toMatchObject({ actor: support.actor });
  expect(await auditLog({ actor: support.key_id })).toMatchObject([{ action: "void.create" }]);
});

test.concurrent("a key in settings is named by its fingerprint", async () => {
  const board = await freshBoard();
  const name = `settings-${createHash("sha256").update(api.key).digest("hex").slice(0, 12)}`;

  expect(await auditLog({ board_id: board.id })).toMatchObject([{ actor: { key_id: name, name } }]);
});

test.concurrent("the command makes, lists and revokes a key, and reads the audit log", async () => {
  const board = await freshBoard();
  const name = uniqueId("who?");
  const made = await laurel(["keys", "create", name, "--role", "admin", "--boards", board.id]);
  const env = { LAUREL_API_KEY: made.stdout.trim() };
  const [keyId] = /key_\w+/.exec(made.stderr);

  await laurel(["ban", board.id, "bo", "--reason", "bot"], { env });
  const [own, listed, log] = await Promise.all([
    laurel(["keys", "own"], { env }),
    laurel(["keys"]),
    laurel(["audit-log", "--actor", name], { env }),
  ]);
  expect(own.stdout).toContain(`admin on ${board.id}`);
  expect(listed.stdout).toContain(name);
  expect(log.stdout).toMatch(/ban\.create.*players: bo.*reason: bot/);

  expect((await laurel(["keys", "revoke", keyId])).stdout).toMatch(/^Revoked/);
  expect((await laurel(["keys", "revoke", keyId])).stdout).toMatch(/^Nothing changed/);
});
