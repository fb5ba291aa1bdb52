// What the changes that a record asks for do to one player's row and events.
import {
  isPseudonym,
  mergeChanges,
  recount,
  type Change,
  type Merged,
  type Player,
  type PlayerEvent,
  type Result,
  type Rules,
  type Score,
} from "@laurel/shared/ranking";
import type { Erasure } from "./apply-record.ts";

export interface PlayerWithEvents {
  player: Player;
  events: PlayerEvent[];
}

/** `events` holds the stored events that the changes name. */
export function changePlayer(
  rules: Rules,
  stored: Player,
  changes: Change[],
  events?: PlayerEvent[],
): Merged {
  const merged = mergeChanges(rules, stored, changes, events);

  // An erased player's results count only in a season where their pseudonym took their place.
  // Elsewhere they are kept out of sight, since that erasure may be just behind this fold.
  const hasNoPlace = rules.derived && stored.tieIndex === null && isPseudonym(stored.userId);
  if (hasNoPlace && changes.some((change) => "eventId" in change)) merged.player.hidden = true;

  return merged;
}

/**
 * What stands in an erased player's place. `foldedSince` holds the events that reached the shard
 * under the pseudonym before this erasure did, which may be newer than the player's own.
 */
export function renamePlayer(
  rules: Rules,
  { player, events }: PlayerWithEvents,
  { userId, tieIndex, keepsEvents }: NonNullable<Erasure["pseudonym"]>,
  foldedSince: PlayerEvent[],
): PlayerWithEvents {
  const counted = player.counted && withoutAttributes(player.counted);
  const renamed = { ...player, userId, counted, tieIndex };
  if (!keepsEvents) return { player: renamed, events: [] };

  const changes = foldedSince.map(({ withdrawn, ...event }): Change => {
    return { ...event, kind: withdrawn ? "withdraw" : "score", userId, banStamp: 0 };
  });
  const merged = mergeChanges(rules, renamed, changes, events.map(withoutAttributes));
  const kept = [...merged.events!.values()];
  if (merged.needsRecount) merged.player.counted = recount(rules, merged.player, kept);

  return { player: merged.player, events: kept };
}

/** Whether two scores put a player in the same place. */
export function isSameResult(a: Result | null, b: Result | null): boolean {
  if (a === null || b === null) return a === b;
  return a.score === b.score && a.subscore === b.subscore && a.finishedAt === b.finishedAt;
}

function withoutAttributes<Kind extends Score>(score: Kind): Kind {
  return { ...score, attributes: null };
}
