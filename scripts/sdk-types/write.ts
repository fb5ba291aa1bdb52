import { writeFile } from "node:fs/promises";
import { SDK_TYPES_FILE, sdkTypes } from "./generate.ts";

await writeFile(SDK_TYPES_FILE, await sdkTypes());
