import { clickhouseSettings } from "@laurel/shared/config";
import { Warehouse } from "@laurel/shared/warehouse";
import { warehouseRoundsOf } from "../../../services/settlement/src/players/warehouse-rounds.ts";
import type { Run } from "../run.ts";
import type { Cluster } from "../system/cluster.ts";

/** No store but the log still holds the id of an erased player. */
export async function* checkErasures({ cluster, history }: Run): AsyncGenerator<string> {
  const erased = history.erasures.map(({ userId }) => userId);
  if (erased.length === 0) return;

  yield* searchLedger(cluster, erased);
  yield* await searchRankStore(cluster, erased);

  const warehouse = new Warehouse(clickhouseSettings(cluster.env)!);

  try {
    for (const userId of erased) {
      if ((await warehouseRoundsOf(warehouse, userId)).length > 0)
        yield `ClickHouse holds ${userId}`;
    }
  } finally {
    await warehouse.close();
  }
}

async function* searchLedger({ ledger }: Cluster, erased: string[]): AsyncGenerator<string> {
  const tables = await ledger.rows<{ name: string }>(
    `SELECT table_name AS name FROM information_schema.columns
     WHERE table_schema = DATABASE() AND column_name = 'user_id'`,
  );

  for (const { name } of tables) {
    const select = "SELECT DISTINCT user_id AS userId FROM ?? WHERE user_id IN (?)";
    const rows = await ledger.rows<{ userId: string }>(select, [name, erased]);

    for (const { userId } of rows) yield `the table ${name} holds ${userId}`;
  }
}

function searchRankStore({ stores }: Cluster, erased: string[]): Promise<string[]> {
  return stores.withRedis(async (redis) => {
    const problems: string[] = [];

    for (const key of await redis.keys("*:players")) {
      const values = await redis.hmget(key, ...erased);
      const held = erased.filter((_, index) => values[index] !== null);

      if (held.length > 0) problems.push(`${key} holds ${held.join(", ")}`);
    }

    return problems;
  });
}
