// What records do to a player's row and events in a team round. They are those of a season, but
// the row has no total: only a team's has.
import {
  isProvisional,
  isPseudonym,
  isTeamId,
  mergeChanges,
  newPlayer,
  type Change,
  type Merged,
  type Player,
  type PlayerEvent,
  type Rules,
} from "@laurel/shared/ranking";
import type { PlayerWithEvents } from "../shard/change-player.ts";

export function changeMember(
  rules: Rules,
  stored: Player,
  changes: Change[],
  events: PlayerEvent[] = [],
): Merged {
  const merged = mergeChanges(rules, stored, changes, events);
  if (changes[0]?.kind === "total") return merged;

  merged.player.counted = stored.counted;
  merged.player.lastFinishedAt = stored.lastFinishedAt;
  merged.needsRecount = false;

  if (isPseudonym(stored.userId)) {
    for (const before of events) {
      merged.events!.set(before.eventId, keepingTeam(before, merged.events!.get(before.eventId)!));
    }
  }
  return merged;
}

/** An erasure takes the attributes out of a source round, so only the event knows its team. */
function keepingTeam(before: PlayerEvent, after: PlayerEvent): PlayerEvent {
  return after === before ? after : { ...after, attributes: before.attributes };
}

/** What an erasure leaves of a row. If its id is a team's, that is the team's own. */
export function rowAfterErasure(rules: Rules, player: Player): Player | undefined {
  return isTeamId(rules, player.userId) ? player : undefined;
}

/**
 * What stands for an erased member in a settled round. `foldedSince` holds the events that reached
 * the shard under the pseudonym before this erasure did.
 */
export function heirOf(
  { player: { hidden, banStamp }, events }: PlayerWithEvents,
  pseudonym: string,
  foldedSince: PlayerEvent[],
): PlayerWithEvents {
  const own = new Map(events.map((event) => [event.eventId, event]));
  const kept = new Map([...own].filter(([, event]) => !isProvisional(event)));

  for (const event of foldedSince) {
    const before = own.get(event.eventId);
    if (!before) kept.set(event.eventId, event);
    else if (event.version >= before.version) kept.set(event.eventId, keepingTeam(before, event));
  }
  return { player: { ...newPlayer(pseudonym), hidden, banStamp }, events: [...kept.values()] };
}
