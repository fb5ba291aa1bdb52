import { selectRounds, type Sql } from "@laurel/shared/ledger";
import { isPseudonym, type HistoryEntry } from "@laurel/shared/ranking";
import { OF_PLAYER, type Warehouse } from "@laurel/shared/warehouse";
import { requireWarehouse, type Stores } from "../stores.ts";
import type { HistoryRequest, HistoryRow, HistorySources } from "./merge.ts";

export function historySources(stores: Stores): HistorySources {
  const { ledger } = stores;
  return {
    ledgerRows: (request) => readLedgerRows(ledger, request),
    archivedRows: (request) => readArchivedHistory(requireWarehouse(stores), request),
    newestArchivedEnd: (incarnation) => newestArchivedEnd(ledger, incarnation),
    rounds: (keys) => selectRounds(ledger, { keys }),
  };
}

/** A round may have several drafts, and a step never ends among them. */
async function readLedgerRows(
  sql: Sql,
  { userId, before, limit }: HistoryRequest,
): Promise<HistoryRow[]> {
  const select = `SELECT ends_at AS endsAt, round_key AS roundKey, draft, final_rank AS \`rank\`, score
    FROM user_score_history WHERE user_id = ?`;
  const { endsAt, roundKey } = before ?? { endsAt: Number.MAX_SAFE_INTEGER, roundKey: "" };

  const rows = await sql.rows<HistoryRow>(
    `${select} AND (ends_at < ? OR (ends_at = ? AND round_key < ?)) ORDER BY ends_at DESC, round_key DESC LIMIT ?`,
    [userId, endsAt, endsAt, roundKey, limit],
  );
  const last = rows[limit - 1];
  if (!last) return rows;

  const drafts = await sql.rows<HistoryRow>(`${select} AND ends_at = ? AND round_key = ?`, [
    userId,
    last.endsAt,
    last.roundKey,
  ]);
  return [...rows, ...drafts];
}

async function newestArchivedEnd(
  sql: Sql,
  incarnation: string | undefined,
): Promise<number | undefined> {
  const [newest] = await sql.rows<{ endsAt: number | null }>(
    `SELECT MAX(ends_at) AS endsAt FROM round_result WHERE archived = TRUE ${incarnation ? "AND incarnation = ?" : ""}`,
    [incarnation],
  );
  return newest?.endsAt ?? undefined;
}

/** Latest revisions, by end and then round key, both descending. */
export async function readArchivedHistory(
  warehouse: Warehouse,
  { userId, incarnation, before, limit }: HistoryRequest,
): Promise<HistoryEntry[]> {
  if (isPseudonym(userId)) return [];

  const conditions = [
    `(incarnation, round_key) IN (
      SELECT incarnation, round_key FROM round_copies WHERE copy_id IN (SELECT copy_id FROM results))`,
    incarnation !== undefined && "incarnation = {incarnation:String}",
    before && "(ends_at, round_key) < ({endsAt:Int64}, {roundKey:String})",
  ];
  return warehouse.rows(
    `WITH results AS (SELECT copy_id, rank, score FROM standing_rows WHERE ${OF_PLAYER})
     SELECT round_key AS roundKey, board_id AS boardId, round_id AS roundId, ends_at AS endsAt,
       score, decimals, rank, total
     FROM results
     JOIN (SELECT * FROM current_copies WHERE ${conditions.filter(Boolean).join(" AND ")}) AS rounds
       USING copy_id
     ORDER BY ends_at DESC, round_key DESC LIMIT {limit:UInt32}`,
    { userId, incarnation, ...before, limit },
  );
}
