// Two Redis servers behind one address, which follows the primary as a managed service's does.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Child, freePort, LOOPBACK, newSecret, redisServer } from "@laurel/local-stack";
import { defineScript, RankStore } from "@laurel/shared/rank-store";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { Proxy } from "../faults/system/proxy.ts";
import { waitFor } from "../support/waiting.ts";

const WRITE = defineScript("write", "return redis.call('INCR', KEYS[1])");
const password = newSecret();

async function startNode(more: string[] = []) {
  const [dir, port] = [mkdtempSync(join(tmpdir(), "laurel-test-")), await freePort()];
  const config = [`masterauth ${password}`, "repl-diskless-sync-delay 0", ...more];
  const child = new Child(await redisServer({ dir, port, password, config }), { logDir: dir });
  await child.ready();
  const redis = new Redis(child.server.url).on("error", () => {});

  onTestFinished(async () => {
    redis.disconnect();
    await child.stop();
    rmSync(dir, { recursive: true });
  });
  return { port, redis };
}

async function connectTo(port: number) {
  const store = new RankStore({ url: `redis://:${password}@${LOOPBACK}:${port}`, prefix: "test" });
  onTestFinished(() => store.close());
  await waitFor(() => store.checkReady());
  return store;
}

test("after a failover, readiness fails until the address moves, and writes then go on", async () => {
  const first = await startNode();
  const second = await startNode([`replicaof ${LOOPBACK} ${first.port}`]);
  const address = await Proxy.to(first.port);
  onTestFinished(() => address.close());

  const [probed, writer] = [await connectTo(address.port), await connectTo(address.port)];
  await writer.run(WRITE, ["test:count"], []);
  await waitFor(async () => expect(await second.redis.get("test:count")).toBe("1"));

  await waitFor(() => first.redis.call("FAILOVER"));
  await waitFor(async () =>
    expect(await first.redis.info("replication")).toMatch(/role:slave[^]*no-failover/),
  );
  await expect(probed.checkReady()).rejects.toThrow("READONLY");

  address.redirect(second.port);
  await waitFor(() => probed.checkReady(), 10_000);
  expect(await waitFor(() => writer.run(WRITE, ["test:count"], []), 10_000)).toBe(2);
  // This is what makes settlement check the new primary for lost writes.
  expect(writer.connections).toBe(2);
});

test("a request that waits on the bulk connection holds up no other", async () => {
  const node = await startNode();
  const store = await connectTo(node.port);

  const waiting = store.bulk.use((redis) => redis.blpop("test:list", 0));
  await waitFor(async () =>
    expect(await node.redis.info("clients")).toContain("blocked_clients:1"),
  );
  await store.use((redis) => redis.rpush("test:list", "done"));
  expect(await waiting).toEqual(["test:list", "done"]);

  store.close();
  await waitFor(async () => expect(await node.redis.info()).toContain("connected_clients:1\r"));
});
