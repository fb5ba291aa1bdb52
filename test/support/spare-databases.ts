// On Vitess a test cannot create a sharded database. The run makes some ahead, and lists each as a
// file in the folder that STORE_SPARE_DATABASES names.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

/** Undefined where tests create their own. Each is given out once, so it is empty. */
export function takeSpareDatabase(): string | undefined {
  const folder = process.env.STORE_SPARE_DATABASES;
  if (!folder) return undefined;

  const [name] = readdirSync(folder);
  if (!name) throw new Error("No database is left: raise SPARES in test/stores/servers/vitess.ts");
  rmSync(join(folder, name));
  return name;
}
