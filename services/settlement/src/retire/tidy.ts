import type { NotYet, Stores } from "../stores.ts";
import { deleteRows } from "../tables/delete-rows.ts";
import { DISCARDED_KEPT_MS, readDrafts, type DraftName } from "../tables/draft-store.ts";
import { tablesWhere } from "../tables/list.ts";
import { deleteStandings } from "../tables/standing-store.ts";

/** Deletes the drafts of a round that were replaced or given up. */
export async function tidyRound(stores: Stores, roundKey: string): Promise<NotYet | void> {
  const discarded = (await readDrafts(stores.ledger, roundKey)).filter(
    ({ state }) => state === "discarded",
  );
  const due = discarded.filter(({ ageMs }) => ageMs >= DISCARDED_KEPT_MS);
  for (const draft of due) await deleteDraft(stores, draft);

  const ages = discarded.filter((draft) => !due.includes(draft)).map(({ ageMs }) => ageMs);
  if (ages.length > 0) return { retryInMs: DISCARDED_KEPT_MS - Math.max(...ages) };
}

export async function deleteDraft(stores: Stores, name: DraftName): Promise<void> {
  await deleteStandings(stores.ledger, name, 0, stores.signal);
  await deleteRows(stores, tablesWhere("deleted", "by draft"), name);
}
