import { STUCK_REASONS } from "@laurel/shared/contracts";
import { secondsSinceClose, TASK_KINDS, waitingRounds, type Sql } from "@laurel/shared/ledger";
import { parkedLetters, roundsStuck, roundWaitSeconds, tasksOwed } from "../metrics.ts";

/** Counting stops here, so that a long outage does not make it a burden. */
const MAX_COUNTED = 10_000;

/** Publishes the work that MySQL says is owed. Every copy reports the same figures. */
export async function measureBacklog(sql: Sql): Promise<void> {
  const [longest] = await waitingRounds(sql, 1);
  roundWaitSeconds.set(longest ? secondsSinceClose(longest) : 0);

  parkedLetters.set(await count(sql, "dead_letter"));
  for (const kind of TASK_KINDS) {
    tasksOwed.set({ kind }, await count(sql, "round_task WHERE kind = ?", [kind]));
  }
  for (const reason of Object.keys(STUCK_REASONS)) {
    roundsStuck.set({ reason }, await count(sql, "stuck_round WHERE reason = ?", [reason]));
  }
}

async function count(sql: Sql, from: string, values: unknown[] = []): Promise<number> {
  const [row] = await sql.rows<{ n: number }>(
    `SELECT COUNT(*) AS n FROM (SELECT 1 FROM ${from} LIMIT ${MAX_COUNTED}) AS counted`,
    values,
  );
  return row!.n;
}
