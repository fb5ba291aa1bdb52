// Runs what Compose and the chart render. It needs Linux, and no container engine.
import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { makeCertificates } from "../stores/servers/certificates.ts";
import { Site } from "../stores/servers/site.ts";
import { Api } from "../support/api.ts";
import { scoreOf } from "../support/model.ts";
import { TestBoard } from "../support/rounds.ts";
import { waitFor } from "../support/waiting.ts";
import { render, REQUIRED } from "./chart.ts";
import { composeProject } from "./compose.ts";
import { IMAGE } from "./containers/image.ts";
import { Network } from "./containers/network.ts";
import { fromCompose, fromWorkload, type Container } from "./containers/rendered.ts";
import { Sandbox } from "./containers/sandbox.ts";
import { startStores } from "./containers/stores.ts";
import { scratchFolder } from "./scratch.ts";
import { SERVICES } from "./services.ts";

const SERVING = [...SERVICES, "nginx"];

const { secrets, servicesOf } = await composeProject(await scratchFolder());
const services = await servicesOf();
const compose = (name: string) => fromCompose(name, services[name]);

const podNames = [...SERVING, "migrate"].map((name) => `laurel-${name}`);
const network = new Network([...Object.keys(services), ...podNames]);
const sandbox = await Sandbox.create(await scratchFolder(), network);
const publicCertificates = await makeCertificates(await scratchFolder());

const stores = await Site.create();
afterAll(() => stores.remove(process.env.LAUREL_TEST_LOGS).finally(() => network.close()));

let ports;
beforeAll(async () => void (ports = await startStores(stores, network, services)));

async function succeed(container: Container, ...command: string[]): Promise<string> {
  const { exitCode, all } = await sandbox.run({ ...container, ...(command[0] && { command }) });
  expect(exitCode, all).toBe(0);
  return all;
}

/** Starts them, plays a round through nginx, and runs a command on the stores in `toolbox`. */
async function expectToWork(containers: Container[], toolbox: Container) {
  const site = await Site.create();
  try {
    const servers = await Promise.all(containers.map((container) => sandbox.server(container)));
    await site.start(...servers);
    await playRound(new Api(servers.at(-1)!.url, secrets.LAUREL_ADMIN_KEYS));
    expect(await succeed(toolbox, "laurel", "verify")).toContain("The stores agree");
  } finally {
    await site.remove(process.env.LAUREL_TEST_LOGS);
  }
}

async function playRound(api: Api) {
  const round = await (await TestBoard.create(api)).openRound();
  await round.post([scoreOf("ana", 1), scoreOf("bo", 2)]);

  expect(await round.entryOf("ana")).toMatchObject({ rank: 2 });
  expect(await round.settle()).toMatchObject({ revision: 1, total: 2 });
  await waitFor(async () => {
    const days = await api.list(`/v1/reports/${round.board.id}/participation`);
    expect(days).toMatchObject([{ players: 2 }]);
  });
  for (const page of ["/console", "/docs"]) expect(await api.get(page)).toContain("<html");
}

test("the sandbox has the image's Node and user, no capabilities, and nowhere to write", async () => {
  const script = "node -v; id -u; grep CapEff /proc/self/status; touch /x /tmp/x x /etc/x; true";
  const output = await succeed(compose("query-api"), "sh", "-c", script);

  expect(output).toMatch(new RegExp(`^v${IMAGE.nodeVersion}\\n1000\\nCapEff:\\s0+\\n`));
  expect(output.match(/cannot touch/g)).toHaveLength(4);
});

test("Compose's containers migrate, serve a round and verify it", async () => {
  await succeed(compose("migrate"));
  await expectToWork(SERVING.map(compose), compose("migrate"));
});

test("so do the chart's, with one store under a private authority and one under a public", async () => {
  const overTls = {
    redis: await network.publishOverTls(stores.certificates.byAddress, ports.redis),
    clickhouse: await network.publishOverTls(publicCertificates.byAddress, ports.clickhouse),
  };
  const { LAUREL_MYSQL_URL, LAUREL_ADMIN_KEYS } = services.settlement.environment;
  const secret = {
    ...{ LAUREL_MYSQL_URL, LAUREL_ADMIN_KEYS },
    LAUREL_REDIS_URL: `rediss://:${secrets.REDIS_PASSWORD}@${overTls.redis}`,
    LAUREL_CLICKHOUSE_URL: `https://laurel:${secrets.CLICKHOUSE_PASSWORD}@${overTls.clickhouse}`,
    // Puts an authority of the test's in place of the public ones that Node trusts by default.
    NODE_OPTIONS: "--use-openssl-ca",
    SSL_CERT_FILE: "/etc/ssl/public.crt",
  };
  const authority = { "ca.crt": await readFile(stores.certificates.authority, "utf8") };
  const publicAuthority = { "public.crt": await readFile(publicCertificates.authority, "utf8") };

  async function chartWith(value: string) {
    const kafka = "settings.LAUREL_KAFKA_BROKERS=kafka:9092,settings.LAUREL_KAFKA_REPLICAS=1";
    const { one } = await render([...REQUIRED, kafka, value]);
    const objects = { mine: secret, authority, "laurel-nginx": one("ConfigMap", "nginx").data };

    return (name: string) => {
      const pod = fromWorkload(one(name === "migrate" ? "Job" : "Deployment", name), objects);
      return { ...pod, mounts: { ...pod.mounts, "/etc/ssl": publicAuthority } };
    };
  }

  const replacing = await chartWith("caSecretName=authority");
  expect(await sandbox.run(replacing("migrate"))).toMatchObject({
    exitCode: 1,
    all: expect.stringMatching(/ClickHouse.*certificate/is),
  });

  const adding = await chartWith("extraCaSecretName=authority");
  await succeed(adding("migrate"));
  await expectToWork(SERVING.map(adding), adding("ingest-gateway"));
});
