import type { Check } from "@laurel/shared/repair";
import type { Stores } from "../stores.ts";
import type { CheckName } from "../tables/list.ts";
import { checkArchive } from "./check-archive.ts";
import { checkDivisions } from "./check-divisions.ts";
import { checkHolders } from "./check-holders.ts";
import { checkRanks } from "./check-ranks.ts";
import { checkResults } from "./check-results.ts";
import { checkScores } from "./check-scores.ts";
import { checkSeasons } from "./check-seasons.ts";
import { checkStandings } from "./check-standings.ts";
import { checkTeams } from "./check-teams.ts";
import type { CopyStandings } from "./mend-archive.ts";
import {
  checkAssignments,
  checkBans,
  checkErasures,
  checkProfiles,
  checkRevisions,
  checkVoids,
} from "./mirrors.ts";
import type { Renamings } from "./renamings.ts";

export type { Stores };
export * from "./dead-letters.ts";
export { acceptExpired } from "./expired.ts";
export * from "./new-log.ts";
export { rebuild } from "./rebuild.ts";

/** In the order that data flows, so each compares a table with one that is known to be right. */
export function ledgerChecks(stores: Stores): Check[] {
  const renamings = new Map<string, Renamings>();

  const checks: Record<CheckName, Check> = {
    profiles: checkProfiles(stores),
    bans: checkBans(stores),
    assignments: checkAssignments(stores),
    voids: checkVoids(stores),
    erasures: checkErasures(stores),
    revisions: checkRevisions(stores),
    results: checkResults(stores),
    holders: checkHolders(stores),
    scores: checkScores(stores, renamings),
    teams: checkTeams(stores),
    standings: checkStandings(stores, renamings),
  };
  return Object.values(checks);
}

/** These read archived rounds, so ClickHouse must have had its erasures before they mend anything. */
export function downstreamChecks(stores: Stores, copy: CopyStandings): Check[] {
  return [
    checkArchive(stores, copy),
    checkSeasons(stores),
    checkDivisions(stores),
    checkRanks(stores),
  ];
}
