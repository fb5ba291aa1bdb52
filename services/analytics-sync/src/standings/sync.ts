import { dueTasks, finishTask, postponeTask, selectRounds, type Task } from "@laurel/shared/ledger";
import { roundsSynced } from "../metrics.ts";
import type { Stores } from "../stores.ts";
import { markSynced, unmarkSynced } from "../tables/progress.ts";
import { readCurrentCopies } from "../tables/round-copies.ts";
import { copyRounds } from "./copy.ts";
import { readBack } from "./read-back.ts";
import { batchesOf, canBeCopied, isStillGood, type SettledRound } from "./rules.ts";

export const ROUNDS_PER_STEP = 200;

const RETRY_MS = 10_000;

const keyOf = ({ round }: SettledRound): string => round.key;

/** The rounds that are still owed: settled, on a live board, and not behind what ClickHouse has. */
async function loadRounds({ ledger, warehouse }: Stores, tasks: Task[]): Promise<SettledRound[]> {
  const roundKeys = tasks.map((task) => task.roundKey);
  const stored = await selectRounds(ledger, { keys: roundKeys, onLiveBoard: true });
  const copies = await readCurrentCopies(warehouse, roundKeys);

  return stored.flatMap(({ round, result }) => {
    const current = copies.get(round.key);
    return result && result.revision >= (current?.revision ?? 0) ? { round, result, current } : [];
  });
}

/** Those that ClickHouse holds already, as reading them back shows. */
async function findHeld({ warehouse }: Stores, rounds: SettledRound[]): Promise<SettledRound[]> {
  const listed = rounds.filter(({ result, current }) => current?.revision === result.revision);
  const contents = await readBack(
    warehouse,
    listed.map(({ result, current }) => ({ copyId: current!.copyId, total: result.total })),
  );

  return listed.filter(({ result }, i) => isStillGood(contents[i]!, result));
}

/** Gives the rounds that should be tried again. */
async function syncBatch(stores: Stores, rounds: SettledRound[]): Promise<string[]> {
  const { ledger, logger } = stores;
  const held = await findHeld(stores, rounds);
  const owed = rounds.filter((round) => !held.includes(round));
  await unmarkSynced(ledger, owed.map(keyOf));

  const inLedger = owed.filter(({ result }) => canBeCopied(result));
  const copied = await copyRounds(stores, inLedger);
  const whole = [...held, ...owed.filter((round) => copied.has(keyOf(round)))];
  await markSynced(
    ledger,
    whole.map(({ result }) => result),
  );
  roundsSynced.inc({ outcome: "held" }, whole.length);

  for (const failed of owed.filter((round) => !whole.includes(round))) {
    const names = { board: failed.round.boardId, round: failed.round.roundId };
    const isLost = !inLedger.includes(failed);
    roundsSynced.inc({ outcome: isLost ? "lost" : "retried" });

    if (isLost) logger.error(names, "ClickHouse lacks an archived round; run `laurel replay`");
    else logger.warn(names, "the standings changed while being copied, or are not as published");
  }
  return inLedger.map(keyOf).filter((roundKey) => !copied.has(roundKey));
}

/** Does the `sync` tasks that are due, and gives how many there were. Safe to run twice at once. */
export async function syncStandings(stores: Stores): Promise<number> {
  const { ledger } = stores;
  const due = await dueTasks(ledger, ["sync"], ROUNDS_PER_STEP);
  if (due.length === 0) return 0;

  const tasks = new Map(due.map((task) => [task.roundKey, task]));
  for (const batch of batchesOf(await loadRounds(stores, due))) {
    const toRetry = await syncBatch(stores, batch);
    const done = batch.map(keyOf).filter((roundKey) => !toRetry.includes(roundKey));

    for (const roundKey of toRetry) await postponeTask(ledger, tasks.get(roundKey)!, RETRY_MS);
    await Promise.all(done.map((roundKey) => finishTask(ledger, tasks.get(roundKey)!)));
    for (const roundKey of batch.map(keyOf)) tasks.delete(roundKey);
  }

  await Promise.all(Array.from(tasks.values(), (needless) => finishTask(ledger, needless)));
  return due.length;
}
