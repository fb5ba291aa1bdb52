// ClickHouse's standings against MySQL's, for the settled rounds that both hold.
import { isDeepStrictEqual } from "node:util";
import {
  findRoundByKey,
  LedgerStandings,
  queueTasks,
  type RoundResult,
  type Sql,
  type StoredRound,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { differingPlaces } from "@laurel/shared/ranking";
import {
  isErasing,
  moving,
  REPLAY,
  roundPages,
  Tally,
  type Check,
  type Finding,
} from "@laurel/shared/repair";
import { chunksOf, groupBy } from "@laurel/shared/runtime";
import { copyRounds } from "../standings/copy.ts";
import { batchesOf, type SettledRound } from "../standings/rules.ts";
import { ROUNDS_PER_STEP } from "../standings/sync.ts";
import type { Stores } from "../stores.ts";
import { readErasureMarks } from "../tables/progress.ts";
import { readCurrentCopies } from "../tables/round-copies.ts";
import { readStandings, ROWS_PER_BATCH } from "../tables/standing-rows.ts";

/** Makes a new copy whatever ClickHouse holds, where a `sync` task would trust a right digest. */
export async function copyAgain(
  stores: Stores,
  round: RoundDefinition,
  result: RoundResult,
): Promise<void> {
  const current = (await readCurrentCopies(stores.warehouse, [round.key])).get(round.key);
  const copied = await copyRounds(stores, [{ round, result, current }]);
  if (copied.size > 0) await queueTasks(stores.ledger, "sync", [round.key]);
}

export function checkCopies(stores: Stores): Check {
  return {
    name: "ClickHouse's standings with MySQL's",
    async *run(scope, advance): AsyncGenerator<Finding> {
      for await (const page of roundPages(stores.ledger, scope, {
        settled: true,
        archived: false,
      })) {
        for (const chunk of chunksOf(page, ROUNDS_PER_STEP))
          yield* checkRounds(stores, chunk, advance);
      }
    },
  };
}

async function* checkRounds(
  stores: Stores,
  stored: StoredRound[],
  advance: (count: number) => void,
): AsyncGenerator<Finding> {
  const { ledger, warehouse } = stores;
  const keys = stored.map(({ round }) => round.key);
  const marks = await readErasureMarks(ledger, keys);
  const owed = await owedRounds(ledger, keys);
  const copies = await readCurrentCopies(warehouse, keys);
  const rounds = stored.map(({ round, result }) => ({
    round,
    result: result!,
    current: copies.get(round.key),
  }));

  for (const batch of batchesOf(rounds)) {
    for (const [{ round, result }, what] of await faultsIn(stores, batch, advance)) {
      const finding = { store: "ClickHouse", round, what } as const;
      const isStill =
        isDeepStrictEqual(result, (await findRoundByKey(ledger, round.key))?.result) &&
        marks.get(round.key) === (await readErasureMarks(ledger, [round.key])).get(round.key);

      if (!isStill) yield moving("ClickHouse", round);
      else if (owed.has(round.key)) {
        const progress = await rowsBeingCopied(stores, round);
        yield {
          ...finding,
          state: "behind",
          cure: "start analytics-sync, or read its log",
          progress,
        };
      } else {
        yield {
          ...finding,
          state: "differs",
          cure: REPLAY,
          mend: () => copyAgain(stores, round, result),
        };
      }
    }
  }
}

/** The rounds that the sync is about to copy, or to erase a player from. */
async function owedRounds(sql: Sql, roundKeys: string[]): Promise<Set<string>> {
  if (await isErasing(sql)) return new Set(roundKeys);

  const rows = await sql.rows<{ roundKey: string }>(
    "SELECT round_key AS roundKey FROM round_task WHERE kind = 'sync' AND round_key IN (?)",
    [roundKeys],
  );
  return new Set(rows.map(({ roundKey }) => roundKey));
}

async function faultsIn(
  { ledger, warehouse }: Stores,
  batch: SettledRound[],
  advance: (count: number) => void,
): Promise<[SettledRound, string][]> {
  const held = batch.filter(({ result, current }) => current?.revision === result.revision);
  const copyIds = held.map(({ current }) => current!.copyId);
  const wrong = new Map(held.map((each) => [each, new Tally()]));
  const longest = Math.max(...held.map(({ result }) => result.total));

  for (let offset = 0; offset <= longest; offset += ROWS_PER_BATCH) {
    const copied = groupBy(await readStandings(warehouse, copyIds, offset), (row) => row.copyId);
    for (const [{ round, result, current }, tally] of wrong) {
      const original = new LedgerStandings(ledger, round, result.storedDraft);
      const expected = await original.range(offset, ROWS_PER_BATCH);

      for (const id of differingPlaces(expected, copied.get(current!.copyId) ?? [])) tally.add(id);
      advance(expected.length);
    }
  }

  return batch.flatMap((each): [SettledRound, string][] => {
    const tally = wrong.get(each);
    if (!tally) return [[each, `the standings of revision ${each.result.revision} are missing`]];
    return tally.count > 0 ? [[each, `standings differ from MySQL's for ${tally}`]] : [];
  });
}

async function rowsBeingCopied({ warehouse }: Stores, round: RoundDefinition): Promise<number> {
  const [row] = await warehouse.rows<{ rows: number }>(
    `SELECT count() AS rows FROM standing_rows
     WHERE copy_id IN (SELECT copy_id FROM round_copies WHERE round_key = {key:String})`,
    { key: round.key },
  );
  return row!.rows;
}
