// Gives the tests one running Laurel: the one at LAUREL_URL, or else a new `laurel up`.
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findLocalSystem, newSecret, storeSettingsIn } from "@laurel/local-stack";
import type { TestProject } from "vitest/node";
import { Launcher } from "./launcher.ts";

export interface SystemUnderTest {
  url: string;
  adminKey: string;
  ingestKey: string;
  readKey: string;
  jwtSecret: string;
  /** The LAUREL_* settings of its stores. */
  env: Record<string, string>;
  /** Undefined unless it is a `laurel up` on this machine. */
  dataDir?: string;
  /** How many copies of each service it has, if more than one. */
  copies?: number;
}

declare module "vitest" {
  interface ProvidedContext {
    system: SystemUnderTest;
  }
}

export default async function setup(project: TestProject) {
  const { LAUREL_URL, LAUREL_API_KEY } = process.env;
  if (LAUREL_URL && LAUREL_API_KEY) {
    project.vitest.provide("system", existingSystem(LAUREL_URL, LAUREL_API_KEY));
    return;
  }

  const dataDir = await mkdtemp(join(tmpdir(), "laurel-test-"));
  const secrets = { ingestKey: newSecret(), readKey: newSecret(), jwtSecret: newSecret() };
  const launcher = new Launcher(dataDir, {
    env: {
      ...storeSettingsIn(process.env),
      LAUREL_INGEST_KEYS: secrets.ingestKey,
      LAUREL_READ_KEYS: secrets.readKey,
      LAUREL_JWT_SECRET: secrets.jwtSecret,
      // Other tests share the cores, and none on this system is about the cap.
      LAUREL_REPORT_SECONDS: "100",
    },
    onOutput: (text) => process.stderr.write(text),
  });

  async function teardown() {
    await launcher.stop();
    const { LAUREL_TEST_LOGS: keepIn } = process.env;
    if (keepIn) await cp(join(dataDir, "logs"), keepIn, { recursive: true }).catch(console.error);
    await rm(dataDir, { recursive: true, force: true });
  }

  try {
    const { url, apiKey, env } = await launcher.ready();
    project.vitest.provide("system", { url, adminKey: apiKey, ...secrets, env, dataDir });
    return teardown;
  } catch (error) {
    await teardown();
    throw error;
  }
}

function existingSystem(url: string, adminKey: string): SystemUnderTest {
  const firstOf = (name: string) => process.env[name]?.split(",")[0]?.trim() ?? "";
  const found = findLocalSystem();
  const local = found?.url === url ? found : undefined;

  return {
    url,
    adminKey,
    ingestKey: firstOf("LAUREL_INGEST_KEYS"),
    readKey: firstOf("LAUREL_READ_KEYS"),
    jwtSecret: process.env.LAUREL_JWT_SECRET ?? "",
    env: { ...local?.env, ...storeSettingsIn(process.env) },
    dataDir: local?.dataDir,
  };
}
