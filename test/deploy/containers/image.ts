// What deploy/Dockerfile says of Laurel's image.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const dockerfile = readFileSync(join(import.meta.dirname, "../../../deploy/Dockerfile"), "utf8");
const lastOf = (instruction: string) =>
  [...dockerfile.matchAll(new RegExp(`^${instruction} (.*)`, "gm"))].at(-1)![1];

export const IMAGE = {
  nodeVersion: /^node:([\d.]+)/.exec(lastOf("FROM"))![1],
  workdir: lastOf("WORKDIR"),
  user: lastOf("USER"),
  entrypoint: JSON.parse(lastOf("ENTRYPOINT")) as string[],
  env: Object.fromEntries(
    lastOf("ENV")
      .split(" ")
      .map((pair) => pair.split("=")),
  ),
};
