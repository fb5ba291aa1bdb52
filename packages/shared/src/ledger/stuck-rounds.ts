// The table stuck_round: the rounds that settlement cannot take further without an operator.
import type { StuckReason } from "../contracts/index.ts";
import { joinedWrite } from "./joined.ts";
import type { Sql } from "./ledger.ts";

const clearStuckReason = joinedWrite((sql, roundKeys: string[]) =>
  sql.run("DELETE FROM stuck_round WHERE round_key IN (?)", [roundKeys]),
);

/** With no reason, the round is no longer stuck. */
export async function saveStuckReason(
  sql: Sql,
  roundKey: string,
  reason: StuckReason | undefined,
): Promise<void> {
  await (reason
    ? sql.run("REPLACE INTO stuck_round (round_key, reason) VALUES (?)", [[roundKey, reason]])
    : clearStuckReason(sql, roundKey));
}

/** By round key. */
export async function readStuckReasons(sql: Sql, limit: number): Promise<Map<string, StuckReason>> {
  const rows = await sql.rows<{ roundKey: string; reason: StuckReason }>(
    "SELECT round_key AS roundKey, reason FROM stuck_round LIMIT ?",
    [limit],
  );
  return new Map(rows.map(({ roundKey, reason }) => [roundKey, reason]));
}
