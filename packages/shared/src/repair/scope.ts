import { UserError } from "../config/index.ts";
import {
  findBoard,
  findRoundByKey,
  selectRounds,
  type RoundFilter,
  type Sql,
  type StoredRound,
} from "../ledger/index.ts";
import { roundKeyOf } from "../ranking/index.ts";
import { chunksOf } from "../runtime/index.ts";
import type { Check } from "./findings.ts";

/** Which rounds a tool works on. With no field set, all of them, and what belongs to no board. */
export interface Scope {
  boardId?: string;
  roundId?: string;
  /** Just these round keys, for a second look. */
  only?: string[];
  /** Round keys that an earlier check found wrong. */
  without?: Set<string>;
}

const PAGE_ROUNDS = 5000;

export function isInScope(scope: Scope, names: { boardId?: string; roundId?: string }): boolean {
  return (
    (scope.boardId === undefined || scope.boardId === names.boardId) &&
    (scope.roundId === undefined || scope.roundId === names.roundId)
  );
}

/** A misspelt name must not pass for a board with nothing wrong. */
export async function requireScope(sql: Sql, { boardId, roundId }: Scope): Promise<void> {
  if (boardId === undefined) return;

  const board = await findBoard(sql, boardId);
  if (!board) throw new UserError(`There is no board "${boardId}". \`laurel boards\` lists them.`);
  if (roundId === undefined) return;

  if (!(await findRoundByKey(sql, roundKeyOf(board.incarnation, roundId)))) {
    throw new UserError(`"${boardId}" has no round "${roundId}". \`laurel rounds\` lists them.`);
  }
}

/** `requireScope` as a step among the checks, for when MySQL has its boards back. */
export function checkScope(sql: Sql): Check {
  return {
    name: "the names given",
    async *run(scope) {
      await requireScope(sql, scope);
      yield* [];
    },
  };
}

/** The scope's rounds that have started and pass a filter, a page at a time. */
export async function* roundPages(
  sql: Sql,
  { boardId, roundId, only, without }: Scope,
  filter: RoundFilter = {},
): AsyncGenerator<StoredRound[]> {
  for (const keys of only ? chunksOf(only, PAGE_ROUNDS) : [undefined]) {
    const query = { ...filter, started: true, onLiveBoard: true, boardId, roundId, keys };

    for (let after: string | undefined = ""; after !== undefined;) {
      const page = await selectRounds(sql, {
        ...query,
        afterKey: after,
        order: "key",
        limit: PAGE_ROUNDS,
      });
      const wanted = page.filter(({ round }) => !without?.has(round.key));
      if (wanted.length > 0) yield wanted;
      after = page[PAGE_ROUNDS - 1]?.round.key;
    }
  }
}

export async function* roundsIn(
  sql: Sql,
  scope: Scope,
  filter?: RoundFilter,
): AsyncGenerator<StoredRound> {
  for await (const page of roundPages(sql, scope, filter)) yield* page;
}

/** While a player is being erased, the stores disagree about them for a moment. */
export async function isErasing(sql: Sql): Promise<boolean> {
  return (await sql.rows("SELECT 1 FROM erasure WHERE done_at IS NULL LIMIT 1")).length > 0;
}
