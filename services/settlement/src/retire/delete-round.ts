import { readShards } from "@laurel/shared/ledger";
import { everyShardKey } from "@laurel/shared/rank-store";
import type { Stores } from "../stores.ts";
import { deleteRows } from "../tables/delete-rows.ts";
import { readDrafts } from "../tables/draft-store.ts";
import { tablesWhere } from "../tables/list.ts";
import { freezeShards } from "../tables/shard-store.ts";
import { deleteDraft } from "./tidy.ts";

/** Deletes all that settlement stored for a round whose board is gone. */
export async function deleteRound(stores: Stores, roundKey: string): Promise<void> {
  const { ledger, ranks } = stores;
  await freezeShards(ledger, roundKey);

  for (const { shard } of await readShards(ledger, roundKey)) {
    await ranks.use((redis) => redis.unlink(everyShardKey(ranks.prefix, roundKey, shard)));
  }
  for (const draft of await readDrafts(ledger, roundKey)) await deleteDraft(stores, draft);
  await deleteRows(stores, tablesWhere("deleted", "by round"), { roundKey });
}
