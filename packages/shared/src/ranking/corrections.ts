import { isBanned, type Change, type CorrectedScore, type Player } from "./player.ts";
import type { Rules } from "./rules.ts";

/** What a correction asks of some players. */
export interface Correction {
  /** When it was accepted. */
  at: number;
  scores: CorrectedScore[];
  remove: string[];
  hide: string[];
  restore: string[];
  liftedBans?: { userId: string; banStamp: number }[];
}

/**
 * Whether the round has a score of a stored player's. In a derived round they may have results and
 * no total, as a team's member does.
 */
export function hasResults(rules: Rules, stored: Player | undefined): boolean {
  return stored !== undefined && (stored.counted !== null || rules.derived);
}

/** Those to restore whose ban has been lifted, which a settled round is not otherwise told. */
export function liftedBansOf(
  restore: string[],
  stampOf: (userId: string) => number,
): NonNullable<Correction["liftedBans"]> {
  return restore
    .map((userId) => ({ userId, banStamp: stampOf(userId) }))
    .filter(({ banStamp }) => banStamp !== 0 && !isBanned(banStamp));
}

export function correctionChanges(correction: Correction, isSealed: boolean): Change[] {
  const replaced = correction.scores.map((score): Change => ({
    ...score,
    kind: "replace",
    acceptedAt: correction.at,
    // A correction must not carry a ban into a settled round, but it does carry the lifting of one.
    banStamp: isSealed && isBanned(score.banStamp) ? 0 : score.banStamp,
  }));
  const listed = (["remove", "hide", "restore"] as const).flatMap((kind) =>
    correction[kind].map((userId): Change => ({ kind, userId })),
  );
  const lifted = (correction.liftedBans ?? []).map((ban): Change => ({ kind: "ban", ...ban }));

  return [...replaced, ...listed, ...lifted];
}
