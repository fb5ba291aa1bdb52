import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { execa } from "execa";
import { expect } from "vitest";
import { DEPLOY, ROOT, tool } from "./tools.ts";

/** A copy of the Compose project in `folder`, with secrets of its own. */
export async function composeProject(folder: string) {
  await cp(DEPLOY, join(folder, "deploy"), { recursive: true });
  await cp(join(ROOT, "docker-compose.yml"), join(folder, "docker-compose.yml"));

  const { PATH } = process.env;
  const inFolder = execa({ cwd: folder, env: { PATH }, extendEnv: false, reject: false });
  const newSecrets = () => inFolder("sh", ["deploy/compose/new-secrets.sh"]);
  await newSecrets();
  const secrets = parseEnv(await readFile(join(folder, ".env"), "utf8")) as Record<string, string>;

  async function config(flags: string[] = [], env = {}) {
    const args = [...flags, "config", "--format", "json"];
    return inFolder(await tool("docker-compose"), args, { env: { PATH, ...env } });
  }

  async function servicesOf(...flags: string[]) {
    const { stdout, stderr } = await config(flags);
    expect(stderr).toBe("");
    return JSON.parse(stdout).services;
  }

  return { secrets, newSecrets, config, servicesOf };
}
