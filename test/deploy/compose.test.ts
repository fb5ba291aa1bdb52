import { readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseEnv } from "node:util";
import {
  clickhouseSettings,
  kafkaSettings,
  mysqlSettings,
  redisSettings,
} from "@laurel/shared/config";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { composeProject } from "./compose.ts";
import { scratchFolder } from "./scratch.ts";
import { SERVICES } from "./services.ts";
import { ROOT } from "./tools.ts";

const folder = await scratchFolder();
const { secrets, newSecrets, config, servicesOf } = await composeProject(folder);

test("the secrets are all different, private, and never replaced", async () => {
  const values = Object.values(secrets);
  const clusterId = Buffer.from(secrets.KAFKA_CLUSTER_ID, "base64url");

  expect(new Set(values).size).toBe(values.length);
  expect([clusterId.length, clusterId.toString("base64url")]).toEqual([
    16,
    secrets.KAFKA_CLUSTER_ID,
  ]);
  expect((await stat(join(folder, ".env"))).mode & 0o777).toBe(0o600);

  expect((await newSecrets()).exitCode).toBe(1);
  expect(parseEnv(await readFile(join(folder, ".env"), "utf8"))).toEqual(secrets);
});

test.each(Object.keys(secrets).filter((name) => !/INGEST|READ|ENCRYPTION/.test(name)))(
  "%s has no default",
  async (name) => {
    const { exitCode, stderr } = await config([], { [name]: "" });

    expect(exitCode).toBe(1);
    expect(stderr).toContain(`required variable ${name} is missing`);
  },
);

test("each service waits for the migrations, and has settings that Laurel accepts", async () => {
  const services = await servicesOf();

  for (const name of SERVICES) {
    const { image, command, depends_on, environment } = services[name];
    const urls = [mysqlSettings, redisSettings, clickhouseSettings].map(
      (read) => new URL(read(environment).url),
    );

    expect([image, command]).toEqual([`laurel:${manifest.version}`, ["serve", name]]);
    expect(depends_on.migrate.condition).toBe("service_completed_successfully");
    expect(kafkaSettings(environment).brokers).toEqual(["kafka:9092"]);
    expect(urls.map((url) => [url.hostname, url.password])).toEqual([
      ["mysql", services.mysql.environment.MYSQL_PASSWORD],
      ["redis", services.redis.command[1]],
      ["clickhouse", services.clickhouse.environment.CLICKHOUSE_PASSWORD],
    ]);
    expect(environment.LAUREL_ENCRYPTION_KEYS).toBe(secrets.LAUREL_ENCRYPTION_KEYS);
    expect(Object.values(environment)).not.toContain(secrets.MYSQL_ROOT_PASSWORD);
  }
});

test("laurel.env wins over the defaults", async () => {
  await writeFile(join(folder, "laurel.env"), "LAUREL_KAFKA_PARTITIONS=4\n");

  expect((await servicesOf()).migrate.environment).toMatchObject({
    LAUREL_KAFKA_PARTITIONS: "4",
    LAUREL_TRUSTED_PROXIES: "uniquelocal",
  });
});

test("images are pinned, health is checked, mounts exist, and ports are on loopback", async () => {
  const services = await servicesOf("--profile", "monitoring");
  const published = [];

  for (const [name, { image, healthcheck, ports = [], volumes = [] }] of Object.entries(services)) {
    expect(image).toMatch(/:v?\d+\.\d+\.\d+/);
    expect(healthcheck !== undefined, name).toBe(name !== "migrate");

    for (const { type, source } of volumes) if (type === "bind") await stat(source);
    published.push(...ports.map((port) => `${name} ${port.host_ip}`));
  }
  expect(published).toEqual(["grafana 127.0.0.1", "nginx 127.0.0.1", "prometheus 127.0.0.1"]);
  expect(await servicesOf()).not.toHaveProperty("prometheus");
});

test("Lavik takes Redis's place, with its password, a volume and io_uring", async () => {
  const { redis } = await servicesOf("-f", "docker-compose.yml", "-f", "deploy/compose/lavik.yml");

  expect(redis).toMatchObject({
    image: expect.stringMatching(/^eloqdata\/lavik:\d/),
    command: ["--requirepass", secrets.REDIS_PASSWORD],
    security_opt: ["seccomp=unconfined"],
    volumes: [{ type: "volume", target: "/data" }],
  });
});

test("for the system tests, the stores are published on loopback alone", async () => {
  const files = ["docker-compose.yml", join(ROOT, "test/topology/compose/publish-stores.yml")];
  const services = await servicesOf(...files.flatMap((file) => ["-f", file]));

  for (const name of ["kafka", "mysql", "redis", "clickhouse"]) {
    expect(services[name].ports, name).toMatchObject([{ host_ip: "127.0.0.1" }]);
  }
});
