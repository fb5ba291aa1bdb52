// Which folds a season is owed. A fold sends one revision of a source round to one season.
import { FOLD_WITHDRAWN, type RoundDefinition } from "@laurel/shared/log";

export interface FoldProgress {
  /** The newest version of which some records have arrived. */
  begun: number;
  /** The newest version of which all records have arrived. */
  ended: number;
}

export const NOT_FOLDED: FoldProgress = { begun: 0, ended: 0 };

/** Takes back what a live season had of a round that it no longer counts, before that settled. */
export const LIVE_WITHDRAWN = -1;

/** A round that a season counts, or once did. */
export interface SourceRound extends FoldProgress {
  sourceKey: string;
  /** What the season should hold: its revision, a withdrawal, or null until it settles. */
  version: number | null;
  /** It is archived, and ClickHouse cannot give its standings. */
  isUnreadable?: boolean;
}

export interface OwedFold {
  sourceKey: string;
  version: number;
}

/** `owed`: a fold is due. `awaited`: the source must be published or mended first. */
export function foldStatus(
  { archivedAt }: Pick<RoundDefinition, "archivedAt">,
  { version, begun, ended, isUnreadable }: SourceRound,
): "current" | "owed" | "awaited" {
  const isUnderWay = begun > ended;

  // A season that is being archived starts no fold, but must finish one that has begun.
  if (archivedAt !== null && !isUnderWay) return "current";
  if (version === LIVE_WITHDRAWN) return "owed";
  if (version === null || isUnreadable || (isUnderWay && version < begun)) return "awaited";
  return ended < version ? "owed" : "current";
}

export function owedFolds(
  season: Pick<RoundDefinition, "archivedAt">,
  sources: SourceRound[],
): OwedFold[] {
  return sources
    .filter((source) => foldStatus(season, source) === "owed")
    .map(({ sourceKey, version }) => ({ sourceKey, version: version! }));
}

/** Joins the rounds that a season counts now with those that it has had, folded or `live`. */
export function sourceRoundsOf(
  counted: { roundKey: string; revision: number | null }[],
  folds: Map<string, FoldProgress>,
  live: string[] = [],
): SourceRound[] {
  const versions = new Map(counted.map(({ roundKey, revision }) => [roundKey, revision]));
  // These were folded before the season was closed at an earlier time.
  for (const key of folds.keys()) if (!versions.has(key)) versions.set(key, FOLD_WITHDRAWN);
  for (const key of live) if (!versions.has(key)) versions.set(key, LIVE_WITHDRAWN);

  return Array.from(versions, ([sourceKey, version]) => {
    const { begun, ended } = folds.get(sourceKey) ?? NOT_FOLDED;
    return { sourceKey, version, begun, ended };
  });
}
