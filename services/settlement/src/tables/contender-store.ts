// Reads the table round_score a whole round at a time. Small rounds are read together.
import { joinedSelect, SELECT_CONTENDERS, type Ledger, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { compareBytes, compareResults, type Contender, type Rules } from "@laurel/shared/ranking";

/** The most rows that a small round has. */
export const SMALL_ROUND = 200;

const QUICK_SORT_PLAYERS = 100_000;
const QUICK_SORT_PATIENCE_MS = 15_000;
const NO_TIE_INDEX = 2 ** 31 - 1;

export interface UnrankedPlayer {
  shard: number;
  userId: string;
}

type Row = Contender & UnrankedPlayer & { roundKey: string; listed: 0 | 1 };

const ofEachRound =
  (select: string) =>
  (keys: string[]): [string, string[]] => [keys.map(() => `(${select})`).join(" UNION ALL "), keys];

const selectFirstRows = joinedSelect<Row>(
  "roundKey",
  ofEachRound(`SELECT round_key AS roundKey, shard, listed, ${SELECT_CONTENDERS}
    WHERE round_key = ? LIMIT ${SMALL_ROUND + 1}`),
);

const selectRowBeyond = joinedSelect<{ roundKey: string }>(
  "roundKey",
  ofEachRound(
    `SELECT round_key AS roundKey FROM round_score WHERE round_key = ? LIMIT 1 OFFSET ${SMALL_ROUND}`,
  ),
);

export async function isSmallRound(sql: Sql, roundKey: string): Promise<boolean> {
  return (await selectRowBeyond(sql, roundKey)).length === 0;
}

/** MySQL is silent while it sorts a large round. Over a lesser one, silence is a dead connection. */
export async function patienceFor(sql: Sql, roundKey: string): Promise<number | undefined> {
  const beyond = await sql.rows("SELECT 1 FROM round_score WHERE round_key = ? LIMIT 1 OFFSET ?", [
    roundKey,
    QUICK_SORT_PLAYERS,
  ]);
  return beyond.length === 0 ? QUICK_SORT_PATIENCE_MS : undefined;
}

/** Everyone who holds a rank, as of one moment, in the order that the `Ranker` checks and needs. */
export async function* readContenders(
  ledger: Ledger,
  { key, rules }: RoundDefinition,
  pageSize: number,
): AsyncGenerator<Contender[]> {
  const rows = await selectFirstRows(ledger, key);
  if (rows.length <= SMALL_ROUND) {
    return yield rows.filter(({ listed }) => listed).sort((a, b) => compare(rules, a, b));
  }

  const bySubscore = rules.subscoreOrder ? `COALESCE(subscore, 0) ${rules.subscoreOrder},` : "";
  yield* ledger.pages<Contender>(
    `SELECT /*+ SET_VAR(sort_buffer_size = 64M) */ ${SELECT_CONTENDERS} WHERE round_key = ? AND listed
     ORDER BY score ${rules.order}, ${bySubscore} finished_at, COALESCE(tie_index, ${NO_TIE_INDEX}), user_id`,
    [key],
    pageSize,
    await patienceFor(ledger, key),
  );
}

function compare(rules: Rules, a: Contender, b: Contender): number {
  return (
    compareResults(rules, a, b) ||
    (a.tieIndex ?? NO_TIE_INDEX) - (b.tieIndex ?? NO_TIE_INDEX) ||
    compareBytes(a.userId, b.userId)
  );
}

/** Up to `limit` of those who have a row and hold no rank. */
export async function readUnranked(
  ledger: Ledger,
  roundKey: string,
  limit: number,
): Promise<UnrankedPlayer[]> {
  const rows = await selectFirstRows(ledger, roundKey);
  if (rows.length <= SMALL_ROUND) return rows.filter(({ listed }) => !listed).slice(0, limit);

  const select =
    "SELECT shard, user_id AS userId FROM round_score WHERE round_key = ? AND NOT listed LIMIT ?";
  const patienceMs = await patienceFor(ledger, roundKey);
  const found: UnrankedPlayer[] = [];

  for await (const page of ledger.pages<UnrankedPlayer>(
    select,
    [roundKey, limit],
    limit,
    patienceMs,
  ))
    found.push(...page);
  return found;
}

export async function hasRows(sql: Sql, roundKey: string): Promise<boolean> {
  return (await selectFirstRows(sql, roundKey)).length > 0;
}
