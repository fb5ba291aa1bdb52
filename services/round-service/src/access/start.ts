import { kafkaSettings } from "@laurel/shared/config";
import { RESTORED_AUDIT, RESTORED_KEYS, type Ledger } from "@laurel/shared/ledger";
import { auditRecordSchema, keyRecordSchema, Log, QUIET_TOPIC_WAIT_MS } from "@laurel/shared/log";
import { Jobs, type ServiceContext } from "@laurel/shared/runtime";
import { Follower } from "../definitions/follower.ts";
import { addAuditRoute } from "./audit-route.ts";
import { storeEntries } from "./audit-store.ts";
import { addKeyRoutes } from "./key-routes.ts";
import { storeKeys } from "./key-store.ts";

/**
 * Serves keys and the audit log, and copies their topics into MySQL. It gives the way to stop, which
 * does not wait for the long polls: a copy that is cut short goes on from its checkpoint.
 */
export function startAccess(
  { env, logger, app }: ServiceContext,
  { ledger, readLedger }: { ledger: Ledger; readLedger: Ledger },
): () => void {
  const log = new Log(kafkaSettings(env));
  const jobs = new Jobs(logger);
  const options = { ledger, log, logger, limits: { waitMs: QUIET_TOPIC_WAIT_MS } };

  const keys = new Follower({ ...options, ...RESTORED_KEYS, schema: keyRecordSchema }, storeKeys);
  const entries = new Follower(
    { ...options, ...RESTORED_AUDIT, schema: auditRecordSchema },
    (sql, records) => storeEntries(sql, records, { published: true }),
  );

  addKeyRoutes(app, { ledger, log }, keys);
  addAuditRoute(app, readLedger, entries);

  jobs.repeat("restore keys", 0, () => keys.follow());
  jobs.repeat("restore the audit log", 0, () => entries.follow());
  return () => void jobs.stop().then(() => log.close());
}
