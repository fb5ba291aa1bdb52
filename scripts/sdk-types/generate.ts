// Makes each SDK's types from the OpenAPI document.
import { join } from "node:path";
import { openApiDocument } from "../../packages/shared/src/openapi/index.ts";
import { csharpTypes } from "./csharp.ts";
import { goTypes } from "./go.ts";
import { typescriptTypes } from "./typescript.ts";

const ROOT = join(import.meta.dirname, "../..");

/** The text of each generated file, by its path. */
export async function sdkTypes(): Promise<Map<string, string>> {
  // Through JSON, as clients get it.
  const documentJson = JSON.stringify(openApiDocument());
  const { schemas } = JSON.parse(documentJson).components;
  const typescriptFile = join(ROOT, "packages/client/src/types/generated.ts");

  return new Map([
    [typescriptFile, await typescriptTypes(documentJson, typescriptFile)],
    [join(ROOT, "sdks/go/types.gen.go"), goTypes(schemas)],
    [join(ROOT, "sdks/csharp/Runtime/Types.g.cs"), csharpTypes(schemas)],
  ]);
}
