import { writeFile } from "node:fs/promises";
import { sdkTypes } from "./generate.ts";

for (const [file, text] of await sdkTypes()) await writeFile(file, text);
