import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { LEFT_OUT } from "./system-tests.ts";
import { Topology, type Copy } from "./topology.ts";

declare module "vitest" {
  interface ProvidedContext {
    topology: { copies: Copy[]; prometheusUrl: string };
  }
}

export default async function setup(project: TestProject) {
  for (const [reason, names] of Object.entries(LEFT_OUT)) {
    console.error(`Left out. ${reason}:\n  ${names.join("\n  ")}`);
  }

  const dir = await mkdtemp(join(tmpdir(), "laurel-test-"));
  const processes = new Topology(dir);

  async function teardown() {
    await processes.stop();
    const { LAUREL_TEST_LOGS: keepIn } = process.env;
    if (keepIn) await cp(join(dir, "logs"), keepIn, { recursive: true }).catch(console.error);
    await rm(dir, { recursive: true, force: true });
  }

  const { system, topology } = await processes.start().catch(async (error) => {
    await teardown();
    throw error;
  });
  project.provide("system", system);
  project.provide("topology", topology);
  return teardown;
}
