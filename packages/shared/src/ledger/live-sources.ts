import type { Sql } from "./ledger.ts";

/** Those of these boards that a live season may follow. */
export async function liveSourcesAmong(sql: Sql, incarnations: string[]): Promise<Set<string>> {
  if (incarnations.length === 0) return new Set();

  const rows = await sql.rows<{ incarnation: string }>(
    `SELECT source_incarnation AS incarnation FROM board WHERE source_incarnation IN (?)
       AND live_id IS NOT NULL AND definition -> '$.source.hasBeenLive' = TRUE`,
    [[...new Set(incarnations)]],
  );
  return new Set(rows.map(({ incarnation }) => incarnation));
}
