// The rules of leagues. A division is an index into the league's names, so 0 is the lowest.
import { z } from "zod";

export const leagueRulesSchema = z.object({
  divisions: z.array(z.string()).min(1),
  cohortSize: z.int().positive(),
  promote: z.int(),
  relegate: z.int(),
  idleRounds: z.int().nullable(),
});
export type LeagueRules = z.output<typeof leagueRulesSchema>;

export type Outcome = "promote" | "stay" | "relegate";

/** Where a player is placed next. One who has none goes to the lowest division. */
export interface NextDivision {
  division: number;
  /** The rounds that they have missed in a row, since absence last cost them a division. */
  missed: number;
  /** When an operator chose it, if one did. Neither outcomes nor absence change it then. */
  assigned: "earlier" | "this round" | null;
}

/** A player's place among the ranked players of their cohort, in board order. */
export interface CohortPlace {
  position: number;
  total: number;
}

/** A cohort's number holds its division as a remainder of this. Stored data depends on it. */
const DIVISION_SLOTS = 32;

export function divisionOf(cohort: number): number {
  return cohort % DIVISION_SLOTS;
}

/** The cohort of a shard's player who comes after `seatsTaken` others of their division. */
export function cohortOfSeat(
  { cohortSize }: LeagueRules,
  { shard, shards }: { shard: number; shards: number },
  division: number,
  seatsTaken: number,
): number {
  const inDivision = Math.floor(seatsTaken / cohortSize) * shards + shard;
  return inDivision * DIVISION_SLOTS + division;
}

/** The API's `cohort_id`, such as "silver-3". */
export function cohortId({ divisions }: LeagueRules, cohort: number): string {
  return `${divisions[divisionOf(cohort)]}-${Math.floor(cohort / DIVISION_SLOTS) + 1}`;
}

/** A round may lack a division that was added to its board after it was made. */
export function divisionToJoin({ divisions }: LeagueRules, next: NextDivision | undefined): number {
  return Math.min(next?.division ?? 0, divisions.length - 1);
}

export function outcomeOf(league: LeagueRules, cohort: number, place: CohortPlace): Outcome {
  const { divisions, cohortSize, promote, relegate } = league;
  const { position, total } = place;
  const division = divisionOf(cohort);

  const promoted = division < divisions.length - 1 ? Math.ceil((promote * total) / cohortSize) : 0;
  const relegated = division > 0 ? Math.floor((relegate * total) / cohortSize) : 0;

  if (position <= promoted) return "promote";
  return position > total - relegated ? "relegate" : "stay";
}

const MOVES = { promote: 1, stay: 0, relegate: -1 };

/** Whoever has been placed stays for the round, and an operator's newer choice stands. */
export function takesCarry({ cohort, next }: { cohort?: number; next?: NextDivision }): boolean {
  return cohort === undefined && next?.assigned !== "this round";
}

/** What a settled round leaves a player with. They have no `place` unless they hold a rank. */
export function divisionAfter(
  league: LeagueRules,
  { cohort, next }: { cohort?: number; next?: NextDivision },
  place: CohortPlace | undefined,
): NextDivision | undefined {
  if (next?.assigned) return { ...next, assigned: "earlier" };
  if (cohort === undefined) return next && afterAbsence(league, next);

  const move = place ? MOVES[outcomeOf(league, cohort, place)] : 0;
  return earned(divisionOf(cohort) + move, 0);
}

function afterAbsence({ idleRounds }: LeagueRules, next: NextDivision): NextDivision | undefined {
  if (idleRounds === null) return earned(next.division, 0);

  const missed = next.missed + 1;
  return missed < idleRounds ? earned(next.division, missed) : earned(next.division - 1, 0);
}

function earned(division: number, missed: number): NextDivision | undefined {
  return division > 0 ? { division, missed, assigned: null } : undefined;
}

export function isSameNext(a: NextDivision | undefined, b: NextDivision | undefined): boolean {
  return a?.division === b?.division && a?.missed === b?.missed && a?.assigned === b?.assigned;
}
