import type { Board, BoardRules } from "@laurel/client";

/** A league as the board form holds it. */
export interface LeagueFields {
  is_league: boolean;
  /** Lowest first, one on each line. */
  divisions: string;
  cohort_size: string;
  promote: string;
  relegate: string;
  idle_rounds: string;
}

export const NO_LEAGUE: LeagueFields = {
  is_league: false,
  divisions: "bronze\nsilver\ngold",
  cohort_size: "30",
  promote: "7",
  relegate: "5",
  idle_rounds: "",
};

export function leagueFields({ league }: Board): LeagueFields {
  if (!league) return NO_LEAGUE;

  return {
    is_league: true,
    divisions: league.divisions.join("\n"),
    cohort_size: String(league.cohort_size),
    promote: String(league.promote),
    relegate: String(league.relegate),
    idle_rounds: String(league.idle_rounds ?? ""),
  };
}

export function divisionsOf({ divisions }: LeagueFields): string[] {
  return divisions
    .split("\n")
    .map((name) => name.trim())
    .filter(Boolean);
}

/** A division's name never changes, so a list that was typed on one line must not become one. */
export function divisionsFault(fields: LeagueFields): string | null {
  const names = divisionsOf(fields);
  const isOneLine = fields.is_league && names.length === 1 && /[,;]/.test(names[0]!);
  return isOneLine ? "Put each division on a line of its own" : null;
}

export function leagueOf(fields: LeagueFields): BoardRules["league"] {
  if (!fields.is_league) return null;

  return {
    divisions: divisionsOf(fields),
    cohort_size: Number(fields.cohort_size),
    promote: Number(fields.promote),
    relegate: Number(fields.relegate),
    idle_rounds: fields.idle_rounds.trim() === "" ? undefined : Number(fields.idle_rounds),
  };
}
