// Makes the JSON Schema that editors check a file for `laurel apply` with.
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { fileJsonSchema } from "../../packages/cli/src/apply/file.ts";

export const BOARDS_SCHEMA_FILE = join(import.meta.dirname, "../../docs/boards.schema.json");

export async function boardsSchema(): Promise<string> {
  const style = await resolveConfig(BOARDS_SCHEMA_FILE);
  return format(JSON.stringify(fileJsonSchema(), null, 2), { ...style, parser: "json" });
}
