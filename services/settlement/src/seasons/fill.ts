// Works out which source rounds a derived round still needs, and sends them.
import {
  boardsDerivedFrom,
  findIncarnation,
  findRoundByKey,
  queueTasks,
  selectRounds,
  type Sql,
  type StoredRound,
} from "@laurel/shared/ledger";
import { FOLD_WITHDRAWN, type RoundDefinition } from "@laurel/shared/log";
import { waitForRound } from "../apply/wait-for-round.ts";
import type { Stores } from "../stores.ts";
import { NOT_FOLDED, readFolds } from "./fold-store.ts";
import { sendFold } from "./send-fold.ts";

interface Owed {
  sourceKey: string;
  /** Null while the source round has not settled. */
  version: number | null;
}

/** The `fold` task: a source round has a new revision. */
export async function foldRound(stores: Stores, roundKey: string): Promise<void> {
  const source = await findRoundByKey(stores.ledger, roundKey);
  if (!source?.result) return;

  for (const derived of await derivedRoundsOwed(stores.ledger, source)) {
    await foldOnce(stores, derived, roundKey, source.result.revision);
  }
}

/** The `fill` task: a derived round is new, or its end has moved. */
export async function fillRound(stores: Stores, roundKey: string): Promise<void> {
  const derived = await findRoundByKey(stores.ledger, roundKey);
  if (!derived || derived.round.archivedAt !== null) return;

  for (const { sourceKey, version } of await owedTo(stores.ledger, derived.round)) {
    if (version !== null) await foldOnce(stores, derived, sourceKey, version);
  }
}

/** Whether a derived round holds exactly the latest revision of every source round that counts. */
export async function isFullyFolded({ ledger }: Stores, round: RoundDefinition): Promise<boolean> {
  if (round.archivedAt !== null) {
    // It takes no more folds, so it waits only for one that has begun.
    return [...(await readFolds(ledger, round)).values()].every(
      ({ begun, ended }) => begun === ended,
    );
  }

  const owed = await owedTo(ledger, round);
  if (owed.some(({ version }) => version !== null)) await queueTasks(ledger, "fill", [round.key]);
  return owed.length === 0;
}

/** The derived rounds that count a settled source round, and lack its latest revision. */
export async function derivedRoundsOwed(
  sql: Sql,
  { round, result }: StoredRound,
): Promise<StoredRound[]> {
  const owed: StoredRound[] = [];

  for (const board of await boardsDerivedFrom(sql, round.incarnation)) {
    const counting = await selectRounds(sql, {
      incarnation: board.incarnation,
      covers: round.endsAt!,
      markedArchived: false,
    });
    for (const derived of counting) {
      if (!(await hasFolded(sql, derived.round, round.key, result!.revision))) owed.push(derived);
    }
  }
  return owed;
}

export async function owedTo(sql: Sql, derived: RoundDefinition): Promise<Owed[]> {
  const board = await findIncarnation(sql, derived.incarnation);
  const folds = await readFolds(sql, derived);
  const counting = await sql.rows<Owed>(
    `SELECT g.round_key AS sourceKey, r.revision AS version
     FROM game_round g LEFT JOIN round_result r ON r.round_key = g.round_key
     WHERE g.incarnation = ? AND g.phase <> 'cancelled' AND g.ends_at > ? AND g.ends_at <= ? ORDER BY g.ends_at`,
    [board?.source?.incarnation, derived.startsAt, derived.endsAt ?? Number.MAX_SAFE_INTEGER],
  );

  const owed = counting.filter(({ sourceKey, version }) => {
    const { begun, ended } = folds.get(sourceKey) ?? NOT_FOLDED;
    folds.delete(sourceKey);
    return version === null || ended < Math.max(version, begun);
  });

  // What is left was folded before the derived round was closed at an earlier time.
  const strays = [...folds].filter(([, { ended }]) => ended !== FOLD_WITHDRAWN);
  return [...owed, ...strays.map(([sourceKey]) => ({ sourceKey, version: FOLD_WITHDRAWN }))];
}

async function hasFolded(
  sql: Sql,
  derived: RoundDefinition,
  sourceKey: string,
  version: number,
): Promise<boolean> {
  const { ended } = (await readFolds(sql, derived, sourceKey)).get(sourceKey) ?? NOT_FOLDED;
  return ended >= version;
}

/** Folds under way in this process. Sending one twice is harmless, but costs as much again. */
const sending = new Map<string, Promise<void>>();

async function foldOnce(
  stores: Stores,
  derived: StoredRound,
  sourceKey: string,
  version: number,
): Promise<void> {
  const name = `${derived.round.key}:${sourceKey}:${version}`;
  const send = async (): Promise<void> => {
    // In a replay, the fold may be in the log already.
    await waitForRound(stores, derived.round);
    if (await hasFolded(stores.ledger, derived.round, sourceKey, version)) return;

    const source = await findRoundByKey(stores.ledger, sourceKey);
    if (!source?.result) throw new Error("a source round is not settled in this database yet");
    await sendFold(stores, {
      derived,
      source: source.round,
      result: source.result,
      withdraw: version === FOLD_WITHDRAWN,
    });
  };

  if (!sending.has(name))
    sending.set(
      name,
      send().finally(() => sending.delete(name)),
    );
  await sending.get(name);
}
