// What settlement does next for a round, from all that is known of it. The tasks only carry it out.
import type { StuckReason } from "@laurel/shared/contracts";
import { isHeld, type ShardProgress, type StoredRound } from "@laurel/shared/ledger";
import type { Revision } from "@laurel/shared/log";
import { isEveryonePlaced, placingStep } from "../leagues/placing-step.ts";
import { foldStatus, owedFolds, type OwedFold, type SourceRound } from "../seasons/owed.ts";

export interface RoundState extends StoredRound {
  /** None until a record of the round has been applied. */
  shards: ShardProgress[];
  /** Those in the log, of which `result` may not be the last. */
  revisions: Revision[];
}

export interface WholeState extends RoundState {
  /** This database holds the whole draft that the last revision was made from. */
  hasLatestDraft: boolean;
  /** How long ago a correction arrived that only some shards have had. */
  partialCorrectionAgeMs: number | undefined;
  /** A void has begun in one of its shards, and not ended in all. */
  hasOpenVoid: boolean;
  /** Empty unless it is a season. */
  sources: SourceRound[];
  awaitsLostSource: boolean;
  /** A season that counts it lacks its published revision. */
  owesFolds: boolean;
  /** Undefined unless it is a league's, and not the first. */
  before?: RoundState;
  /** Whether ClickHouse holds its published revision. */
  warehouse: "off" | "behind" | "current";
}

/** What a round can be waiting for. Each comes about without an operator, but for the last two. */
export type Awaited =
  | "definition" // A restored MySQL has yet to learn that it closed.
  | "records" // Its seals, or after a restore what its last revision included.
  | "correction"
  | "void"
  | "source"
  | "round before" // A league's players are placed once that has settled.
  | "seasons"
  | "warehouse"
  | "analytics"
  | "approval";

export type Step =
  /** Nothing is owed until a record or a definition changes that. */
  | { kind: "rest" }
  | { kind: "wait"; for: Awaited }
  | { kind: "fold"; folds: OwedFold[] }
  /** Send a league's round its divisions, or place those who wait. */
  | { kind: "place" }
  /** Show readers the last logged revision, from the draft that it was made from. */
  | { kind: "publish" }
  /** The same, from standings that are written again. */
  | { kind: "rebuild" }
  /** Log and publish a new revision. */
  | { kind: "revise" }
  /** Freeze it, and send readers to ClickHouse. */
  | { kind: "archive" }
  /** Delete what MySQL still holds of an archived round. */
  | { kind: "purge" }
  | { kind: "stuck"; reason: StuckReason };

/** A correction reaches all shards within this time, unless its request failed part of the way. */
export const CORRECTION_SPREAD_MS = 10_000;

const wait = (awaited: Awaited): Step => ({ kind: "wait", for: awaited });

export function nextStep(state: WholeState): Step {
  const { round, result, shards, revisions } = state;

  if (result?.archived) return { kind: "purge" };
  if (isFrozen(state)) return { kind: "stuck", reason: "scores_lost" };

  const folds = owedFolds(round, state.sources);
  if (folds.length > 0) return { kind: "fold", folds };

  if (round.phase !== "closed") {
    const isKnownClosed = revisions.length > 0 || shards.some(({ sealed }) => sealed);
    return isKnownClosed ? wait("definition") : { kind: "rest" };
  }
  if (!hasAllRecords(state)) return wait("records");

  return settlingStep(state) ?? archivingStep(state);
}

function settlingStep(state: WholeState): Step | undefined {
  const { shards, revisions, partialCorrectionAgeMs = Infinity } = state;
  const latest = revisions.at(-1);
  const isUnpublished = hasUnpublishedRevision(state);

  if (isUnpublished && state.hasLatestDraft && !hasErasedSince(shards, latest!.offsets)) {
    return { kind: "publish" };
  }
  if (!hasChangedSince(shards, latest)) return isUnpublished ? { kind: "rebuild" } : undefined;

  // A revision must not hold half of a correction, of a void or of a source round.
  if (state.hasOpenVoid) return wait("void");
  if (partialCorrectionAgeMs < CORRECTION_SPREAD_MS) return wait("correction");
  return sourcesStep(state) ?? leagueStep(state) ?? { kind: "revise" };
}

function archivingStep(state: WholeState): Step {
  if (state.hasOpenVoid) return wait("void");
  if (state.round.archivedAt === null) return { kind: "rest" };
  if (isHeld(state)) return wait("approval");
  if (state.warehouse === "off") return wait("analytics");
  if (state.warehouse === "behind") return wait("warehouse");

  // Who left it in a revision is known only while its scores are in MySQL.
  if (state.owesFolds) return wait("seasons");
  if (state.round.rules.league && placingStep(state, state.before).kind === "carry") {
    return { kind: "place" };
  }
  return sourcesStep(state) ?? { kind: "archive" };
}

/** A league's round settles only when everyone is placed. */
function leagueStep(state: WholeState): Step | undefined {
  if (!state.round.rules.league || isEveryonePlaced(state)) return undefined;

  const { kind } = placingStep(state, state.before);
  if (kind === "stuck") return { kind: "stuck", reason: "round_before_lost" };
  return kind === "wait" ? wait("round before") : { kind: "place" };
}

function sourcesStep({ round, sources, awaitsLostSource }: WholeState): Step | undefined {
  if (!sources.some((source) => foldStatus(round, source) === "awaited")) return undefined;
  return awaitsLostSource ? { kind: "stuck", reason: "source_lost" } : wait("source");
}

/** Its scores have left MySQL, or are incomplete there. */
export function isFrozen({ shards }: Pick<RoundState, "shards">): boolean {
  return shards.some(({ frozen }) => frozen);
}

export function hasUnpublishedRevision({ revisions, result }: RoundState): boolean {
  return (revisions.at(-1)?.revision ?? 0) > (result?.revision ?? 0);
}

/** Every seal has been read and, after a restore, everything that the last revision included. */
export function hasAllRecords({ shards, revisions }: RoundState): boolean {
  const included = revisions.at(-1)?.offsets;
  const hasAll = ({ shard, sealed, appliedOffset }: ShardProgress): boolean =>
    sealed === 1 && appliedOffset >= (included?.[shard] ?? -1);

  return shards.length > 0 && shards.every(hasAll);
}

export function hasChangedSince(shards: ShardProgress[], revision: Revision | undefined): boolean {
  return (
    !revision || shards.some(({ shard, changedOffset }) => changedOffset > revision.offsets[shard]!)
  );
}

/** A draft that was read at these offsets may name a player who is erased now. */
export function hasErasedSince(shards: ShardProgress[], offsets: number[]): boolean {
  return shards.some(({ shard, erasedOffset }) => erasedOffset > offsets[shard]!);
}

/** Whether the ranking store should hold the round. */
export function isRanked(state: RoundState): boolean {
  const isReadable = !isFrozen(state) || !!state.result?.archived;
  return isReadable && state.shards.length > 0 && state.shards.every(({ ranked }) => ranked);
}
