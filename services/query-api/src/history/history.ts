// A player's results, across MySQL and the archive. Both may hold a round for a while, so each
// round's published result decides whose row counts.
import { selectRounds, type Sql, type StoredRound } from "@laurel/shared/ledger";
import type { HistoryEntry } from "@laurel/shared/ranking";
import { requireWarehouse, type Stores } from "../stores.ts";

const MIN_ROWS_PER_STEP = 100;

export interface HistoryPlace {
  endsAt: number;
  roundKey: string;
}

export interface HistoryRequest {
  userId: string;
  incarnation: string | undefined;
  before: HistoryPlace | undefined;
  limit: number;
}

interface Row extends HistoryPlace {
  /** Undefined for a row from the archive. */
  draft?: number;
  rank: number;
  score: number;
}

function latestFirst(a: HistoryPlace, b: HistoryPlace): number {
  return b.endsAt - a.endsAt || Number(b.roundKey > a.roundKey) - Number(b.roundKey < a.roundKey);
}

/** Up to `limit` results, latest end first. */
export async function readHistory(
  stores: Stores,
  request: HistoryRequest,
): Promise<HistoryEntry[]> {
  const entries: HistoryEntry[] = [];

  for (let before = request.before; entries.length < request.limit;) {
    const { rows, reached } = await readRows(stores, {
      ...request,
      before,
      limit: Math.max(request.limit, MIN_ROWS_PER_STEP),
    });
    entries.push(...(await publishedOf(stores.ledger, rows, request.incarnation)));
    if (!reached) break;
    before = reached;
  }
  return entries.slice(0, request.limit);
}

/** Every row of both stores from `before` back to `reached`, which is undefined when none are left. */
async function readRows(
  stores: Stores,
  request: HistoryRequest,
): Promise<{ rows: Row[]; reached: HistoryPlace | undefined }> {
  const hot = await readHotRows(stores.ledger, request);
  const hotReached = hot.length >= request.limit ? hot.at(-1) : undefined;

  // Asked second: a round is marked archived before its rows leave MySQL, so none falls between.
  const newestArchived = await newestArchivedEnd(stores.ledger, request.incarnation);
  if (newestArchived === undefined) return { rows: hot, reached: hotReached };

  // Results newer than the archive are given without asking it, so they outlast its outages.
  const newer = hot.filter(({ endsAt }) => endsAt > newestArchived);
  if (newer.length > 0) return { rows: newer, reached: newer.at(-1) };

  const archived: Row[] = await requireWarehouse(stores).history(request);
  const archiveReached = archived.length >= request.limit ? archived.at(-1) : undefined;
  const [reached] = [hotReached, archiveReached]
    .filter((row) => row !== undefined)
    .sort(latestFirst);

  const rows = [...hot, ...archived].filter((row) => !reached || latestFirst(row, reached) <= 0);
  return { rows: rows.sort(latestFirst), reached };
}

/** A round may have several drafts, and a step never ends among them. */
async function readHotRows(sql: Sql, { userId, before, limit }: HistoryRequest): Promise<Row[]> {
  const select = `SELECT ends_at AS endsAt, round_key AS roundKey, draft, final_rank AS \`rank\`, score
    FROM user_score_history WHERE user_id = ?`;
  const { endsAt, roundKey } = before ?? { endsAt: Number.MAX_SAFE_INTEGER, roundKey: "" };

  const rows = await sql.rows<Row>(
    `${select} AND (ends_at < ? OR (ends_at = ? AND round_key < ?)) ORDER BY ends_at DESC, round_key DESC LIMIT ?`,
    [userId, endsAt, endsAt, roundKey, limit],
  );
  const last = rows[limit - 1];
  if (!last) return rows;

  const drafts = await sql.rows<Row>(`${select} AND ends_at = ? AND round_key = ?`, [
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

async function publishedOf(
  sql: Sql,
  rows: Row[],
  incarnation: string | undefined,
): Promise<HistoryEntry[]> {
  if (rows.length === 0) return [];

  const stored = await selectRounds(sql, { keys: rows.map((row) => row.roundKey) });
  const unlisted = new Map(stored.map((each) => [each.round.key, each]));

  return rows.flatMap((row) => {
    const found = unlisted.get(row.roundKey);
    if (!found || !counts(row, found) || (incarnation && found.round.incarnation !== incarnation))
      return [];
    unlisted.delete(row.roundKey);

    const { key: roundKey, boardId, roundId, rules } = found.round;
    const { endsAt, score, rank } = row;
    return {
      roundKey,
      boardId,
      roundId,
      endsAt,
      score,
      rank,
      decimals: rules.decimals,
      total: found.result!.total,
    };
  });
}

function counts({ draft }: Row, { result }: StoredRound): boolean {
  if (!result) return false;
  return draft === undefined ? result.archived : draft === result.storedDraft;
}
