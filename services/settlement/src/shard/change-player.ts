// What the changes that a record asks for do to one player's row and events.
import {
  isProvisional,
  isPseudonym,
  mergeChanges,
  pickAttributes,
  recount,
  type Change,
  type Merged,
  type Player,
  type PlayerEvent,
  type RankedScore,
  type Result,
  type Rules,
  type Score,
} from "@laurel/shared/ranking";
import { changeMember } from "../teams/member.ts";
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
  if (rules.team) return changeMember(rules, stored, changes, events);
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
  { userId, tieIndex, keepsEvents, attributes }: NonNullable<Erasure["pseudonym"]>,
  foldedSince: PlayerEvent[],
): PlayerWithEvents {
  const keptNames = [...rules.segments, ...Object.keys(JSON.parse(attributes ?? "{}") as object)];
  const reduced = <Kind extends Score>(score: Kind): Kind => ({
    ...score,
    attributes: pickAttributes(score.attributes, keptNames),
  });

  const counted = player.counted && reduced(player.counted);
  const renamed = { ...player, userId, counted, tieIndex };
  if (!keepsEvents) return { player: renamed, events: [] };

  const changes = foldedSince.map(({ withdrawn, ...event }): Change => {
    return { ...event, kind: withdrawn ? "withdraw" : "score", userId, banStamp: 0 };
  });
  // Left from a round that the player was erased from as it settled, so no fold will replace it.
  for (const { eventId } of events.filter(isProvisional)) {
    changes.push({ kind: "withdraw", userId, eventId, version: 0 });
  }
  const merged = mergeChanges(rules, renamed, changes, events.map(reduced));
  const kept = [...merged.events!.values()];
  if (merged.needsRecount) merged.player.counted = recount(rules, merged.player, kept);

  return { player: merged.player, events: kept };
}

/** Whether two scores put a player in the same place. */
export function isSameResult(a: Result | null, b: Result | null): boolean {
  if (a === null || b === null) return a === b;
  return a.score === b.score && a.subscore === b.subscore && a.finishedAt === b.finishedAt;
}

export function isSameEntry(a: RankedScore | null, b: RankedScore | null): boolean {
  return isSameResult(a, b) && a?.attributes === b?.attributes && a?.cohort === b?.cohort;
}
