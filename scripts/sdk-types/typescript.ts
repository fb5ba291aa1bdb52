// The JavaScript SDK's types.
import generate, { astToString, type OpenAPI3 } from "openapi-typescript";
import { format, resolveConfig } from "prettier";
import ts from "typescript";

const HEADER = "// Written by `npm run write:sdk-types` from the OpenAPI document. Do not edit.";

const NUMBER_FORMATS = new Set<unknown>(["int32", "int64", "double"]);

interface Operation {
  operationId: string;
  parameters: {
    name: string;
    in: string;
    required: boolean;
    description?: string;
    schema: object;
  }[];
}

export async function typescriptTypes(documentJson: string, file: string): Promise<string> {
  // Examples and the widths of numbers say nothing here.
  const withoutNotes = (key: string, value: unknown): unknown =>
    key === "examples" || (key === "format" && NUMBER_FORMATS.has(value)) ? undefined : value;
  const { openapi, info, paths, components } = JSON.parse(documentJson, withoutNotes);
  const schemas = { ...components.schemas, ...querySchemas(paths) };

  const nodes = await generate({ openapi, info, components: { schemas } } as OpenAPI3, {
    defaultNonNullable: false,
    // A request may carry these back from an answer, but they are skipped.
    transform: (schema) =>
      schema.readOnly ? ts.factory.createKeywordTypeNode(ts.SyntaxKind.NeverKeyword) : undefined,
  });
  const wanted = nodes.filter((node) => ts.isInterfaceDeclaration(node));

  const text = astToString(wanted)
    .replace(/^ *(\/\*\* @enum .*|\* @enum .*)\n/gm, "")
    .replaceAll("@description ", "");

  const style = await resolveConfig(file);
  return format(`${HEADER}\n\n${text}`, { ...style, parser: "typescript" });
}

/** A schema for each route's query, named as `listRoundsQuery` is. */
function querySchemas(paths: Record<string, Record<string, Operation>>): object {
  const operations = Object.values(paths).flatMap((methods) => Object.values(methods));

  return Object.fromEntries(
    operations.flatMap(({ operationId, parameters }) => {
      const query = parameters.filter((parameter) => parameter.in === "query");
      const schema = {
        type: "object",
        properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
        required: query.filter(({ required }) => required).map(({ name }) => name),
      };
      return query.length > 0 ? [[`${operationId}Query`, schema]] : [];
    }),
  );
}
