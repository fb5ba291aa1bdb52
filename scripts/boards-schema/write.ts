import { writeFile } from "node:fs/promises";
import { BOARDS_SCHEMA_FILE, boardsSchema } from "./generate.ts";

await writeFile(BOARDS_SCHEMA_FILE, await boardsSchema());
