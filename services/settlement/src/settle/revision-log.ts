import {
  APPLIED_REVISIONS,
  LedgerConsumer,
  queueTasks,
  waitToReach,
  type Logged,
  type Sql,
} from "@laurel/shared/ledger";
import {
  revisionMessage,
  revisionRecordSchema,
  type Log,
  type Revision,
  type RevisionRecord,
} from "@laurel/shared/log";
import { joined } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";
import { deleteFromRound } from "../tables/delete-rows.ts";
import { noteClearedRound } from "../tables/erasure-store.ts";
import { addRevisions } from "../tables/revision-store.ts";
import { writeHolders } from "../tables/reward-store.ts";

/** Gives the record's offset. */
export const logRevisionRecord = joined((log: Log, records: RevisionRecord[]) =>
  log.append(records.map(revisionMessage)),
);

/** Offers a revision to the log, and waits until MySQL knows whether it was the first of its number. */
export async function proposeRevision(
  { log, ledger, signal }: Stores,
  revision: Revision,
): Promise<void> {
  const offset = await logRevisionRecord(log, revision);
  await waitToReach(ledger, APPLIED_REVISIONS, new Map([[0, offset + 1]]), signal);
}

/** Gives the step that copies the revisions topic into MySQL: as rounds settle, and in a replay. */
export function followRevisions(stores: Stores): () => Promise<void> {
  const consumer = new LedgerConsumer({
    ...stores,
    ...APPLIED_REVISIONS,
    schema: revisionRecordSchema,
  });
  return () => consumer.consume(storeRecords);
}

async function storeRecords(sql: Sql, records: Logged<RevisionRecord>[]): Promise<void> {
  for (const { record } of records) {
    const { roundKey } = record;
    if (record.type === "holders") await writeHolders(sql, roundKey, record.draft, record.userIds);
    if (record.type === "holder-erased") {
      await deleteFromRound(sql, roundKey, record.userId);
      if (record.erasureId) await noteClearedRound(sql, record.erasureId, roundKey);
    }
  }

  const revisions = records.map(({ record }) => record).filter((each) => each.type === "revision");
  await addRevisions(sql, revisions);
  await queueTasks(sql, "settle", [...new Set(revisions.map(({ roundKey }) => roundKey))]);
}
