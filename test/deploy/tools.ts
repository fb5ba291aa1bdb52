// The programs that check and run deploy/. Each is downloaded once, into Laurel's cache.
import { join } from "node:path";
import { cached, provideFromConda } from "@laurel/local-stack";
import { execa } from "execa";
import { privateApt } from "../support/debian.ts";
import { IMAGE } from "./containers/image.ts";

export const ROOT = join(import.meta.dirname, "..", "..");
export const DEPLOY = join(ROOT, "deploy");

const CONDA_PACKAGES = {
  actionlint: { name: "actionlint", version: "1.7.12" },
  bwrap: { name: "bubblewrap", version: "0.11.1" },
  "docker-compose": { name: "docker-compose", version: "5.5.1" },
  helm: { name: "kubernetes-helm", version: "4.2.0" },
  nginx: { name: "nginx", version: "1.30.0" },
  node: { name: "nodejs", version: IMAGE.nodeVersion },
  prometheus: { name: "prometheus", version: "2.34.0" },
};

export function tool(command: keyof typeof CONDA_PACKAGES): Promise<string> {
  return provideFromConda(
    { title: command, commands: [command], conda: CONDA_PACKAGES[command] },
    { report: console.error },
  );
}

/** conda-forge's Prometheus has no promtool, so it comes from PATH or from a Debian package. */
export async function promtool(): Promise<string> {
  const onPath = await execa("promtool", ["--version"], { reject: false });
  if (!onPath.failed) return "promtool";

  return join(await cached("promtool", unpackPromtool), "usr", "bin", "promtool");
}

async function unpackPromtool(folder: string): Promise<void> {
  const apt = await privateApt(folder);

  // Later releases of Debian give it a package of its own.
  await apt
    .download("promtool")
    .catch(() => apt.download("prometheus"))
    .catch((cause) => {
      throw new Error("Could not get promtool through apt. Put it on PATH.", { cause });
    });
  await apt.unpack();
}
