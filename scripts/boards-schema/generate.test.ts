import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { BOARDS_SCHEMA_FILE, boardsSchema } from "./generate.ts";

test("the schema for editors is that of the contract", async () => {
  const written = await readFile(BOARDS_SCHEMA_FILE, "utf8");

  expect(written, "Run `npm run write:sdk-types`").toBe(await boardsSchema());
});
