import { APPLIED_MODERATION, LedgerConsumer } from "@laurel/shared/ledger";
import { definitionSchema } from "@laurel/shared/log";
import type { Stores } from "../stores.ts";
import { deleteBans, writeBan } from "../tables/ban-store.ts";
import { writeErasure } from "../tables/erasure-store.ts";

/** Gives the step that copies bans and erasures from the definitions topic into MySQL. */
export function followModeration(stores: Stores): () => Promise<void> {
  const consumer = new LedgerConsumer({
    ...stores,
    ...APPLIED_MODERATION,
    schema: definitionSchema,
  });

  return () =>
    consumer.consume(async (sql, records) => {
      for (const { record, offset } of records) {
        if (record.type === "ban") await writeBan(sql, record, offset);
        if (record.type === "erasure") await writeErasure(sql, record);
        if (record.type === "board" && record.deletedAt !== null)
          await deleteBans(sql, record.incarnation);
      }
    });
}
