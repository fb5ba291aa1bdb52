// Reading voids, which settlement copies from the log.
import { roundKeyOf } from "../ranking/index.ts";
import { joinedSelect } from "./joined.ts";
import type { Sql } from "./ledger.ts";

/** Names the task that carries out a board's voids. No round has this id. */
export function voidTaskKey(incarnation: string): string {
  return roundKeyOf(incarnation, "*voids");
}

const selectPending = joinedSelect<{ taskKey: string }>("taskKey", (keys) => [
  `SELECT DISTINCT task_key AS taskKey FROM board_void WHERE task_key IN (?) AND pending = TRUE
   AND NOT (definition -> '$.isDryRun' = TRUE)`,
  [keys],
]);

/** Whether one of these boards has a void that is not done. Dry runs do not count. */
export async function hasPendingVoid(sql: Sql, incarnations: string[]): Promise<boolean> {
  const found = await Promise.all(
    incarnations.map((each) => selectPending(sql, voidTaskKey(each))),
  );
  return found.flat().length > 0;
}
