import { isDeepStrictEqual } from "node:util";
import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Turns zod schemas into JSON Schema, and collects those that have an id as components. */
export class Components {
  readonly schemas: Record<string, JsonSchema> = {};

  /** Always the form on the wire, which for a schema that transforms is its input. */
  describe(schema: z.ZodType): JsonSchema {
    // Inside a wrapper, a schema with an id becomes a reference even when it is the whole body.
    const wrapped = z.toJSONSchema(z.array(schema), {
      io: "input",
      unrepresentable: "any",
      override: ({ zodSchema, jsonSchema }) => restoreSamples(zodSchema, jsonSchema),
    });
    const text = JSON.stringify(wrapped).replaceAll("#/$defs/", "#/components/schemas/");
    // Not in `override`, which misses the schemas that are written out in `meta`.
    const { items, $defs } = JSON.parse(text, (_key, part) => withNumberFormat(part)) as JsonSchema;

    for (const [id, described] of Object.entries($defs ?? {})) {
      // One would silently take the other's place, in the document and in every client made from it.
      if (id in this.schemas && !isDeepStrictEqual(this.schemas[id], described)) {
        throw new Error(`Two schemas of the API have the id "${id}"`);
      }
      this.schemas[id] = described as JsonSchema;
    }
    return items as JsonSchema;
  }
}

/** zod drops these from a schema that transforms, as they might be outputs. Ours are inputs. */
function restoreSamples(source: z.core.$ZodType, schema: z.core.JSONSchema.BaseSchema): void {
  const meta = z.globalRegistry.get(source);

  if (Array.isArray(meta?.examples)) schema.examples = meta.examples;
  if (meta?.default !== undefined) schema.default = meta.default;
}

/** Generators hold a number with no format in 32 bits, which would round a score. */
function withNumberFormat(schema: JsonSchema | null): JsonSchema | null {
  const types = [schema?.type].flat();
  if (types.includes("number")) return { ...schema, format: "double" };
  if (!types.includes("integer")) return schema;

  const { minimum, exclusiveMinimum, maximum = Infinity } = schema!;
  const lowest = Number(minimum ?? exclusiveMinimum ?? -Infinity);
  if (lowest >= -(2 ** 31) && maximum < 2 ** 31) return { ...schema, format: "int32" };

  // Without an example, viewers show the maximum.
  return { ...schema, format: "int64", examples: schema!.examples ?? [1] };
}
