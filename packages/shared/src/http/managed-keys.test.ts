import { PassThrough } from "node:stream";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { routes } from "../contracts/index.ts";
import { hashOfSecret, newSecret } from "../log/index.ts";
import { Gate } from "./gate.ts";
import { addRoute, buildApp, httpSettings } from "./index.ts";
import { KeyRing } from "./managed-keys.ts";

const secret = newSecret();
const made = {
  ...{ keyId: "key_1", secretHash: hashOfSecret(secret), name: "desk", role: "read" },
  ...{ boards: null, createdAt: 1, expiresAt: null, revokedAt: null },
};
const revoked = { ...made, revokedAt: 2 };

function ringOf(...records) {
  const ring = new KeyRing();
  for (const record of records) ring.apply(record);
  return ring;
}

/** `known` is what the gate has read, and `logged` what it finds when it catches up. */
function gateWith(known, logged = known) {
  const gate = new Gate(httpSettings({}));
  gate.managedKeys = {
    recall: (hash) => known().find(hash),
    find: async (hash) => logged().find(hash),
  };
  return () => gate.identify({ headers: { authorization: `Bearer ${secret}` }, socket: {} });
}

test("a revocation is final, in whatever order it is read", async () => {
  for (const ring of [ringOf(made, revoked), ringOf(revoked, made)]) {
    await expect(gateWith(() => ring)()).rejects.toThrow("revoked");
  }
});

test("a key that has not been read yet is looked for in the log", async () => {
  const identify = gateWith(
    () => ringOf(),
    () => ringOf(made),
  );
  await expect(identify()).resolves.toMatchObject({ role: "read" });
  await expect(gateWith(() => ringOf())()).rejects.toThrow("not known");
});

test("a key in use follows a new log, and a revocation there", async () => {
  let ring = ringOf(made);
  const identify = gateWith(() => ring);
  expect(identify()).toMatchObject({ role: "read" });

  ring.discard();
  ring = ringOf(made);
  expect(identify()).toMatchObject({ isRevoked: false });

  ring.apply(revoked);
  await expect(identify()).rejects.toThrow("revoked");
});

test("revoking a key cuts off its download", async () => {
  const ring = ringOf(made);
  const app = await buildApp(httpSettings({ LAUREL_READ_KEYS: "k" }), pino({ level: "silent" }));
  app.getDecorator("gate").managedKeys = { recall: (hash) => ring.find(hash) };
  addRoute(app, routes.exportEntries, () => {
    const endless = new PassThrough();
    endless.write("rank,user_id\n");
    return endless;
  });
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => app.close());

  const headers = { authorization: `Bearer ${secret}` };
  const response = await fetch(`${url}/v1/leaderboards/b/r/export`, { headers });
  expect(response.status).toBe(200);

  ring.apply(revoked);
  await expect(response.text()).rejects.toThrow("terminated");
});
