// A team's total, in two sums: a member's results while in the team, and then the members' totals.
import { groupBy } from "../runtime/lists.ts";
import { attributeValues, pickAttributes } from "./attribute-value.ts";
import { isBanned, newPlayer, type Player, type PlayerEvent } from "./player.ts";
import type { Rules } from "./rules.ts";
import type { Score } from "./score.ts";
import { compareBytes, sortKey } from "./sort-key.ts";
import { recount } from "./sums.ts";

/** A player's total in one team. */
export interface Member extends Score {
  userId: string;
}

/** The id of the team that a result belongs to, such as `clan:red`, if it belongs to one. */
export function teamOf({ team }: Rules, attributes: string | null): string | null {
  const [value] = attributeValues(attributes, [team!.attribute]);
  return value === null ? null : `${team!.attribute}:${value}`;
}

/** Those that a team round keeps of a result. The others are the player's, and not the team's. */
export function teamAttributes(rules: Rules, attributes: string | null): string | null {
  return pickAttributes(attributes, [rules.team!.attribute, ...rules.segments]);
}

export function isTeamId({ team }: Rules, userId: string): boolean {
  return team !== undefined && userId.startsWith(`${team.attribute}:`);
}

/** A hidden or banned player counts for no team. */
export function mayCount({ hidden, banStamp }: Player): boolean {
  return !hidden && !isBanned(banStamp);
}

/** By team, from all of a player's events. */
export function memberTotals(
  rules: Rules,
  player: Player,
  events: PlayerEvent[],
): Map<string, Score> {
  const results = mayCount(player) ? events.filter(({ withdrawn }) => !withdrawn) : [];
  const totals = new Map<string, Score>();

  for (const [team, own] of groupBy(results, ({ attributes }) => teamOf(rules, attributes))) {
    if (team !== null) totals.set(team, recount(rules, player, own)!);
  }
  return totals;
}

/** `members` must include all who count. */
export function teamTotal(rules: Rules, members: Member[]): Score | null {
  const { bestMembers } = rules.team!;
  const counting =
    bestMembers !== null && members.length > bestMembers
      ? bestFirst(rules, members).slice(0, bestMembers)
      : members;

  const terms = counting.map((member) => ({ ...member, eventId: member.userId, withdrawn: false }));
  return recount(rules, newPlayer(""), terms);
}

function bestFirst(rules: Rules, members: Member[]): Member[] {
  return members
    .map((member) => ({ member, key: sortKey(rules, member) }))
    .sort((a, b) => compareBytes(a.key, b.key))
    .map(({ member }) => member);
}
