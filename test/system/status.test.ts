import { expect, test } from "vitest";
import { children, laurel, system } from "../support/index.ts";

test("status --json names each process, with its pid", async () => {
  const { stdout } = await laurel(["status", "--json"]);
  const status = JSON.parse(stdout);

  expect(status).toMatchObject({ url: system.url, ready: true });
  for (const name of ["kafka", "mysql", "redis", "api", "settlement"] as const) {
    expect(status.processes).toContainEqual(
      expect.objectContaining({ name, pid: children.pid(name), url: expect.any(String) }),
    );
  }
});

test("status --json names each process's password, Kafka's too", async () => {
  const { processes } = JSON.parse((await laurel(["status", "--json"])).stdout);
  const urlOf = (store: string) => processes.find(({ name }) => name === store).url;
  const { env } = system;

  expect(urlOf("mysql")).toBe(env.LAUREL_MYSQL_URL);
  expect(urlOf("redis")).toBe(env.LAUREL_REDIS_URL);
  expect(new URL(urlOf("kafka"))).toMatchObject({
    host: env.LAUREL_KAFKA_BROKERS,
    username: env.LAUREL_KAFKA_USERNAME,
    password: env.LAUREL_KAFKA_PASSWORD,
  });
});

test("status for people shows no password", async () => {
  const { stdout } = await laurel(["status"]);
  const mysql = new URL(system.env.LAUREL_MYSQL_URL);

  expect(stdout).toContain(mysql.host);
  expect(stdout).not.toContain(mysql.password);
  expect(stdout).not.toContain(system.env.LAUREL_KAFKA_PASSWORD);
});

test("migrate is safe to repeat on a running system", async () => {
  const { exitCode, stdout } = await laurel(["migrate"]);

  expect(exitCode).toBe(0);
  expect(stdout).toContain("MySQL is up to date");
  expect(stdout).toContain("Kafka is up to date");
});
