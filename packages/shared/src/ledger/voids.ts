// Reading voids, which settlement copies from the log.
import { roundKeyOf } from "../ranking/index.ts";
import type { Sql } from "./ledger.ts";

/** Names the task that carries out a board's voids. No round has this id. */
export function voidTaskKey(incarnation: string): string {
  return roundKeyOf(incarnation, "*voids");
}

/** Whether one of these boards has a void that is not done. Dry runs do not count. */
export async function hasPendingVoid(sql: Sql, incarnations: string[]): Promise<boolean> {
  const select = `SELECT 1 FROM board_void WHERE task_key IN (?) AND pending = TRUE
    AND NOT (definition -> '$.isDryRun' = TRUE) LIMIT 1`;
  return (await sql.rows(select, [incarnations.map(voidTaskKey)])).length > 0;
}
