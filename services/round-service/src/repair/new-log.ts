// The round service's part in `migrate --new-log`. Each step may be repeated.
import type { Ledger } from "@laurel/shared/ledger";
import { deliveryMessage, type DeliveryRecord } from "@laurel/shared/log";
import { carryOver, type LogStores, type LostPartitions } from "@laurel/shared/repair";
import { TABLES } from "../definitions/published-store.ts";
import { publishAll } from "../definitions/writer.ts";
import { changeRounds } from "../rounds/round-store.ts";

const PAGE_ROWS = 2000;

/** The mark keeps a database that is filled from the new log from settling half of a round. */
export async function markOutlived(ledger: Ledger, roundKeys: string[]): Promise<void> {
  await ledger.transaction((sql) =>
    changeRounds(sql, roundKeys, (round) => ({ ...round, outlivedLog: true })),
  );
}

export async function unpublishDefinitions(
  ledger: Ledger,
  lostPartitions: LostPartitions,
): Promise<void> {
  if (!lostPartitions.has("definitions")) return;

  for (const { table } of Object.values(TABLES)) {
    const statement = `UPDATE ${table} SET published = FALSE WHERE published = TRUE LIMIT ?`;
    while ((await ledger.run(statement, [PAGE_ROWS])) > 0);
  }
}

export function relogDefinitions({ ledger, log }: LogStores): Promise<void> {
  return publishAll(ledger, log);
}

/** Without these, a later replay would send every old webhook again. */
export function relogDeliveries(stores: LogStores, lostPartitions: LostPartitions): Promise<void> {
  const delivered = stores.ledger.pages<DeliveryRecord>(
    `SELECT delivery_id AS deliveryId, webhook_id AS webhookId,
       webhook_created_at AS webhookCreatedAt, incarnation, board_id AS boardId,
       round_id AS roundId, revision, settled_at AS settledAt, attempts,
       IF(last_status BETWEEN 200 AND 299, last_status, 200) AS status, delivered_at AS deliveredAt
     FROM webhook_delivery WHERE delivered_at IS NOT NULL`,
    [],
    PAGE_ROWS,
  );
  return carryOver(stores, lostPartitions, "deliveries", delivered, deliveryMessage);
}
