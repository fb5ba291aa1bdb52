import type { Stores } from "@laurel/settlement/repair";
import {
  clickhouseSettings,
  kafkaSettings,
  mysqlSettings,
  redisSettings,
  type Environment,
} from "@laurel/shared/config";
import { Ledger } from "@laurel/shared/ledger";
import { Log } from "@laurel/shared/log";
import { RankStore } from "@laurel/shared/rank-store";
import { Warehouse } from "@laurel/shared/warehouse";
import { pino } from "pino";

/** Counting or sorting the largest round takes minutes. */
const LONG_STATEMENTS = { statementTimeoutMs: 900_000 };

/** Connects to every store for `work`. The services' code logs nothing: the caller reports. */
export async function withAllStores(
  env: Environment,
  work: (stores: Stores) => Promise<void>,
): Promise<void> {
  const [kafka, mysql, redis] = [kafkaSettings(env), mysqlSettings(env), redisSettings(env)];
  const clickhouse = clickhouseSettings(env);
  const stores: Stores = {
    log: new Log(kafka),
    ledger: new Ledger(mysql, LONG_STATEMENTS),
    ranks: new RankStore(redis),
    warehouse: clickhouse && new Warehouse(clickhouse),
    logger: pino({ enabled: false }),
    signal: new AbortController().signal,
  };

  try {
    await work(stores);
  } finally {
    stores.ranks.close();
    await Promise.all([stores.log.close(), stores.ledger.close(), stores.warehouse?.close()]);
  }
}
