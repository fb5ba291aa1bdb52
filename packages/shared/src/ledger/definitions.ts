// A `definition` column holds a record of the log. It is parsed as that record would be, so a row
// that an earlier release wrote gets the defaults of every field added since.
import { definitionSchema, type Definition } from "../log/index.ts";
import type { Sql } from "./ledger.ts";

type DefinitionOf<Type> = Extract<Definition, { type: Type }>;

export function parseDefinition<Type extends Definition["type"]>(
  types: readonly Type[],
  json: unknown,
): DefinitionOf<Type> {
  const { data } = definitionSchema.safeParse(json);
  if (data && types.some((type) => type === data.type)) return data as DefinitionOf<Type>;

  throw new Error(
    `MySQL holds a ${types.join(" or ")} that cannot be read. Run \`laurel replay\`.`,
  );
}

/** Runs a statement that selects a `definition` column. */
export async function selectDefinitions<Type extends Definition["type"]>(
  sql: Sql,
  types: readonly Type[],
  statement: string,
  values: unknown[] = [],
): Promise<DefinitionOf<Type>[]> {
  const rows = await sql.rows<{ definition: unknown }>(statement, values);
  return rows.map(({ definition }) => parseDefinition(types, definition));
}
