// Reduces JSON Schemas to the few shapes that the Go and C# types are written from.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  readOnly?: boolean;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

export type Schemas = Record<string, Schema>;

export type Shape =
  | { kind: "string" | "time" | "int32" | "int64" | "number" | "boolean" }
  /** `scalar` is a string, number or boolean, and `json` is anything. */
  | { kind: "scalar" | "json" }
  | { kind: "list" | "map"; of: Shape }
  | { kind: "record"; name: string };

export interface Field {
  /** As in JSON. */
  name: string;
  shape: Shape;
  isRequired: boolean;
  isNullable: boolean;
  description: string;
}

export interface RecordType {
  name: string;
  description: string;
  fields: Field[];
}

/**
 * The named schemas and all that they refer to, in order of name. An object that the document does
 * not name is called after its place, such as `RoundReward`. `renames` changes either kind of name.
 */
export function recordsOf(
  schemas: Schemas,
  roots: string[],
  renames: Record<string, string>,
): RecordType[] {
  const records = new Map<string, RecordType>();

  function shapeOf(schema: Schema, place: string): Shape {
    const choices = choicesOf(schema).filter(({ type }) => type !== "null");
    if (choices.length !== 1) return shapeOfUnion(choices);

    const { $ref, type, format, items = {}, properties, additionalProperties } = choices[0]!;
    if ($ref) return shapeOfNamed($ref.split("/").at(-1)!);
    if (properties) return addRecord(renames[place] ?? place, choices[0]!);

    if (type === "array") return { kind: "list", of: shapeOf(items, place.replace(/s$/, "")) };
    if (type === "object" && typeof additionalProperties === "object") {
      return { kind: "map", of: shapeOf(additionalProperties, place.replace(/s$/, "")) };
    }
    if (type === "string") return { kind: format === "date-time" ? "time" : "string" };
    if (type === "integer") return { kind: format === "int32" ? "int32" : "int64" };
    return { kind: type === "number" || type === "boolean" ? type : "json" };
  }

  function shapeOfNamed(name: string): Shape {
    if (!schemas[name]) throw new Error(`The OpenAPI document has no schema named ${name}`);
    return shapeOf(schemas[name], name);
  }

  function addRecord(name: string, schema: Schema): Shape {
    if (!records.has(name)) {
      const record: RecordType = { name, description: schema.description ?? "", fields: [] };
      records.set(name, record);

      record.fields = Object.entries(schema.properties!)
        .filter(([, field]) => !field.readOnly)
        .map(([key, field]) => ({
          name: key,
          shape: shapeOf(field, name + pascalCase(key)),
          isRequired: schema.required?.includes(key) ?? false,
          isNullable: choicesOf(field).some(({ type }) => type === "null"),
          description: describe(field),
        }));
    }
    return { kind: "record", name };
  }

  roots.forEach(shapeOfNamed);
  return [...records.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function choicesOf(schema: Schema): Schema[] {
  const union = schema.anyOf ?? schema.oneOf;
  return union?.flatMap(choicesOf) ?? [schema.type].flat().map((type) => ({ ...schema, type }));
}

function shapeOfUnion(choices: Schema[]): Shape {
  const types = choices.map(({ type }) => String(type));
  const areAll = (...allowed: string[]): boolean => types.every((type) => allowed.includes(type));

  // An id may be sent as an integer, which stands for its decimal string.
  if (types.includes("string") && areAll("string", "integer")) return { kind: "string" };
  return { kind: areAll("string", "integer", "number", "boolean") ? "scalar" : "json" };
}

/** A choice of words stays a string, since a later server may add one. The comment lists them. */
function describe(field: Schema): string {
  const words = choicesOf(field).flatMap((choice) => choice.enum ?? []);
  const choice = words.length > 1 ? `One of ${words.map((w) => `\`${w}\``).join(", ")}.` : "";
  return [field.description, choice].filter(Boolean).join(" ").replace(/\s+/g, " ");
}

export function pascalCase(name: string): string {
  return name.replace(/(?:^|_)(.)/g, (_match, first: string) => first.toUpperCase());
}
