// A player's results, across MySQL and the archive. Both may hold a round for a while, so each
// round's published result decides whose row counts.
import { isWithin, type BoardLimit } from "@laurel/shared/contracts";
import type { StoredRound } from "@laurel/shared/ledger";
import type { HistoryEntry } from "@laurel/shared/ranking";

const MIN_ROWS_PER_STEP = 100;

export interface HistoryPlace {
  endsAt: number;
  roundKey: string;
}

export interface HistoryRequest {
  userId: string;
  /** Only this board's rounds. */
  incarnation?: string;
  /** Only the rounds of boards within this limit. */
  boards?: BoardLimit;
  /** Only what comes after this place in a history. */
  before?: HistoryPlace;
  limit: number;
}

export interface HistoryRow extends HistoryPlace {
  /** Undefined for a row from the archive. */
  draft?: number;
  rank: number;
  score: number;
}

/** Rows come latest first. */
export interface HistorySources {
  /** `limit` rows of any board and draft, and then every draft of the last one's round. */
  ledgerRows(request: HistoryRequest): Promise<HistoryRow[]>;
  archivedRows(request: HistoryRequest): Promise<HistoryRow[]>;
  newestArchivedEnd(incarnation: string | undefined): Promise<number | undefined>;
  rounds(keys: string[]): Promise<StoredRound[]>;
}

function latestFirst(a: HistoryPlace, b: HistoryPlace): number {
  return b.endsAt - a.endsAt || Number(b.roundKey > a.roundKey) - Number(b.roundKey < a.roundKey);
}

/** Up to `limit` results, latest end first. */
export async function readHistory(
  sources: HistorySources,
  request: HistoryRequest,
  minRowsPerStep = MIN_ROWS_PER_STEP,
): Promise<HistoryEntry[]> {
  const entries: HistoryEntry[] = [];
  const limit = Math.max(request.limit, minRowsPerStep);

  for (let before = request.before; entries.length < request.limit;) {
    const { rows, reached } = await readRows(sources, { ...request, before, limit });
    if (rows.length > 0) {
      const rounds = await sources.rounds(rows.map((row) => row.roundKey));
      entries.push(...publishedOf(rows, rounds, request));
    }
    if (!reached) break;
    before = reached;
  }
  return entries.slice(0, request.limit);
}

/** Every row of both stores from `before` back to `reached`, which is undefined when none are left. */
async function readRows(
  sources: HistorySources,
  request: HistoryRequest,
): Promise<{ rows: HistoryRow[]; reached: HistoryPlace | undefined }> {
  const endOf = (rows: HistoryRow[]): HistoryRow | undefined =>
    rows.length >= request.limit ? rows.at(-1) : undefined;
  const inLedger = await sources.ledgerRows(request);

  // Asked second: a round is marked archived before its rows leave MySQL, so none falls between.
  const newestArchived = await sources.newestArchivedEnd(request.incarnation);
  if (newestArchived === undefined) return { rows: inLedger, reached: endOf(inLedger) };

  // Results newer than the archive are given without asking it, so they outlast its outages.
  const newer = inLedger.filter(({ endsAt }) => endsAt > newestArchived);
  if (newer.length > 0) return { rows: newer, reached: newer.at(-1) };

  const archived = await sources.archivedRows(request);
  const [reached] = [endOf(inLedger), endOf(archived)]
    .filter((row) => row !== undefined)
    .sort(latestFirst);

  const rows = [...inLedger, ...archived].sort(latestFirst);
  return { rows: rows.filter((row) => !reached || latestFirst(row, reached) <= 0), reached };
}

function publishedOf(
  rows: HistoryRow[],
  rounds: StoredRound[],
  { incarnation, boards = null }: HistoryRequest,
): HistoryEntry[] {
  const wanted = rounds.filter(
    ({ round }) =>
      (!incarnation || round.incarnation === incarnation) && isWithin(boards, round.boardId),
  );
  const unlisted = new Map(wanted.map((each) => [each.round.key, each]));

  return rows.flatMap((row) => {
    const found = unlisted.get(row.roundKey);
    if (!found || !counts(row, found)) return [];
    unlisted.delete(row.roundKey);

    const { boardId, roundId, rules } = found.round;
    const { roundKey, endsAt, score, rank } = row;
    const { total } = found.result!;
    return { roundKey, boardId, roundId, endsAt, score, rank, decimals: rules.decimals, total };
  });
}

function counts({ draft }: HistoryRow, { result }: StoredRound): boolean {
  if (!result) return false;
  return draft === undefined ? result.archived : draft === result.storedDraft;
}
