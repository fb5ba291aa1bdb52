import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { SDK_TYPES_FILE, sdkTypes } from "./generate.ts";

test("the SDK's types are those of the OpenAPI document", async () => {
  const written = await readFile(SDK_TYPES_FILE, "utf8");

  expect(written, "Run `npm run write:sdk-types`").toBe(await sdkTypes());
});
