import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "..", "..");

/** Killing or freezing a child of `laurel up`, or watching all that is sent to Redis. */
const NEEDS_THE_SYSTEM_ALONE = /children\.(kill|whilePaused)\(|\.monitor\(/;

/** The files of test/system that cannot share the system with another. */
export const DISRUPTIVE_FILES = readdirSync(join(ROOT, "test/system"), { recursive: true })
  .map((name) => `test/system/${name}`)
  .filter((file) => file.endsWith(".test.ts"))
  .filter((file) => NEEDS_THE_SYSTEM_ALONE.test(readFileSync(join(ROOT, file), "utf8")));
