import { takesCarry } from "./league.ts";
import { newPlayer, type Change, type Player, type PlayerEvent } from "./player.ts";
import { keepsEvents, type Rules } from "./rules.ts";
import { compareByBest, type Score } from "./score.ts";
import { addEvent, CORRECTION_EVENT_ID, NO_SCORE } from "./sums.ts";

export interface Merged {
  player: Player;
  /** The events to store, by id. Null where the rules keep none. */
  events: Map<string, PlayerEvent> | null;
  /** The total could not be adjusted in place: call `recount` with all the player's events. */
  needsRecount: boolean;
}

/**
 * The one place where a player's changes become their standing score. Scores may come in any
 * order, and more than once. `events` holds the stored events that the changes name. A correction
 * starts from the exact total, so it must be the first of the changes.
 */
export function mergeChanges(
  rules: Rules,
  stored: Player,
  changes: Change[],
  events: PlayerEvent[] = [],
): Merged {
  const merged: Merged = {
    // Not a spread, whose copy is many times slower once it gains a field, such as a cohort.
    player: Object.assign(newPlayer(stored.userId), stored),
    events: keepsEvents(rules) ? new Map(events.map((event) => [event.eventId, event])) : null,
    needsRecount: false,
  };
  for (const change of changes) applyChange(rules, merged, change);
  return merged;
}

function applyChange(rules: Rules, merged: Merged, change: Change): void {
  const { player } = merged;
  if ("banStamp" in change) player.banStamp = Math.max(player.banStamp, change.banStamp);

  switch (change.kind) {
    case "score":
      return addScore(rules, merged, change);
    case "withdraw": {
      const { eventId, version } = change;
      return addEvent(rules, merged, { ...NO_SCORE, eventId, version, withdrawn: true });
    }
    case "replace":
      return startOver(merged, {
        score: change.score,
        subscore: change.subscore,
        finishedAt: change.finishedAt ?? player.counted?.finishedAt ?? change.acceptedAt,
        attributes: change.attributes ?? player.counted?.attributes ?? null,
        version: 0,
      });
    case "remove":
      return startOver(merged, null);
    case "total":
      player.counted = change.total;
      player.lastFinishedAt = change.total?.finishedAt ?? null;
      return;
    case "carry":
      if (!takesCarry(player)) return;
      if (change.next) player.next = change.next;
      else delete player.next;
      return;
    case "assign":
      player.next = { division: change.division, missed: 0, assigned: "this round" };
      return;
    case "rework": {
      const { counted, lastFinishedAt, cutoff } = change;
      return void Object.assign(player, { counted, lastFinishedAt, cutoff });
    }
    case "rework-event": {
      const { kind, userId, ...event } = change;
      return void merged.events?.set(event.eventId, event);
    }
    case "hide":
    case "restore":
      player.hidden = change.kind === "hide";
  }
}

function addScore(rules: Rules, merged: Merged, score: Score & { eventId: string | null }): void {
  const { player } = merged;
  if (player.cutoff !== null && score.finishedAt <= player.cutoff) return;

  if (merged.events) {
    addEvent(rules, merged, { ...score, eventId: score.eventId!, withdrawn: false });
  } else if (player.counted === null || compareByKeep(rules, score, player.counted) < 0) {
    player.counted = score;
  }
  noteFinish(player, score.finishedAt);
}

function compareByKeep(rules: Rules, a: Score, b: Score): number {
  const byRecency =
    rules.keep === "latest" ? b.version - a.version || b.finishedAt - a.finishedAt : 0;
  return byRecency || compareByBest(rules, a, b);
}

/** A correction: all that was accepted so far stops counting, and `score` takes its place. */
function startOver(merged: Merged, score: Score | null): void {
  const { player } = merged;
  player.cutoff = player.lastFinishedAt;
  player.counted = score;
  if (score) noteFinish(player, score.finishedAt);

  merged.needsRecount = false;
  merged.events?.set(CORRECTION_EVENT_ID, {
    ...(score ?? NO_SCORE),
    eventId: CORRECTION_EVENT_ID,
    withdrawn: score === null,
  });
}

function noteFinish(player: Player, finishedAt: number): void {
  player.lastFinishedAt = Math.max(player.lastFinishedAt ?? finishedAt, finishedAt);
}
