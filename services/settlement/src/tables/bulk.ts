// Statements that name thousands of players in many shards. They are written as text, since at
// this size the driver's placeholders cost more than MySQL's work.
import { literal, type Sql } from "@laurel/shared/ledger";
import { chunksOf, groupBy } from "@laurel/shared/runtime";

const ROWS_PER_STATEMENT = 2500;
/** For reading a whole table. */
export const PAGE_ROWS = 2000;

/** One shard of one round. Rows are grouped by the identity of this object. */
export interface ShardName {
  roundKey: string;
  shard: number;
}

export type Cell = string | number | null;

/** Names the rounds once more outside the ORs, where a sharded database looks for them. */
export function anyOfRounds(roundKeys: string[], conditions: string[]): string {
  const keys = [...new Set(roundKeys)].map((roundKey) => literal(roundKey));
  return `round_key IN (${keys.join(",")}) AND (${conditions.join(" OR ")})`;
}

/** Selects the rows that `conditionOf` picks out in each item's shard. */
export async function selectInShards<Item extends { shard: ShardName }, Row>(
  sql: Sql,
  select: string,
  items: Item[],
  conditionOf: (items: Item[]) => string,
): Promise<Row[]> {
  let rows: Row[] = [];

  for (const chunk of chunksOf(items, ROWS_PER_STATEMENT)) {
    const groups = [...groupBy(chunk, (item) => item.shard)];
    const conditions = groups.map(
      ([{ roundKey, shard }, group]) =>
        `(round_key = ${literal(roundKey)} AND shard = ${shard} AND ${conditionOf(group)})`,
    );
    const where = anyOfRounds(
      groups.map(([{ roundKey }]) => roundKey),
      conditions,
    );
    rows = rows.concat(await sql.rows<Row>(`${select} FORCE INDEX (PRIMARY) WHERE ${where}`));
  }
  return rows;
}

/** In place, and near enough as MySQL keeps them for a run of statements to visit each page once. */
export function sortByUserId<Item extends { userId: string }>(items: Item[]): Item[] {
  return items.sort((a, b) => (a.userId < b.userId ? -1 : 1));
}

export function userIdIn(items: { userId: string }[]): string {
  return `user_id IN (${items.map(({ userId }) => literal(userId)).join(",")})`;
}

/** The columns and values of an INSERT. Columns that are NULL in every row are left out. */
function valuesClause(columns: string[], rows: Cell[][]): string {
  const used = [...columns.keys()].filter((index) => rows.some((row) => row[index] !== null));

  let values = "";
  for (const row of rows) {
    let separator = values ? "),(" : "(";
    for (const index of used) {
      const cell = row[index]!;
      values += separator + (typeof cell === "string" ? literal(cell) : cell);
      separator = ",";
    }
  }
  return `(${used.map((index) => columns[index]).join(",")}) VALUES ${values})`;
}

export async function insert(
  sql: Sql,
  table: string,
  columns: string[],
  rows: Cell[][],
  ending = "",
): Promise<void> {
  for (const chunk of chunksOf(rows, ROWS_PER_STATEMENT)) {
    await sql.run(`INSERT INTO ${table} ${valuesClause(columns, chunk)} ${ending}`);
  }
}

export function upsert(
  sql: Sql,
  table: { name: string; key: string[]; columns: string[] },
  rows: Cell[][],
): Promise<void> {
  const columns = [...table.key, ...table.columns];
  const updates = table.columns.map((column) => `${column} = VALUES(${column})`).join(",");
  return insert(sql, table.name, columns, rows, `ON DUPLICATE KEY UPDATE ${updates}`);
}
