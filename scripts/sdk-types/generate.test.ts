import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { sdkTypes } from "./generate.ts";

test("each SDK's types are those of the OpenAPI document", async () => {
  for (const [file, text] of await sdkTypes()) {
    expect(await readFile(file, "utf8"), `${file}: run \`npm run write:sdk-types\``).toBe(text);
  }
});
