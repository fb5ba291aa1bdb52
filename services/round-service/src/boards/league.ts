// Between a league as the API shows it and as the log holds it, and what may change of one.
import { Problem, withoutNulls, type League } from "@laurel/shared/contracts";
import type { LeagueRules, Rules } from "@laurel/shared/ranking";

export function leagueJson({ league }: Rules): League | null {
  if (!league) return null;

  const { divisions, cohortSize: cohort_size, promote, relegate, idleRounds } = league;
  return {
    divisions,
    cohort_size,
    promote,
    relegate,
    ...withoutNulls({ idle_rounds: idleRounds }),
  };
}

/** The rules of another board have no such field, and so keep the older version of their record. */
export function leagueRules(league: League | null): { league?: LeagueRules } {
  if (!league) return {};

  const { divisions, cohort_size: cohortSize, promote, relegate, idle_rounds } = league;
  return { league: { divisions, cohortSize, promote, relegate, idleRounds: idle_rounds ?? null } };
}

/** Players hold their division by its place in the list. */
export function checkLeagueChange(before: League | null, after: League | null): void {
  if (!before) return;

  if (!after) {
    const cure = "Send its present league, use PATCH, or make another board.";
    throw new Problem("conflict", `A league stays a league. ${cure}`);
  }
  if (before.divisions.some((name, index) => after.divisions[index] !== name)) {
    const cure = `The list must start with ${before.divisions.join(", ")}.`;
    throw new Problem("conflict", `A league's divisions may only be added at the top. ${cure}`);
  }
}
