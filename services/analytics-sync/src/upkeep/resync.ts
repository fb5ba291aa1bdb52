// Keeps MySQL from believing that ClickHouse holds something that it has lost.
import { queueTasks } from "@laurel/shared/ledger";
import type { Stores } from "../stores.ts";
import {
  queueEveryRound,
  readIdentity,
  readSynced,
  rewindCheckpoints,
  unmarkSynced,
  writeIdentity,
} from "../tables/progress.ts";
import { readCurrentCopies } from "../tables/round-copies.ts";

/** Makes the sync go over the whole log and every settled round again. It is safe at any time. */
export async function restartSync({ ledger, log }: Pick<Stores, "ledger" | "log">): Promise<void> {
  await queueEveryRound(ledger);
  await rewindCheckpoints(ledger, await log.starts("scores"), await log.clusterId());
}

export async function resyncIfNew(stores: Stores): Promise<void> {
  const { ledger, warehouse, logger } = stores;
  const [known, actual] = [await readIdentity(ledger), await warehouse.identity()];
  if (known === actual) return;

  if (known) logger.warn("the ClickHouse database is a new one; filling it from Kafka and MySQL");
  await restartSync(stores);
  await writeIdentity(ledger, actual);
}

/** Checks one page of synced rounds, for a ClickHouse restored from a backup. Gives where to go on. */
export async function checkSynced(
  { ledger, warehouse }: Stores,
  afterKey: string,
): Promise<string> {
  const synced = await readSynced(ledger, afterKey);
  if (synced.length === 0) return "";

  const roundKeys = synced.map(({ roundKey }) => roundKey);
  const copies = await readCurrentCopies(warehouse, roundKeys);
  const missing = synced
    .filter(({ roundKey, revision }) => (copies.get(roundKey)?.revision ?? 0) < revision)
    .map(({ roundKey }) => roundKey);

  if (missing.length > 0) {
    await ledger.transaction(async (sql) => {
      await unmarkSynced(sql, missing);
      await queueTasks(sql, "sync", missing);
    });
  }
  return roundKeys.at(-1)!;
}
