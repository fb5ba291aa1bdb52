// A statement costs far more than a row. So when many rounds take the same step at once, they share one.
import { groupBy, joined } from "../runtime/index.ts";
import type { Sql } from "./ledger.ts";

/** Gives a function that selects the rows of one key. `statementOf` selects those of several. */
export function joinedSelect<Row>(
  keyColumn: keyof Row,
  statementOf: (keys: string[]) => [statement: string, values?: unknown[]],
): (sql: Sql, key: string) => Promise<Row[]> {
  return joined(async (sql, keys: string[]) => {
    const rows = await sql.rows<Row>(...statementOf([...new Set(keys)]));
    const byKey = groupBy(rows, (row) => row[keyColumn] as string);
    return keys.map((key) => [...(byKey.get(key) ?? [])]);
  });
}

/** Gives a function that writes one item. If the write fails, it does so for all that shared it. */
export function joinedWrite<Item>(
  writeAll: (sql: Sql, items: Item[]) => Promise<unknown>,
): (sql: Sql, item: Item) => Promise<void> {
  return joined(async (sql, items: Item[]) => {
    await writeAll(sql, items);
    return items.map(() => undefined);
  });
}
