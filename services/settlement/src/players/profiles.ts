import { APPLIED_PROFILES, LedgerConsumer } from "@laurel/shared/ledger";
import { profileRecordSchema } from "@laurel/shared/log";
import { cacheProfiles, Feed, profilesFeed } from "@laurel/shared/rank-store";
import type { Stores } from "../stores.ts";
import { writeProfiles } from "../tables/profile-store.ts";

/** Gives the step that copies the profiles topic into MySQL and the caches. */
export function followProfiles(stores: Stores): () => Promise<void> {
  const consumer = new LedgerConsumer({
    ...stores,
    ...APPLIED_PROFILES,
    schema: profileRecordSchema,
  });

  return () =>
    consumer.consume(async (sql, records, { from, to }) => {
      const latest = [...new Map(records.map(({ record }) => [record.userId, record])).values()];
      await writeProfiles(sql, latest);
      // Before the commit, so that a cache that missed the change makes us try again.
      await cacheProfiles(stores.ranks, latest, "replace");
      for (const feed of await Feed.wanted([profilesFeed(stores.ranks)])) {
        await feed.publish(0, from, { to, changes: latest.map((r) => [r.userId, r.profile]) });
      }
    });
}
