// A live season follows an unsettled source round in passes. Each sends what has changed in the
// source since the pass before, as events that any settled revision replaces.
import { markerOffset, type ShardProgress } from "@laurel/shared/ledger";
import type { ShardRecordOf } from "@laurel/shared/log";

/** What one shard of a season has had of one source round. */
export interface LiveProgress {
  /** The newest pass of which some records have arrived. */
  begun: number;
  /** The newest pass of which all records have arrived. */
  ended: number;
  /** How far that pass took each shard of the source. Null if the season has nothing of it. */
  offsets: number[] | null;
}

export const NO_PASS: LiveProgress = { begun: 0, ended: 0, offsets: null };

/** One batch that changed a source shard, from its last change before to its last after. */
export interface ChangeSpan {
  shard: number;
  from: number;
  to: number;
  players: number;
}

export interface Plan {
  /** By shard of the season. */
  had: LiveProgress[];
  /** Where the pass takes each shard of the source. */
  offsets: number[];
  /** Undefined if some changes were not kept, so that every player must be sent. */
  spans: ChangeSpan[] | undefined;
}

const NO_CHANGE = -1;
/** Bounds a pass's memory. What is left goes in the next. */
const CHANGES_PER_PASS = 100_000;

/** An erasure counts even if it moved no rank, since a pass under way may name the player. */
export function lastChangeOf(shard: ShardProgress): number {
  return markerOffset(shard, Math.max(shard.changedOffset, shard.erasedOffset));
}

/**
 * Undefined if the record must be ignored. Its sender was overtaken, or read a MySQL that was
 * behind the log, so it may hold old scores or a player who has been erased since.
 */
export function progressAfter(
  had: LiveProgress,
  record: ShardRecordOf<"live-fold" | "live-end">,
): LiveProgress | undefined {
  const { pass, after } = record;
  if (after < had.ended || pass < had.begun) return undefined;

  if (record.type === "live-fold") return { ...had, begun: pass };
  return { begun: pass, ended: pass, offsets: record.offsets };
}

export function holdsTerms({ begun, ended, offsets }: LiveProgress): boolean {
  return begun > ended || offsets !== null;
}

/** The last change of a source shard that every shard of a season has had. A pass cut short hides it. */
function offsetHad(season: LiveProgress[], sourceShard: number): number {
  if (season.some(({ begun, ended }) => begun > ended)) return -Infinity;
  return Math.min(...season.map(({ offsets }) => offsets?.[sourceShard] ?? NO_CHANGE));
}

export function isCurrent(season: LiveProgress[], source: ShardProgress[]): boolean {
  return source.every((shard) => offsetHad(season, shard.shard) >= lastChangeOf(shard));
}

export function planPass(had: LiveProgress[], source: ShardProgress[], kept: ChangeSpan[]): Plan {
  const plan = { had, offsets: [] as number[], spans: [] as ChangeSpan[] };

  for (const shard of source) {
    const from = offsetHad(had, shard.shard);
    const own = kept.filter((span) => span.shard === shard.shard);
    const spans = spansAfter(from, own, CHANGES_PER_PASS / source.length);
    if (spans.length === 0 && from < lastChangeOf(shard)) {
      return { had, offsets: source.map(lastChangeOf), spans: undefined };
    }
    plan.offsets.push(spans.at(-1)?.to ?? from);
    plan.spans.push(...spans);
  }
  return plan;
}

/** The spans that follow on from `offset` with no gap, until they hold `maxPlayers`. */
function spansAfter(offset: number, spans: ChangeSpan[], maxPlayers: number): ChangeSpan[] {
  const byStart = new Map(spans.map((span) => [span.from, span]));
  const chain: ChangeSpan[] = [];

  let players = 0;
  for (let span = byStart.get(offset); span && players < maxPlayers; span = byStart.get(span.to)) {
    chain.push(span);
    players += span.players;
  }
  return chain;
}
