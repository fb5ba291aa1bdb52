import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import { SignJWT } from "jose";
import { pino } from "pino";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { routes } from "../contracts/index.ts";
import { addRoute, buildApp, httpSettings, Repeats } from "./index.ts";

const KEY = "k".repeat(40);
const SECRET = "s".repeat(40);
const BODY = Buffer.from([0, 127, 128, 200, 255]);
const WITH_KEY = { authorization: `Bearer ${KEY}` };

afterEach(() => vi.useRealTimers());

/** A private board's top, on a clock that stands still. */
async function serve(env = {}) {
  vi.useFakeTimers({ toFake: ["performance"] });
  vi.advanceTimersByTime(1);
  const settings = httpSettings({ LAUREL_READ_KEYS: KEY, LAUREL_JWT_SECRET: SECRET, ...env });
  const app = await buildApp(settings, pino({ level: "silent" }));
  const repeats = new Repeats(app, routes.getTop);
  const counts = { handled: 0, repeated: 0 };

  addRoute(app, routes.getTop, ({ admit, reply }) => {
    admit(false);
    counts.handled += 1;
    reply.type("application/json");
    repeats.keep(reply, BODY, () => (counts.repeated += 1));
    return BODY;
  });
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => app.close());

  async function read(headers, query = "") {
    const path = `${url}/v1/leaderboards/b/r/top${query}`;
    const response = await new Promise((resolve) => get(path, { headers }, resolve));
    const answer = { status: response.statusCode, body: await buffer(response) };
    return { ...answer, headers: { ...response.headers, date: undefined } };
  }
  return { read, counts };
}

test("a repeat is the same answer, for a key or a token, and only for a moment", async () => {
  const { read, counts } = await serve();
  const token = await new SignJWT({ sub: "ana" })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime("1h")
    .sign(Buffer.from(SECRET));

  const first = await read(WITH_KEY);
  expect(first.body).toEqual(BODY);
  expect(await read(WITH_KEY)).toEqual(first);
  expect(await read({ authorization: `Bearer ${token}` })).toEqual(first);
  expect(counts).toEqual({ handled: 1, repeated: 2 });

  vi.advanceTimersByTime(101);
  await read(WITH_KEY);
  expect(counts.handled).toBe(2);
});

test("nobody is given a repeat who would have been refused", async () => {
  const { read, counts } = await serve({ LAUREL_RATE_LIMIT_PER_KEY: "2" });
  await read(WITH_KEY);

  for (const authorization of ["", "Bearer wrong", "Bearer a.b.c", KEY]) {
    expect((await read({ authorization })).status).toBe(401);
  }
  expect((await read({})).status).toBe(401);
  expect((await read(WITH_KEY)).status).toBe(200);
  expect((await read(WITH_KEY)).status).toBe(429);
  expect(counts).toEqual({ handled: 1, repeated: 1 });
});

test("a request that differs in what an answer depends on is handled anew", async () => {
  const { read, counts } = await serve({ LAUREL_CORS_ORIGINS: "https://a.example" });
  const allowed = { ...WITH_KEY, origin: "https://a.example" };

  await read(WITH_KEY);
  await read(WITH_KEY, "?limit=5");
  await read({ ...WITH_KEY, "accept-encoding": "gzip" });
  await read({ ...WITH_KEY, "if-none-match": '"x"' });
  await read(allowed);
  expect(counts).toEqual({ handled: 5, repeated: 0 });

  expect((await read(allowed)).headers["access-control-allow-origin"]).toBe(allowed.origin);
  const other = await read({ ...WITH_KEY, origin: "https://b.example" });
  expect(other.headers["access-control-allow-origin"]).toBeUndefined();
});
