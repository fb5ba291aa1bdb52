import { KEPT_STANDINGS, queueTasks, type RoundResult } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import type { Warehouse } from "@laurel/shared/warehouse";
import { unrankRounds } from "../retire/expire.ts";
import type { RoundState } from "../round/state.ts";
import { draftOfLatest, noteHolders } from "../settle/rewards.ts";
import { writeDraft } from "../settle/write-draft.ts";
import type { Stores } from "../stores.ts";
import { deleteRows } from "../tables/delete-rows.ts";
import { finishDraft } from "../tables/draft-store.ts";
import { tablesWhere } from "../tables/list.ts";
import { markResultArchived } from "../tables/result-store.ts";
import { writeStandings } from "../tables/standing-store.ts";
import { shardsOf } from "./check-scores.ts";
import { restoreTeamTotals } from "./check-teams.ts";
import { showIfUnmoved, withSpareDraft } from "./mend-standings.ts";
import { PartitionCopy } from "./partition-copy.ts";
import { ShardAudit } from "./shard-audit.ts";

/** Copies the draft that `result` names to ClickHouse, if it has the published digest. */
export type CopyStandings = (round: RoundDefinition, result: RoundResult) => Promise<void>;

/** If a replay is killed, settlement deletes the scores that it left after this long. */
const CLEAN_UP_AFTER_MS = 6 * 3_600_000;

/**
 * Gives ClickHouse an archived round back from the log, by way of rows in MySQL that nothing else
 * reads. The shards stay frozen throughout, so half of the round can never be settled.
 */
export async function restoreWarehouse(
  stores: Stores,
  { round, shards, result }: RoundState,
  copy: CopyStandings,
  advance: (count: number) => void,
): Promise<void> {
  const { ledger, log } = stores;
  await queueTasks(ledger, "archive", [round.key], CLEAN_UP_AFTER_MS);

  for (const { shard, partition } of shardsOf(round)) {
    const records = new PartitionCopy(log, partition, [round], advance);
    const audit = new ShardAudit(ledger, records, round, shard, advance);
    try {
      await records.readTo(shards[shard]!.appliedOffset);
      const { appliedOffset } = await audit.readLedger();
      await audit.readLog(appliedOffset, result!.offsets[shard]);
      for await (const { mend } of audit.wrongPlayers()) await mend();
    } finally {
      audit.remove();
      records.remove();
    }
  }
  if (round.rules.team) await restoreTeamTotals(ledger, round);

  await withSpareDraft(stores, round, async ({ draft }) => {
    const { total } = await writeDraft(stores, round, shards, draft);
    if (total === result!.total) await copy(round, { ...result!, storedDraft: draft });
  });
  // A league may still need them, which the task finds out.
  if (!round.rules.league) {
    await deleteRows(stores, tablesWhere("archived", "emptied"), { roundKey: round.key });
  }
  await queueTasks(ledger, "archive", [round.key]);
}

/** Makes the last revision an archived one, with the Top 100 that ClickHouse holds for it. */
export function adoptFromWarehouse(
  stores: Stores,
  warehouse: Warehouse,
  state: RoundState,
): Promise<void> {
  const { ledger } = stores;
  const { round, revisions } = state;
  const latest = revisions.at(-1)!;

  return withSpareDraft(stores, round, async (name) => {
    const standings = warehouse.standings(round, latest.revision);
    await writeStandings(ledger, round, name.draft, await standings.range(0, KEPT_STANDINGS));
    await noteHolders(ledger, draftOfLatest(round, name.draft, revisions), standings);
    await finishDraft(ledger, name);

    await ledger.transaction(async (sql) => {
      if (!(await showIfUnmoved(sql, state, name.draft))) return;

      await markResultArchived(sql, round.key);
      if (!state.result?.archived) await unrankRounds(sql, [round.key]);
      // Settling finds that it is no longer stuck.
      for (const kind of ["archive", "settle"] as const) await queueTasks(sql, kind, [round.key]);
    });
  });
}
