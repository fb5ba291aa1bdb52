// Starts Laurel, and builds the drivers meanwhile.
import type { TestProject } from "vitest/node";
import startLaurel from "../support/global-setup.ts";
import { buildDrivers } from "./toolchains.ts";

export default async function setup(project: TestProject) {
  const [started, built] = await Promise.allSettled([startLaurel(project), buildDrivers()]);
  if (started.status === "rejected") throw started.reason;

  if (built.status === "rejected") {
    await started.value?.();
    throw built.reason;
  }
  return started.value;
}
