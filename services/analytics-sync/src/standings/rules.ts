// Which rounds are copied, and which copies may be shown.
import { KEPT_STANDINGS, type RoundResult } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import type { CurrentCopy } from "../tables/round-copies.ts";
import { ROWS_PER_BATCH } from "../tables/standing-rows.ts";
import type { Contents } from "./read-back.ts";

export interface SettledRound {
  round: RoundDefinition;
  result: RoundResult;
  /** The copy that counts so far. */
  current: CurrentCopy | undefined;
}

/** Small rounds share their inserts, and a large one goes alone. */
export function* batchesOf(rounds: SettledRound[]): Generator<SettledRound[]> {
  let batch: SettledRound[] = [];
  let rows = 0;

  for (const round of rounds.toSorted((a, b) => a.result.total - b.result.total)) {
    if (batch.length > 0 && rows + round.result.total > ROWS_PER_BATCH) {
      yield batch;
      [batch, rows] = [[], 0];
    }
    batch.push(round);
    rows += round.result.total;
  }
  if (batch.length > 0) yield batch;
}

/** Archiving leaves only the top in MySQL, which for a small round is all of it. */
export function canBeCopied({ archived, total }: RoundResult): boolean {
  return !archived || total <= KEPT_STANDINGS;
}

/** Whether a copy that ClickHouse already shows can be kept. */
export function isStillGood(contents: Contents, { digest, archived }: RoundResult): boolean {
  // With pseudonyms only MySQL's rows can tell, so while it has them the round is copied again.
  return (
    contents.isComplete && (contents.digest === digest || (archived && contents.hasPseudonyms))
  );
}

export interface Attempt {
  publishedDigest: string;
  /** Of the rows as MySQL gave them. Undefined if a newer revision took them away meanwhile. */
  writtenDigest: string | undefined;
  /** Settlement erased one of the round's players meanwhile, whom the copy may still name. */
  metErasure: boolean;
}

/** Whether a new copy may be shown to readers. */
export function isWhole(contents: Contents, attempt: Attempt): boolean {
  const isFaithful = contents.isComplete && contents.digest === attempt.writtenDigest;
  const isPublished = contents.hasPseudonyms || contents.digest === attempt.publishedDigest;
  return isFaithful && isPublished && !attempt.metErasure;
}
