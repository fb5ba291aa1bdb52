// Boards, rounds and webhooks in MySQL against the definitions topic.
import {
  findIncarnation,
  RESTORED_DEFINITIONS,
  type Ledger,
  type Sql,
} from "@laurel/shared/ledger";
import { definitionSchema, type Definition } from "@laurel/shared/log";
import {
  checkMirror,
  isInScope,
  keyedRows,
  type Check,
  type LogStores,
  type Scope,
} from "@laurel/shared/repair";
import { keyOf, TABLES, type OwnDefinition } from "../definitions/published-store.ts";
import { restoreDefinitions } from "../definitions/restore.ts";

const PAGE_ROWS = 2000;

const nameOf = (definition: OwnDefinition): string => `${definition.type}:${keyOf(definition)}`;

export function checkDefinitions(stores: LogStores): Check {
  const { ledger } = stores;

  return checkMirror<Definition, OwnDefinition>(stores, {
    name: "boards, rounds and webhooks",
    subscription: RESTORED_DEFINITIONS,
    schema: definitionSchema,
    rowsOf: (record) => ("version" in record ? [[nameOf(record), record]] : []),
    merge: (earlier, later) => (later.version > earlier.version ? later : earlier),
    storedRows: () => keyedRows(storedDefinitions(ledger), nameOf),
    labelOf: (definition, scope) => labelOf(ledger, definition, scope),
    mend: (logged, stored) => ledger.transaction((sql) => mend(sql, logged, stored)),
  });
}

async function* storedDefinitions(ledger: Ledger): AsyncGenerator<OwnDefinition[]> {
  for (const { table } of Object.values(TABLES)) {
    const select = `SELECT definition FROM ${table}`;
    for await (const page of ledger.pages<{ definition: unknown }>(select, [], PAGE_ROWS)) {
      // One that cannot be read is compared as it is, and so found to differ.
      yield page.map(
        ({ definition }) =>
          (definitionSchema.safeParse(definition).data ?? definition) as OwnDefinition,
      );
    }
  }
}

function whereIs(definition: OwnDefinition): { table: string; where: string; key: string } {
  const { table, keyColumn } = TABLES[definition.type];
  return { table, where: `WHERE ${keyColumn} = ?`, key: keyOf(definition) };
}

async function labelOf(
  sql: Sql,
  definition: OwnDefinition,
  scope: Scope,
): Promise<string | undefined> {
  const { table, where, key } = whereIs(definition);
  const unpublished = await sql.rows(`SELECT 1 FROM ${table} ${where} AND NOT published`, [key]);
  if (unpublished.length > 0) return undefined;

  if (definition.type === "webhook") return scope.boardId ? undefined : definition.webhookId;
  const { boardId, incarnation } = definition;
  if (definition.type === "board") {
    return isInScope({ boardId: scope.boardId }, definition) ? boardId : undefined;
  }

  // The rounds of a deleted board stay in the log, and leave MySQL.
  const isDeleted = (await findIncarnation(sql, incarnation))?.deletedAt;
  if (!isDeleted && isInScope(scope, definition)) return `${boardId}/${definition.roundId}`;
}

/** The highest version wins, as it does after a restore. Between equals the log does. */
async function mend(
  sql: Sql,
  logged: OwnDefinition | null,
  stored: OwnDefinition | null,
): Promise<void> {
  const { table, where, key } = whereIs((logged ?? stored)!);
  if (!logged || logged.version < (stored?.version ?? 0)) {
    await sql.run(`UPDATE ${table} SET published = FALSE ${where}`, [key]);
    return;
  }

  await sql.run(`UPDATE ${table} SET version = 0, definition = ? ${where} AND version <= ?`, [
    JSON.stringify({ ...logged, version: 0 }),
    key,
    logged.version,
  ]);
  await restoreDefinitions(sql, [logged]);
}
