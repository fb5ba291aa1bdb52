// What an attempt to settle leaves behind must not outlive it, since it names players.
import { queueTasks } from "@laurel/shared/ledger";
import { expect, test } from "vitest";
import { beginDraft, readDrafts } from "../../../services/settlement/src/tables/draft-store.ts";
import {
  deleteStandings,
  renameInStandings,
} from "../../../services/settlement/src/tables/standing-store.ts";
import { freshRound, scoreOf, uniqueId, waitFor } from "../../support/index.ts";
import { openStores } from "../../support/stores.ts";

const stores = openStores();

async function settledRound() {
  const round = await freshRound({ shards: 1 });
  await round.post([scoreOf("a", 1)]);
  await round.settle();
  return stores.definitionOf(round);
}

test.concurrent(
  "a draft whose writer was killed is discarded, and the shown one kept",
  async () => {
    const round = await settledRound();
    const { draft } = await beginDraft(stores.ledger, round);
    await queueTasks(stores.ledger, "settle", [round.key]);

    await waitFor(async () => {
      const drafts = await readDrafts(stores.ledger, round.key);
      const kept = drafts.filter(({ state }) => state !== "discarded");
      expect(kept.map((each) => each.draft === draft)).toEqual([false]);
    });
  },
);

test.concurrent("an erasure between a standing and its history leaves no history", async () => {
  const { ledger } = stores;
  const round = await settledRound();
  const user_id = uniqueId("leaver");

  // One transaction, so that settlement does not come upon the draft.
  const left = await ledger.transaction(async (sql) => {
    const name = await beginDraft(sql, round);
    const row = {
      round_key: round.key,
      draft: name.draft,
      position: 1,
      final_rank: 1,
      score: 1,
      user_id,
    };

    await sql.run("INSERT INTO round_standing SET ?", [{ ...row, ahead: 0, finished_at: 0 }]);
    await renameInStandings(sql, { roundKey: round.key, frozen: 0 }, user_id, {
      userId: "erased:1",
    });
    await sql.run("INSERT INTO user_score_history SET ?", [{ ...row, ends_at: name.endsAt }]);

    await deleteStandings(sql, name, 0, new AbortController().signal);
    return sql.rows("SELECT 1 FROM user_score_history WHERE user_id = ?", [user_id]);
  });

  expect(left).toEqual([]);
});
