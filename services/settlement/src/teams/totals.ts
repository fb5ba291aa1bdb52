// How a change to a player's events moves their totals in teams, and so the teams' own. Where a
// function gives undefined, the answer needs a recount.
import type { TeamMember } from "@laurel/shared/ledger";
import {
  adjustSum,
  mayCount,
  teamOf,
  type Merged,
  type Player,
  type PlayerEvent,
  type Rules,
  type Score,
} from "@laurel/shared/ranking";
import { isSameEntry } from "../shard/change-player.ts";

/** A player's totals, by team. */
export type Totals = Map<string, Score>;

export interface MemberChange {
  userId: string;
  team: string;
  before: Score | undefined;
  after: Score | undefined;
}

/** A player before and after some changes, with the stored events that those named. */
export interface ChangedPlayer {
  before: Player;
  storedEvents: PlayerEvent[];
  merged: Merged;
}

export function totalsOf(memberships: TeamMember[] = []): Totals {
  return new Map(memberships.map((member) => [member.team, member]));
}

export function adjustTotals(
  rules: Rules,
  totals: Totals,
  { before, storedEvents, merged }: ChangedPlayer,
): Totals | undefined {
  if (!mayCount(merged.player)) return new Map();
  if (!mayCount(before)) return undefined;

  const teamOfEvent = (event: PlayerEvent | undefined): string | null =>
    event && !event.withdrawn ? teamOf(rules, event.attributes) : null;
  const adjusted = new Map(totals);

  for (const event of merged.events!.values()) {
    const stored = storedEvents.find(({ eventId }) => eventId === event.eventId);
    if (event === stored) continue;

    const [left, team] = [teamOfEvent(stored), teamOfEvent(event)];
    if (left !== null && left !== team) return undefined;
    if (team === null) continue;

    const total = adjustSum(rules, adjusted.get(team), left === null ? undefined : stored, event);
    if (!total) return undefined;
    adjusted.set(team, total);
  }
  return adjusted;
}

export function memberChanges(userId: string, before: Totals, after: Totals): MemberChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((team) => ({ userId, team, before: before.get(team), after: after.get(team) }))
    .filter(({ before = null, after = null }) => !isSameEntry(before, after));
}

/** A team's total after these changes to its members. */
export function adjustTeam(
  rules: Rules,
  total: Score | undefined,
  changes: MemberChange[],
): Score | undefined {
  if (rules.team!.bestMembers !== null) return undefined;

  for (const { before, after } of changes) {
    total = after && adjustSum(rules, total, before, after);
    if (!total) return undefined;
  }
  return total;
}
