// What the records of a void do to a shard. From its `void` record on, the shard drops the scores
// that it takes. `void-results` then put right what the earlier ones did, until `void-end`.
import type { ShardRecordOf } from "@laurel/shared/log";
import {
  voidTest,
  filterWithout,
  type Change,
  type PostedScore,
  type VoidFilter,
} from "@laurel/shared/ranking";

export interface ShardVoid {
  id: string;
  filter: VoidFilter;
  /** Its results are still coming, so the round must not settle. */
  isOpen: boolean;
}

export interface ShardVoids {
  voids: ShardVoid[];
  /**
   * 0 until the first void. It then counts the records that would make results out of date:
   * corrections, erasures and those of voids. Results name the step that they were worked out at,
   * so late or repeated ones are ignored.
   */
  voidStep: number;
}

export const NO_VOIDS: ShardVoids = { voids: [], voidStep: 0 };

export function withoutVoided<Score extends PostedScore>(
  { voids }: ShardVoids,
  scores: Score[],
): Score[] {
  if (voids.length === 0) return scores;

  const isVoided = voidTest(voids.map(({ filter }) => filter));
  return scores.filter((score) => !isVoided(score));
}

/** Undefined if the record is to be ignored. */
export function applyVoidRecord(
  { voids, voidStep }: ShardVoids,
  record: ShardRecordOf<"void" | "void-results" | "void-end">,
): { changes: Change[]; voids: ShardVoids } | undefined {
  const next = (now: ShardVoid[]): ShardVoids => ({ voids: now, voidStep: voidStep + 1 });
  const { id } = record;
  const known = voids.find((each) => each.id === id);

  if (record.type === "void") {
    if (known) return undefined;
    return { changes: [], voids: next([...voids, { id, filter: record.filter, isOpen: true }]) };
  }
  if (!known?.isOpen || record.step !== voidStep) return undefined;
  if (record.type === "void-results") return { changes: record.changes, voids: next(voids) };

  const ended = voids.map((each) => (each === known ? { ...each, isOpen: false } : each));
  return { changes: [], voids: next(ended) };
}

/** After a correction, or the erasure of this player. Undefined in a shard that has had no void. */
export function overtakeResults(
  { voids, voidStep }: ShardVoids,
  erasedId?: string,
): ShardVoids | undefined {
  if (voidStep === 0) return undefined;

  const kept = voids.map((each) => {
    const filter = erasedId === undefined ? each.filter : filterWithout(each.filter, erasedId);
    return filter === each.filter ? each : { ...each, filter };
  });
  return { voids: kept, voidStep: voidStep + 1 };
}
