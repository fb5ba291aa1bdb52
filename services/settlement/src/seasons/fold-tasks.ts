// The two tasks that send folds: from a source round to its seasons, and to a season from its sources.
import {
  findRoundByKey,
  FOLD_SOURCES,
  queueTasks,
  readTasks,
  type RoundResult,
  type StoredRound,
} from "@laurel/shared/ledger";
import { FOLD_WITHDRAWN } from "@laurel/shared/log";
import { chunksOf } from "@laurel/shared/runtime";
import { waitForRound } from "../apply/wait-for-round.ts";
import { FairQueue } from "../coordinate/fair-queue.ts";
import { withdrawPasses } from "../live/send-pass.ts";
import { isFrozen, nextStep } from "../round/next-step.ts";
import { readWholeState } from "../round/state.ts";
import type { NotYet, Stores } from "../stores.ts";
import { isSmallRound, SMALL_ROUND } from "../tables/contender-store.ts";
import { readFoldOf } from "../tables/fold-store.ts";
import { LIVE_WITHDRAWN, owedFolds, type OwedFold } from "./owed.ts";
import { sendFold } from "./send-fold.ts";
import { readSources, seasonsOwed } from "./sources.ts";

/** A small fold mostly waits for its records to be applied, so a season is sent several at once. */
const FOLDS_AT_ONCE = 16;
/** A large one holds many results in memory, and scores queue behind its chunks. */
const largeFolds = new FairQueue(3);

/** For a source round that has a new revision. */
export async function foldIntoSeasons(stores: Stores, sourceKey: string): Promise<void> {
  const source = await findRoundByKey(stores.ledger, sourceKey);
  if (!source?.result) return;

  const fold = { sourceKey, version: source.result.revision };
  const seasons = await seasonsOwed(stores.ledger, source);
  await Promise.all(seasons.map((season) => foldOnce(stores, season, fold)));
}

/** For a season that is new, whose end has moved, or that cannot settle for lack of a fold. */
export async function foldSources(stores: Stores, seasonKey: string): Promise<NotYet | void> {
  const season = await readWholeState(stores, seasonKey);
  if (!season) return;

  if (season.round.rules.live && season.revisions.length === 0 && !isFrozen(season)) {
    const unsettled = season.sources.filter(({ version }) => version === null);
    await queueTasks(
      stores.ledger,
      "live",
      unsettled.map(({ sourceKey }) => sourceKey),
    );
  }

  const step = nextStep(season);
  for (const folds of chunksOf(step.kind === "fold" ? step.folds : [], FOLDS_AT_ONCE)) {
    await Promise.all(folds.map((fold) => foldOnce(stores, season, fold)));
  }

  // Nothing asks for this task again when ClickHouse is mended.
  if (season.sources.some(({ isUnreadable }) => isUnreadable)) return { retryInMs: 10_000 };
}

/**
 * The source rounds of every fold that is due or under way. A task stays in MySQL until the last
 * record of its folds has been applied.
 */
export async function sourcesBeingFolded(stores: Stores): Promise<Set<string>> {
  const { ledger: sql } = stores;
  const sourceKeys = new Set<string>();

  for (const { kind, roundKey } of await readTasks(sql, ["fold", FOLD_SOURCES])) {
    if (kind === "fold") sourceKeys.add(roundKey);

    const season = kind === FOLD_SOURCES && (await findRoundByKey(sql, roundKey))?.round;
    const owed = season ? owedFolds(season, await readSources(stores, season)) : [];
    for (const { sourceKey } of owed) sourceKeys.add(sourceKey);
  }
  return sourceKeys;
}

/** Folds under way in this process. Sending one twice is harmless, but costs as much again. */
const sending = new Map<string, Promise<void>>();

async function foldOnce(stores: Stores, season: StoredRound, fold: OwedFold): Promise<void> {
  const name = `${season.round.key}:${fold.sourceKey}:${fold.version}`;

  if (!sending.has(name)) {
    const sent = foldUnlessLogged(stores, season, fold).finally(() => sending.delete(name));
    sending.set(name, sent);
  }
  await sending.get(name);
}

async function foldUnlessLogged(
  stores: Stores,
  derived: StoredRound,
  { sourceKey, version }: OwedFold,
): Promise<void> {
  // In a replay, the fold may be in the log already.
  await waitForRound(stores, derived.round);
  if (version === LIVE_WITHDRAWN) return withdrawPasses(stores, derived.round, sourceKey);
  if ((await readFoldOf(stores.ledger, derived.round, sourceKey)).ended >= version) return;

  const send = async (): Promise<void> => {
    const { round: source, result } = await readSettled(stores, sourceKey);
    await sendFold(stores, { derived, source, result, withdraw: version === FOLD_WITHDRAWN });
  };
  const isSmall =
    (await readSettled(stores, sourceKey)).result.total <= SMALL_ROUND &&
    (await isSmallRound(stores.ledger, sourceKey));
  await (isSmall ? send() : largeFolds.run(derived.round.incarnation, send));
}

async function readSettled(
  { ledger }: Stores,
  roundKey: string,
): Promise<StoredRound & { result: RoundResult }> {
  const stored = await findRoundByKey(ledger, roundKey);
  if (!stored?.result) throw new Error("a source round is not settled in this database yet");
  return { ...stored, result: stored.result };
}
