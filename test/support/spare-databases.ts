// On Vitess a test cannot create a sharded database. The run makes some ahead, and lists each as a
// file in the folder that STORE_SPARE_DATABASES names.
import { readdirSync, unlinkSync } from "node:fs";
import { join } from "node:path";

/** Undefined where tests create their own. Each is given out once, so it is empty. */
export function takeSpareDatabase(): string | undefined {
  const folder = process.env.STORE_SPARE_DATABASES;
  if (!folder) return undefined;

  for (const name of readdirSync(folder)) {
    try {
      unlinkSync(join(folder, name));
      return name;
    } catch (error) {
      // Another test file has just taken it.
      if (error.code !== "ENOENT") throw error;
    }
  }
  throw new Error("No database is left: raise SPARES in test/stores/servers/vitess.ts");
}
