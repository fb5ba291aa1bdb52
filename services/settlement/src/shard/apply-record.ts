// What one record of the scores topic does to its shard. Live work, replay and verify all ask here.
import type { ShardLeague, ShardProgress } from "@laurel/shared/ledger";
import { unpackScore, type ShardRecord, type ShardRecordOf } from "@laurel/shared/log";
import { correctionChanges, provisionalVersion, type Change } from "@laurel/shared/ranking";
import { NO_PASS, progressAfter, type LiveProgress } from "../live/progress.ts";
import { NOT_FOLDED, type FoldProgress } from "../seasons/owed.ts";
import { NO_EXTENT, widen, type Extent } from "./extent.ts";
import { afterOtherRecord, applyLeagueRecord } from "./league-records.ts";
import {
  applyVoidRecord,
  NO_VOIDS,
  overtakeResults,
  withoutVoided,
  type ShardVoids,
} from "./voids.ts";

/** What a shard remembers beside its players. */
export interface ShardState
  extends Pick<ShardProgress, "appliedOffset" | "sealed" | "frozen" | "league">, ShardVoids {
  /** The ids of the corrections that it has had. */
  corrections: Set<string>;
  /** By source round. */
  folds: Map<string, FoldProgress>;
  /** By source round, until its fold arrives. */
  liveFolds: Map<string, LiveProgress>;
  /** Null where it is not known. */
  extent: Extent | null;
}

export type Erasure = { kind: "erase" } & Pick<
  ShardRecordOf<"erase">,
  "userId" | "pseudonym" | "member"
>;
export type PlayerChange = Change | Erasure;

export interface Outcome {
  /** What it asks of the shard's players. */
  changes: PlayerChange[];
  seals?: true;
  /** A correction that the shard has not had before. */
  correction?: ShardRecordOf<"correction">;
  /** How far the fold of a source round has now got. */
  fold?: FoldProgress & { source: string };
  liveFold?: LiveProgress & { source: string };
  league?: ShardLeague;
  /** How the shard now stands with its voids, if that has changed. */
  voids?: ShardVoids;
  /** It should count and cannot, so it must be parked. */
  isRefused?: true;
}

const NOTHING: Outcome = { changes: [] };

export function emptyShard(): ShardState {
  return {
    appliedOffset: -1,
    sealed: 0,
    frozen: 0,
    league: null,
    corrections: new Set(),
    folds: new Map(),
    liveFolds: new Map(),
    extent: NO_EXTENT,
    ...NO_VOIDS,
  };
}

/** Of its corrections and folds, the state need hold only what this record names. */
export function applyRecord(state: ShardState, record: ShardRecord, offset: number): Outcome {
  // Repeating is not harmless: an erasure would delete a score that a later correction has set.
  if (offset <= state.appliedOffset) return NOTHING;

  if (state.frozen && record.type !== "erase") {
    const carriesScores = ["scores", "correction", "fold"].includes(record.type);
    return carriesScores ? { changes: [], isRefused: true } : NOTHING;
  }

  switch (record.type) {
    case "scores":
      return { changes: withoutVoided(state, record.scores.map(unpackScore)) };
    case "correction":
      if (state.corrections.has(record.id)) return NOTHING;
      return {
        changes: correctionChanges(record, state.sealed === 1),
        correction: record,
        voids: overtakeResults(state),
      };
    case "ban":
      return { changes: [{ kind: "ban", userId: record.userId, banStamp: record.banStamp }] };
    case "fold":
    case "fold-end":
      return applyFold(state.folds.get(record.source) ?? NOT_FOLDED, record);
    case "live-fold":
    case "live-end":
      return applyLiveFold(state, record);
    case "carry":
    case "carry-end":
    case "seat":
    case "assign":
      return applyLeagueRecord(state.league, record);
    case "erase": {
      const { userId, pseudonym, member } = record;
      return {
        changes: [{ kind: "erase", userId, pseudonym, member }],
        voids: overtakeResults(state, userId),
      };
    }
    case "void":
    case "void-results":
    case "void-end":
      return applyVoidRecord(state, record) ?? NOTHING;
    case "seal":
      return { changes: [], seals: true };
  }
}

/** Moves the state past the record that had this outcome. */
export function remember(state: ShardState, outcome: Outcome, offset: number): void {
  if (offset <= state.appliedOffset) return;

  state.appliedOffset = offset;
  state.extent &&= widen(state.extent, offset, outcome.changes);
  if (outcome.voids) Object.assign(state, outcome.voids);
  if (outcome.seals) state.sealed = 1;
  if (outcome.correction) state.corrections.add(outcome.correction.id);
  if (outcome.fold) state.folds.set(outcome.fold.source, outcome.fold);
  if (outcome.liveFold) state.liveFolds.set(outcome.liveFold.source, outcome.liveFold);
  state.league = outcome.league ?? (state.league && afterOtherRecord(state.league, outcome));
}

function applyFold(had: FoldProgress, record: ShardRecordOf<"fold" | "fold-end">): Outcome {
  const { source, version } = record;
  const begun = Math.max(had.begun, version);

  if (record.type === "fold-end") {
    return { changes: [], fold: { source, begun, ended: Math.max(had.ended, version) } };
  }
  // A sender that stalled while another finished may name a player who has been erased since.
  if (version <= had.ended && !record.isRepair) return NOTHING;

  return { changes: foldChanges(record, version), fold: { source, begun, ended: had.ended } };
}

function applyLiveFold(
  state: ShardState,
  record: ShardRecordOf<"live-fold" | "live-end">,
): Outcome {
  const { source, pass } = record;
  // The settled round has begun to replace all that its passes gave.
  if (state.folds.has(source)) return NOTHING;

  const progress = progressAfter(state.liveFolds.get(source) ?? NO_PASS, record);
  if (!progress) return NOTHING;

  const changes =
    record.type === "live-fold" ? foldChanges(record, provisionalVersion(pass, record.step)) : [];
  return { changes, liveFold: { ...progress, source } };
}

/** A source round is one event of each of its players, so folding it twice counts it once. */
function foldChanges(record: ShardRecordOf<"fold" | "live-fold">, version: number): Change[] {
  const { scores, withdraw, teamBans = [], source: eventId } = record;

  return [
    ...teamBans.map((ban): Change => ({ kind: "ban", ...ban })),
    ...scores.map((packed): Change => Object.assign(unpackScore(packed), { eventId, version })),
    ...withdraw.map((userId): Change => ({ kind: "withdraw", userId, eventId, version })),
  ];
}
