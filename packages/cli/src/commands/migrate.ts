import {
  clickhouseSettings,
  kafkaSettings,
  mysqlSettings,
  UserError,
  type Environment,
} from "@laurel/shared/config";
import { Command } from "commander";
import { storeSettings } from "../repair/options.ts";

const HELP = `
Examples:
  LAUREL_KAFKA_BROKERS=kafka:9092 LAUREL_MYSQL_URL=mysql://laurel:secret@mysql/laurel laurel migrate
  laurel migrate --new-log --data-dir ./data`;

export function migrateCommand(): Command {
  return new Command("migrate")
    .description("create or upgrade the schemas and topics; safe to repeat")
    .option("--data-dir <dir>", "use the stores of the local system running on this directory")
    .option("--new-log", "Kafka has lost records for good: go on from what MySQL holds")
    .addHelpText("after", HELP)
    .action(({ dataDir, newLog = false }: { dataDir?: string; newLog?: boolean }) =>
      migrate(dataDir ? storeSettings(dataDir) : process.env, newLog),
    );
}

async function migrate(env: Environment, newLog: boolean): Promise<void> {
  const kafka = kafkaSettings(env);
  const mysql = mysqlSettings(env);
  const clickhouse = clickhouseSettings(env);

  const { migrateLedger } = await import("@laurel/shared/ledger");
  const { migrateLog } = await import("@laurel/shared/log");
  const { migrateWarehouse, socketPathOf } = await import("@laurel/shared/warehouse");
  const { refuseLostLog, startNewLog } = await import("../repair/index.ts");

  // MySQL first: a prefix that it refuses then gets no topics, without which no service works.
  await step("MySQL", "LAUREL_MYSQL_URL", migrateLedger(mysql));
  const checked = newLog ? startNewLog(env) : refuseLostLog(env);
  await step(
    "Kafka",
    "LAUREL_KAFKA_BROKERS",
    checked.then(async () => {
      for (const line of await migrateLog(kafka, env)) console.log(line);
    }),
  );

  // An embedded ClickHouse is migrated by the process that opens it.
  if (clickhouse && !socketPathOf(clickhouse.url)) {
    await step("ClickHouse", "LAUREL_CLICKHOUSE_URL", migrateWarehouse(clickhouse));
  }
}

async function step(store: string, setting: string, migration: Promise<unknown>): Promise<void> {
  try {
    await migration;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Could not migrate ${store} at ${setting}: ${causesOf(error).join(": ")}`);
  }
  console.log(`${store} is up to date.`);
}

function causesOf(error: unknown): string[] {
  if (!(error instanceof Error)) return [];

  const deeper = causesOf(error.cause).filter((cause) => !error.message.includes(cause));
  return [error.message, ...deeper];
}
