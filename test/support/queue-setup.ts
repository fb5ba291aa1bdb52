// Gives a project the folder in which its files queue. See take-turns.ts.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    queueDir: string;
  }
}

export default async function setup(project: TestProject) {
  const dir = await mkdtemp(join(tmpdir(), "laurel-queue-"));
  project.provide("queueDir", dir);
  return () => rm(dir, { recursive: true });
}
