// Laurel on a Kafka that it did not set up: see broker.ts. Most tests use a prefix of their own.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Child, freePort, laurelServer } from "@laurel/local-stack";
import { kafkaSettings, mysqlSettings } from "@laurel/shared/config";
import { hasReached, Ledger, LedgerConsumer, migrateLedger } from "@laurel/shared/ledger";
import {
  ALL_TOPICS,
  definitionMessage,
  definitionSchema,
  Log,
  migrateLog,
  profileMessage,
  type Topic,
} from "@laurel/shared/log";
import { upTo } from "@laurel/shared/runtime";
import { afterAll, describe, expect, test } from "vitest";
import { newKafka, newProducer } from "../../../packages/shared/src/log/kafka.ts";
import { changeSettings, pinnedIn } from "../../../packages/shared/src/log/topic-admin.ts";
import { compact } from "../../faults/system/compaction.ts";
import { Api, outcome } from "../../support/api.ts";
import { cleanEnvironment, ENTRY, runCommand } from "../../support/cli.ts";
import { Launcher } from "../../support/launcher.ts";
import { TestBoard } from "../../support/rounds.ts";
import { waitFor } from "../../support/waiting.ts";
import { startBroker } from "./broker.ts";

const CAPPED = { LAUREL_KAFKA_MAX_MESSAGE_BYTES: "1000000" };

const dir = mkdtempSync(join(tmpdir(), "laurel-test-"));
const broker = await startBroker(join(dir, "kafka"));
const brokerEnv = { ...broker.settings, LAUREL_KAFKA_PARTITIONS: "1", LAUREL_KAFKA_REPLICAS: "1" };
const launcher = new Launcher(join(dir, "data"), {
  env: { ...brokerEnv, ...CAPPED, LAUREL_PREFIX: "hosted" },
});
const system = await launcher.ready();
const api = new Api(system.url, system.apiKey);
const kafka = newKafka(kafkaSettings(brokerEnv));
const admin = kafka.admin();
await admin.connect();

const closers: (() => Promise<unknown>)[] = [() => admin.disconnect(), () => launcher.stop()];
afterAll(async () => {
  await Promise.all(closers.map((close) => close()));
  await broker.stop();
  rmSync(dir, { recursive: true, force: true });
});

/** Another environment on the same servers. Nothing of it exists until it is migrated. */
function environment(prefix: string, more = {}) {
  const env = {
    ...brokerEnv,
    LAUREL_PREFIX: prefix,
    LAUREL_MYSQL_URL: new URL(`/${prefix}`, system.env.LAUREL_MYSQL_URL).href,
    LAUREL_ADMIN_KEYS: system.apiKey,
    ...more,
  };
  const settings = kafkaSettings(env);
  const [log, ledger] = [new Log(settings), new Ledger(mysqlSettings(env))];
  closers.push(() => Promise.all([log.close(), ledger.close()]));

  async function startGateway() {
    const options = { service: "ingest-gateway", name: prefix, port: await freePort() };
    const server = laurelServer({ ...options, entry: ENTRY, env: cleanEnvironment(env) });
    const child = new Child(server, { logDir: dir, restart: false });
    closers.push(() => child.stop());
    return new Api(server.url, system.apiKey);
  }

  /** Sets values on a topic, as an operator would. Null goes back to the broker's default. */
  async function alter(topic: Topic, values: Record<string, string | null>) {
    const wanted = { ...Object.fromEntries(pinnedIn(await log.describe(topic))), ...values };
    const kept = new Map(Object.entries(wanted).filter(([, value]) => value !== null));
    await changeSettings(admin, `${prefix}.${topic}`, new Map(), kept);
    await waitFor(async () => expect(pinnedIn(await log.describe(topic))).toEqual(kept));
  }

  async function newConsumer(topic: Topic) {
    await migrateLedger(mysqlSettings(env));
    const options = { consumer: "test", topic, log, ledger, logger: console };
    const consumer = new LedgerConsumer({ ...options, schema: definitionSchema });

    return async function readToEnd() {
      const [ends, offsets] = [await log.ends(topic), [] as number[]];
      await waitFor(async () => {
        await consumer.consume(
          async (_, records) => void offsets.push(...records.map((r) => r.offset)),
        );
        expect(await hasReached(ledger, options, ends)).toBe(true);
      }, 20_000);
      return offsets;
    };
  }

  const migrate = () => migrateLog(settings, env);
  return { env, settings, log, ledger, migrate, alter, startGateway, newConsumer };
}

async function readAll(log: Log, topic: Topic) {
  const all = [];
  for await (const messages of log.scan(topic)) all.push(...messages.filter(({ value }) => value));
  return all;
}

const profile = profileMessage({ userId: "kim", profile: "{}" });
const readiness = async (gateway: Api) => (await gateway.request("GET", "/readyz")).body;
const untilReady = (gateway: Api) => waitFor(() => gateway.get("/readyz"));

describe.concurrent("migrate", () => {
  test("names the cause and the setting when there are too few brokers", async () => {
    const { env } = environment("three", { LAUREL_KAFKA_REPLICAS: "3" });
    const { exitCode, stderr } = await runCommand(["migrate"], { env });

    expect(exitCode).toBe(1);
    expect(stderr).toMatch(/three\.scores, .*only 1 broker.*Set LAUREL_KAFKA_REPLICAS/);
  });

  test("names the setting when the host caps messages, and succeeds once it is set", async () => {
    await expect(environment("hosted_cap").migrate()).rejects.toThrow(
      /capped at 1000000 bytes\. Set LAUREL_KAFKA_MAX_MESSAGE_BYTES/,
    );
    expect(await environment("hosted_cap", CAPPED).migrate()).toEqual([]);
  });

  test("refuses an unsafe default that the host will not let it change", async () => {
    const { migrate, log } = environment("hosted_lz4", CAPPED);

    await expect(migrate()).rejects.toThrow(/compression.type is lz4.*Compression is managed/);
    await expect(log.append([profile])).rejects.toThrow("compression.type is lz4");
    expect(await log.ends("profiles")).toEqual(new Map([[0, 0]]));
  });

  test("pins what release 0.1.0 left to the broker, and a gateway waits for that", async () => {
    const old = environment("old", { LAUREL_KAFKA_RETENTION_DAYS: "30" });
    await old.migrate();
    const unpinned = { "compression.type": null, "retention.bytes": null, "segment.ms": "9999999" };
    await Promise.all(ALL_TOPICS.map((topic) => old.alter(topic, unpinned)));

    const gateway = await old.startGateway();
    await waitFor(async () =>
      expect((await readiness(gateway)).detail).toMatch(/retention.bytes .* lz4.*laurel migrate/),
    );
    const body = { profiles: [{ user_id: "kim" }] };
    expect(outcome(await gateway.request("PUT", "/v1/profiles", { body }))).toBe("503 unavailable");

    const { stdout } = await runCommand(["migrate"], { env: old.env });
    expect(stdout).toMatch(/old\.scores, old\.revisions: retention.bytes is \d+.*Changed it to -1/);
    expect(Object.fromEntries(pinnedIn(await old.log.describe("scores")))).toMatchObject({
      "compression.type": "producer",
      "retention.bytes": "-1",
      "retention.ms": String(30 * 86_400_000),
      "segment.ms": "9999999",
    });

    await untilReady(gateway);
    await gateway.put("/v1/profiles", body);
    expect(await readAll(old.log, "profiles")).toHaveLength(1);
    expect(await old.migrate()).toEqual([]);
  });

  test("warns, and Laurel still writes, when the login may not read settings", async () => {
    const { migrate, log } = environment("blind");
    await migrate();

    const [TOPIC, LITERAL, ALL, DESCRIBE_CONFIGS, DENY, ALLOW] = [2, 3, 2, 10, 2, 3];
    const on = {
      resourceType: TOPIC,
      resourceName: "blind.profiles",
      resourcePatternType: LITERAL,
    };
    const rule = { ...on, principal: "User:laurel", host: "*" };
    await admin.createAcls({
      acl: [
        { ...rule, operation: ALL, permissionType: ALLOW },
        { ...rule, operation: DESCRIBE_CONFIGS, permissionType: DENY },
      ],
    });

    await waitFor(async () =>
      expect(await migrate()).toEqual([expect.stringMatching(/^blind.profiles: .*cannot check/)]),
    );
    expect(await log.append([profile])).toEqual([0]);
  });
});

describe.concurrent("reading and writing", () => {
  test("every reader gets past batches that compaction emptied or cut short", async () => {
    const { migrate, log, settings, newConsumer, startGateway } = environment("compacted");
    await migrate();
    const ban = { type: "ban", incarnation: "i", state: "banned", reason: "r".repeat(1000), at: 0 };
    const bans = (from, count) =>
      upTo(count).map((n) => definitionMessage({ ...ban, userId: `player-${from + n}` }));

    // Kafka keeps an idempotent producer's last batch even when empty. Tools that copy topics are such.
    const copier = kafka.producer({ idempotent: true, createPartitioner: () => () => 0 });
    await copier.connect();
    await copier.send({ topic: "compacted.definitions", messages: bans(0, 1) });
    await copier.disconnect();

    // Each is more than a fetch takes, so it comes alone.
    await log.append(bans(1, 1000));
    await log.append(bans(1001, 1000));
    await log.append([...bans(0, 1), ...bans(1000, 1)]);
    await compact(settings, ["definitions"]);

    const emptied = await log.reader("definitions").fetch(new Map([[0, 0]]));
    expect(emptied).toMatchObject({ messages: [], next: new Map([[0, 1]]) });

    const left = upTo(2003).filter((offset) => offset !== 0 && offset !== 1000);
    expect((await readAll(log, "definitions")).map(({ offset }) => offset)).toEqual(left);
    expect(await (await newConsumer("definitions"))()).toEqual(left);
    await untilReady(await startGateway());
  });

  test("a gateway whose producer alone is silenced says that it is not ready", async () => {
    const round = await (await TestBoard.create(api)).openRound();
    const { migrate, log, startGateway } = environment("stalled");
    await migrate();
    const definitions = await readAll(environment("hosted").log, "definitions");
    await log.append(definitions.map((m) => ({ ...m, topic: "definitions", key: `${m.key}` })));

    const gateway = await startGateway();
    await untilReady(gateway);
    const body = { ...round.names, scores: [{ user_id: "kim", score: 1 }] };
    const post = async () => outcome(await gateway.request("POST", "/v1/scores", { body }));
    expect(await post()).toBe("202");

    const isProduce = (request) =>
      request.includes("stalled.scores") && request.readInt16BE(4) === 0;
    broker.proxy.fate = (request) => (isProduce(request) ? "silenced" : "passed");
    const stalled = post();
    await waitFor(
      async () => expect((await readiness(gateway)).detail).toMatch("Kafka is slow"),
      15_000,
    );

    // Its other connections work, so nothing else could tell a load balancer to avoid it.
    expect(await post()).toBe("503 unavailable");
    const unknown = { ...body, board_id: "unknown", reason: "a test" };
    expect(outcome(await gateway.request("POST", "/v1/corrections", { body: unknown }))).toBe(
      "404 board_not_found",
    );

    broker.proxy.fate = () => "passed";
    broker.proxy.cutSilenced();
    await stalled;
    await untilReady(gateway);
    expect(await post()).toBe("202");
  });

  test("requests, folds and reward holders over the host's cap are split, and all count", async () => {
    const rewards = [{ tier: "all", top_percent: 100 }];
    const board = await TestBoard.create(api, { shards: 1, rewards });
    const source = { board_id: board.id, aggregate: "sum" };
    const season = await (
      await TestBoard.create(api, { shards: 1, source })
    ).openRound("season", { starts_at: new Date(Date.now() - 60_000) });
    const round = await board.openRound();

    const attributes = { note: "n".repeat(100) };
    const scores = upTo(4000).map((score) => ({
      user_id: `${score}`.padEnd(128, '"'),
      score,
      attributes,
    }));
    const { receipt } = await api.post("/v1/scores", { ...round.names, scores });
    await round.waitForReceipt(receipt);
    expect((await round.read("/entries?limit=1")).total).toBe(4000);

    const profiles = upTo(1500).map((user_id) => ({ user_id, avatar: "a".repeat(1000) }));
    expect(await api.put("/v1/profiles", { profiles })).toEqual({ accepted: 1500 });

    await round.settle();
    await waitFor(async () => expect((await season.read("/entries?limit=1")).total).toBe(4000));
    expect(await api.list(`${round.leaderboardPath}/rewards?limit=1000`)).toHaveLength(4000);
  });

  test("a correction that cannot fit is refused whole, and its parts are taken", async () => {
    const round = await (await TestBoard.create(api, { shards: 2 })).openRound();
    const attributes = { note: "n".repeat(1000) };
    const scores = upTo(1600).map((user_id) => ({ user_id, score: 1, attributes }));
    const body = { ...round.names, id: "large", reason: "a test", scores };

    const refused = await api.request("POST", "/v1/corrections", { body });
    expect(outcome(refused)).toBe("413 too_large");
    expect(refused.body.detail).toContain("Send it in parts");

    await round.correct({ id: "large", scores: scores.slice(0, 1200) });
    expect((await round.read("/entries?limit=1")).total).toBe(1200);
  });

  test("the largest record can be parked, and one from before the cap does not halt a reader", async () => {
    const { migrate, log, ledger, newConsumer } = environment("hosted_parked", CAPPED);
    await migrate();
    const junk = (bytes) => ({
      topic: "revisions",
      partition: 0,
      key: "k",
      value: "x".repeat(bytes),
    });
    await log.append([junk(746_000)]);

    const producer = newProducer(kafka);
    await producer.connect();
    await producer.send({ topic: "hosted_parked.revisions", messages: [junk(900_000)] });
    await producer.disconnect();

    await (
      await newConsumer("revisions")
    )();
    expect(await ledger.rows("SELECT 1 FROM dead_letter")).toHaveLength(2);
    expect((await readAll(log, "dead-letters")).map(({ key }) => `${key}`)).toEqual([
      "revisions:0:0",
    ]);
  });
});

test("verify passes on split records, and on profiles that were compacted after a bulk load", async () => {
  const batch = (name) =>
    upTo(5000).map((n) => ({ user_id: `${name}-${n}`, nickname: "n".repeat(80) }));
  for (const profiles of [batch("a"), batch("b"), batch("a").slice(-1)]) {
    await api.put("/v1/profiles", { profiles });
  }
  await compact(kafkaSettings(system.env), ["profiles", "definitions"]);

  const { exitCode, stdout, stderr } = await runCommand(["verify"], { env: system.env });
  expect(exitCode, stdout + stderr).toBe(0);
});
