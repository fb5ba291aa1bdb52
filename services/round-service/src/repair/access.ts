// Keys and the audit log, in `verify`, `replay` and `migrate --new-log`.
import { RESTORED_AUDIT, RESTORED_KEYS, type Ledger } from "@laurel/shared/ledger";
import {
  auditMessage,
  auditRecordSchema,
  keyMessage,
  keyRecordSchema,
  type AuditRecord,
  type KeyRecord,
} from "@laurel/shared/log";
import {
  carryOver,
  checkMirror,
  keyedRows,
  type Check,
  type LogStores,
  type LostPartitions,
} from "@laurel/shared/repair";
import { storeEntries } from "../access/audit-store.ts";
import { deleteKey, storeKeys } from "../access/key-store.ts";

const PAGE_ROWS = 1000;

const ALL_KEYS = "SELECT record FROM api_key";
const ALL_ENTRIES = `SELECT record,
  (SELECT COUNT(*) FROM audit_player p WHERE p.entry_id = e.entry_id) AS players FROM audit_entry e`;

/** An entry, and how many players an erasure can find it by. */
type IndexedEntry = AuditRecord & { players: number };

/** Each row's record, with its other columns as further fields. */
async function* stored<Record>(ledger: Ledger, select: string): AsyncGenerator<Record[]> {
  for await (const page of ledger.pages<{ record: string }>(select, [], PAGE_ROWS)) {
    yield page.map(({ record, ...columns }) => ({ ...JSON.parse(record), ...columns }));
  }
}

export function checkKeys(stores: LogStores): Check {
  const { ledger } = stores;

  return checkMirror<KeyRecord, KeyRecord>(stores, {
    name: "keys",
    subscription: RESTORED_KEYS,
    schema: keyRecordSchema,
    isGlobal: true,
    rowsOf: (key) => [[key.keyId, key]],
    merge: (earlier, later) => (earlier.revokedAt && !later.revokedAt ? earlier : later),
    storedRows: () => keyedRows(stored<KeyRecord>(ledger, ALL_KEYS), ({ keyId }) => keyId),
    labelOf: async ({ keyId }) => keyId,
    // A row that the log lacks is dropped, or whoever can write to MySQL could make a key.
    mend: (logged, row) =>
      ledger.transaction(async (sql) => {
        await deleteKey(sql, (logged ?? row)!.keyId);
        if (logged) await storeKeys(sql, [logged]);
      }),
  });
}

export function checkAuditLog(stores: LogStores): Check {
  const { ledger, log } = stores;
  const countPlayers = ({ userIds }: AuditRecord): number =>
    new Set(userIds.filter((userId) => userId !== null)).size;

  return checkMirror<AuditRecord, IndexedEntry>(stores, {
    name: "audit entries",
    subscription: RESTORED_AUDIT,
    schema: auditRecordSchema,
    isGlobal: true,
    rowsOf: (entry) => [[entry.entryId, { ...entry, players: countPlayers(entry) }]],
    storedRows: () =>
      keyedRows(
        stored<IndexedEntry>(ledger, `${ALL_ENTRIES} WHERE published`),
        ({ entryId }) => entryId,
      ),
    labelOf: async ({ entryId }) => entryId,
    async mend(logged, row) {
      const { players, ...entry } = (logged ?? row)!;
      if (!logged) await log.append([auditMessage(entry)]);
      else await ledger.transaction((sql) => storeEntries(sql, [entry], { published: true }));
    },
  });
}

export function relogKeys(stores: LogStores, lost: LostPartitions): Promise<void> {
  return carryOver(stores, lost, "keys", stored<KeyRecord>(stores.ledger, ALL_KEYS), keyMessage);
}

export function relogAuditLog(stores: LogStores, lost: LostPartitions): Promise<void> {
  const entries = stored<AuditRecord>(stores.ledger, "SELECT record FROM audit_entry");
  return carryOver(stores, lost, "audit", entries, auditMessage);
}
