import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { openApiDocument } from "@laurel/shared/openapi";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { documentBreaks } from "./api/document-breaks.ts";
import { checksumsOf, readDocument } from "./fixture-set.ts";
import released from "./released.json";

/** Changes that only show on what the release refused to make. docs/upgrades.md lists them. */
const ONLY_WITH_NEW_FEATURES = [
  // A season with `decimals` may give fractions of a point.
  /\.source\.points\[\]: (can now be any number|is no longer of format int64)$/,
];

describe.each(Object.keys(released))("release %s", (release) => {
  test("has its fixtures as they were", async () => {
    expect(await checksumsOf(release)).toEqual(released[release]);
  });

  test("has nothing in its API that is now dropped or narrowed", async () => {
    const breaks = documentBreaks(await readDocument(release), openApiDocument());
    const isAccepted = (line) => ONLY_WITH_NEW_FEATURES.some((change) => change.test(line));

    expect(breaks.filter((line) => !isAccepted(line))).toEqual([]);
  });
});

test.each([
  "packages/client/package.json",
  "packages/client/README.md",
  "sdks/csharp/package.json",
  "sdks/csharp/DotNet~/Laurel/Laurel.csproj",
  "deploy/Chart.yaml",
  "deploy/Dockerfile",
  "docker-compose.yml",
  "docs/deploy.md",
  "docs/sdk.md",
  "docs/tutorial.md",
])("%s names the current version", async (file) => {
  const text = await readFile(join(import.meta.dirname, "../..", file), "utf8");
  const versions = text.match(
    /(?<=laurel[:-]|laurel-client-|[vV]ersion"?: "?|<Version>)\d+\.\d+\.\d+/g,
  );

  expect(new Set(versions)).toEqual(new Set([manifest.version]));
});
