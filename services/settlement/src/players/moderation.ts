import { APPLIED_MODERATION, LedgerConsumer } from "@laurel/shared/ledger";
import { definitionSchema, isVoidRecord } from "@laurel/shared/log";
import type { Stores } from "../stores.ts";
import { deleteAssignments, writeAssignments } from "../tables/assignment-store.ts";
import { applyBanDefinition, deleteBans } from "../tables/ban-store.ts";
import { writeErasure } from "../tables/erasure-store.ts";
import { applyVoidDefinition } from "../tables/void-store.ts";

/** Gives the step that copies bans, voids, erasures and assigned divisions from the log into MySQL. */
export function followModeration(stores: Stores): () => Promise<void> {
  const consumer = new LedgerConsumer({
    ...stores,
    ...APPLIED_MODERATION,
    schema: definitionSchema,
  });

  return () =>
    consumer.consume(async (sql, records) => {
      const assigned = records.flatMap(({ record }) =>
        record.type === "assignment" ? record : [],
      );
      await writeAssignments(sql, assigned);

      for (const { record, offset } of records) {
        if (record.type === "ban" || record.type === "ban-step")
          await applyBanDefinition(sql, record, offset);
        if (isVoidRecord(record)) await applyVoidDefinition(sql, record);
        if (record.type === "erasure") await writeErasure(sql, record);
        if (record.type === "board" && record.deletedAt !== null) {
          await deleteBans(sql, record.incarnation);
          await deleteAssignments(sql, record.incarnation);
        }
      }
    });
}
