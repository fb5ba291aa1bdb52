import mysql, { type Connection, type RowDataPacket } from "mysql2/promise";
import { Umzug } from "umzug";
import { UserError, type StoreSettings } from "../config/index.ts";
import { StoreError } from "../runtime/index.ts";
import { connectionOptions, namesVitess, SELECT_VERSION } from "./connection.ts";
import type { Sql } from "./ledger.ts";
import { COMPATIBLE, MIGRATIONS } from "./migrations/index.ts";

const LIST_APPLIED = "SELECT name FROM schema_migration ORDER BY name";

function refuseNewer(applied: string[]): void {
  const unknown = applied.find(
    (name) => !name.endsWith(COMPATIBLE) && !MIGRATIONS.some((known) => known.name === name),
  );
  if (unknown) {
    throw new UserError(
      `The database is from a newer Laurel (migration ${unknown}). Upgrade Laurel.`,
    );
  }
}

/** Fails unless the database has the tables that this release knows, and none that it could harm. */
export async function checkMigrations(sql: Sql): Promise<void> {
  const applied = await sql.rows<{ name: string }>(LIST_APPLIED).catch((error: unknown) => {
    if (error instanceof StoreError && error.code === "ER_NO_SUCH_TABLE") return [];
    throw error;
  });

  refuseNewer(applied.map((row) => row.name));
  if (applied.length < MIGRATIONS.length) {
    throw new UserError("The database's tables are missing or out of date. Run `laurel migrate`.");
  }
}

/** Two prefixes on one database would take each other's checkpoints for their own. */
async function claimDatabase(connection: Connection, prefix: string): Promise<void> {
  await connection.query(
    "CREATE TABLE IF NOT EXISTS schema_owner (only_row BOOLEAN PRIMARY KEY, prefix VARCHAR(32) NOT NULL)",
  );
  await connection.query("INSERT IGNORE INTO schema_owner (only_row, prefix) VALUES (1, ?)", [
    prefix,
  ]);

  const [[owner]] = await connection.query<RowDataPacket[]>("SELECT prefix FROM schema_owner");
  if (owner!.prefix !== prefix) {
    throw new UserError(
      `The MySQL database belongs to the prefix "${owner!.prefix}", and LAUREL_PREFIX is "${prefix}". ` +
        "Give each prefix a database of its own in LAUREL_MYSQL_URL.",
    );
  }
}

async function useDatabase(connection: Connection, database: string): Promise<void> {
  const use = (): Promise<unknown> => connection.query("USE ??", [database]);
  await use().catch(async (error: { code?: string }) => {
    if (error.code !== "ER_BAD_DB_ERROR") throw error;
    await connection.query("CREATE DATABASE IF NOT EXISTS ??", [database]);
    await use();
  });
  await connection.query(
    "CREATE TABLE IF NOT EXISTS schema_migration (name VARCHAR(128) PRIMARY KEY)",
  );
}

/** MySQL has no IF NOT EXISTS for a column or an index, and an interrupted migration starts again. */
async function runStatement(connection: Connection, statement: string): Promise<void> {
  await connection.query(statement).catch((error: { code?: string }) => {
    if (error.code !== "ER_DUP_FIELDNAME" && error.code !== "ER_DUP_KEYNAME") throw error;
  });
}

async function applyMigrations(connection: Connection): Promise<void> {
  const executed = async (): Promise<string[]> => {
    const [rows] = await connection.query<RowDataPacket[]>(LIST_APPLIED);
    return rows.map((row) => row.name as string);
  };
  refuseNewer(await executed());

  const umzug = new Umzug({
    logger: undefined,
    migrations: MIGRATIONS.map(({ name, statements }) => ({
      name,
      up: async () => {
        for (const statement of statements) await runStatement(connection, statement);
      },
    })),
    storage: {
      executed,
      logMigration: async ({ name }) => {
        await connection.query("INSERT IGNORE INTO schema_migration (name) VALUES (?)", [name]);
      },
      unlogMigration: () => Promise.reject(new Error("migrations only go forwards")),
    },
  });
  await umzug.up();
}

/**
 * On Vitess, each shard of the keyspaces `<database>_rounds` and `<database>` is migrated as a
 * database of its own. The latter comes last, since services go by its list of migrations.
 */
async function placesOf(connection: Connection, database: string): Promise<string[]> {
  const [version] = await connection.query<RowDataPacket[]>(SELECT_VERSION);
  if (!namesVitess(version)) return [database];

  const [rows] = await connection.query<RowDataPacket[]>("SHOW VITESS_SHARDS");
  const shards = rows.map((row) => String(row.Shards).replace("/", ":"));
  const shardsOf = (keyspace: string): string[] =>
    shards.filter((shard) => shard.startsWith(`${keyspace}:`));
  if (shardsOf(database).length !== 1) {
    throw new UserError(`Vitess needs an unsharded keyspace "${database}". See docs/stores.md.`);
  }
  return [...shardsOf(`${database}_rounds`), ...shardsOf(database)];
}

/** Makes the database if it is missing, and brings its tables up to date. */
export async function migrateLedger(settings: StoreSettings): Promise<void> {
  const { database, ...server } = connectionOptions(settings);
  const connection = await mysql.createConnection(server).catch((error: unknown) => {
    throw new StoreError("MySQL", error);
  });

  try {
    for (const place of await placesOf(connection, database!)) {
      await useDatabase(connection, place);
      await claimDatabase(connection, settings.prefix);
      await applyMigrations(connection);
    }
  } finally {
    await connection.end();
  }
}
