// Reads how seasons and their source rounds stand with each other.
import {
  boardsDerivedFrom,
  findIncarnation,
  readRevisions,
  selectRoundKeys,
  selectRounds,
  type Sql,
  type StoredRound,
} from "@laurel/shared/ledger";
import { FOLD_WITHDRAWN, type RoundDefinition } from "@laurel/shared/log";
import type { StateStores } from "../stores.ts";
import { readFoldOf, readFolds } from "../tables/fold-store.ts";
import { sourcesHeldBy } from "../tables/live-fold-store.ts";
import { foldStatus, LIVE_WITHDRAWN, owedFolds, sourceRoundsOf, type SourceRound } from "./owed.ts";

export async function readSources(
  { ledger: sql, warehouse }: StateStores,
  season: RoundDefinition,
): Promise<SourceRound[]> {
  const source = season.rules.derived && (await findIncarnation(sql, season.incarnation))?.source;
  if (!source) return [];

  const live = season.rules.live && (await sourcesHeldBy(sql, season.key));
  const folds = await readFolds(sql, season);
  const counted = await selectRoundKeys(sql, {
    incarnation: source.incarnation,
    endsAfter: season.startsAt,
    endsBy: season.endsAt ?? Number.MAX_SAFE_INTEGER,
    order: "earliest end",
  });
  const sources = sourceRoundsOf(counted, folds, live);

  const keys = owedFolds(season, sources)
    .filter(({ version }) => version !== LIVE_WITHDRAWN)
    .map(({ sourceKey }) => sourceKey);
  if (keys.length === 0) return sources;

  const lost = await selectRoundKeys(sql, {
    keys,
    archived: true,
    inWarehouse: warehouse ? false : undefined,
  });
  const lostKeys = new Set(lost.map(({ roundKey }) => roundKey));
  return sources.map((each) => ({ ...each, isUnreadable: lostKeys.has(each.sourceKey) }));
}

/** Whether a season waits for a source round that an operator must mend. */
export async function awaitsLostSource(
  sql: Sql,
  season: RoundDefinition,
  sources: SourceRound[],
): Promise<boolean> {
  const awaited = sources.filter((source) => foldStatus(season, source) === "awaited");
  if (awaited.length === 0) return false;
  if (awaited.some(({ isUnreadable }) => isUnreadable)) return true;

  const keys = awaited.map(({ sourceKey }) => sourceKey);
  const frozen = await selectRoundKeys(sql, { keys, frozen: true, archived: false, limit: 1 });
  if (frozen.length > 0) return true;

  // A fold is logged after its revision, so a fold with none means that the revision was lost.
  for (const { sourceKey, begun } of awaited) {
    if (begun === 0 || begun === FOLD_WITHDRAWN) continue;
    if ((await readRevisions(sql, sourceKey)).length < begun) return true;
  }
  return false;
}

/** The seasons that count a source round, and are owed its published revision. */
export async function seasonsOwed(
  sql: Sql,
  { round, result }: StoredRound,
): Promise<StoredRound[]> {
  if (!result) return [];
  const owed: StoredRound[] = [];

  for (const { incarnation } of await boardsDerivedFrom(sql, round.incarnation)) {
    const seasons = await selectRounds(sql, { incarnation, covers: round.endsAt!, frozen: false });

    for (const season of seasons) {
      const progress = await readFoldOf(sql, season.round, round.key);
      const source = { ...progress, sourceKey: round.key, version: result.revision };
      if (foldStatus(season.round, source) === "owed") owed.push(season);
    }
  }
  return owed;
}
