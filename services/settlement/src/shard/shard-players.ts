import {
  isTeamId,
  keepsEvents,
  newPlayer,
  rankedScore,
  recount,
  type Player,
  type PlayerEvent,
  type Rules,
  type Score,
} from "@laurel/shared/ranking";
import { heirOf, rowAfterErasure } from "../teams/member.ts";
import type { Erasure, PlayerChange } from "./apply-record.ts";
import { changePlayer, renamePlayer } from "./change-player.ts";
import { placeIfDue, type Seating } from "./seating.ts";

/** A player's row and events. */
export interface PlayerRows {
  player: Player;
  listed: boolean;
  /** By id. Undefined where the rules keep none. */
  events?: Map<string, PlayerEvent>;
}

/** Some players of one shard, in memory. One who is absent is the same as one who has done nothing. */
export class ShardPlayers {
  readonly byId = new Map<string, PlayerRows>();

  /** With no `seating`, a league's players are not placed. */
  constructor(
    private readonly rules: Rules,
    private readonly seating?: Seating,
  ) {}

  rowsOf(userId: string): PlayerRows {
    let rows = this.byId.get(userId);
    if (!rows) {
      const events = keepsEvents(this.rules) ? new Map() : undefined;
      this.byId.set(userId, (rows = { player: newPlayer(userId), listed: false, events }));
    }
    return rows;
  }

  apply(change: PlayerChange): void {
    if (change.kind === "erase") {
      return this.rules.team ? this.eraseMember(change) : this.erase(change);
    }

    const rows = this.rowsOf(change.userId);
    const named = "eventId" in change ? rows.events?.get(change.eventId!) : undefined;
    const merged = changePlayer(this.rules, rows.player, [change], named && [named]);
    if (this.seating) {
      placeIfDue(this.rules, this.seating, {
        before: rows.player,
        player: merged.player,
        changes: [change],
      });
    }

    for (const [eventId, event] of merged.events ?? []) rows.events!.set(eventId, event);
    setPlayer(rows, merged.needsRecount ? this.recounted(merged.player, rows) : merged.player);
  }

  /** Takes a stored player as right in all but what follows from the rest of their rows. */
  derive({ player, events }: PlayerRows): void {
    const rows = Object.assign(this.rowsOf(player.userId), { events });
    const isSum = keepsEvents(this.rules) && !this.rules.team && player.tieIndex === null;
    setPlayer(rows, isSum ? this.recounted(player, rows) : player);
  }

  /** No record holds a team's total, so it is taken as right here, and has a check of its own. */
  takeTeamTotals(stored: ShardPlayers): void {
    for (const [userId, { player }] of stored.byId) {
      if (isTeamId(this.rules, userId))
        this.apply({ kind: "total", userId, total: player.counted });
    }
  }

  /** The players in whom this and another differ. */
  differences(other: ShardPlayers): string[] {
    const userIds = new Set([...this.byId.keys(), ...other.byId.keys()]);
    return [...userIds].filter((id) => textOf(this.rowsOf(id)) !== textOf(other.rowsOf(id)));
  }

  private erase({ userId, pseudonym }: Erasure): void {
    const erased = this.byId.get(userId);
    this.byId.delete(userId);
    if (!erased || !pseudonym) return;

    const rows = this.rowsOf(pseudonym.userId);
    const own = { player: erased.player, events: eventsOf(erased) };
    const { player, events } = renamePlayer(this.rules, own, pseudonym, eventsOf(rows));

    for (const event of events) rows.events!.set(event.eventId, event);
    setPlayer(rows, player);
  }

  private eraseMember({ userId, member }: Erasure): void {
    const erased = this.rowsOf(userId);
    this.byId.delete(userId);

    const kept = rowAfterErasure(this.rules, erased.player);
    if (kept) setPlayer(this.rowsOf(userId), kept);
    if (!member?.pseudonym || erased.events!.size === 0) return;

    const rows = this.rowsOf(member.pseudonym);
    const own = { player: erased.player, events: eventsOf(erased) };
    const { player, events } = heirOf(own, member.pseudonym, eventsOf(rows));

    for (const event of events) rows.events!.set(event.eventId, event);
    setPlayer(rows, player);
  }

  private recounted(player: Player, rows: PlayerRows): Player {
    return { ...player, counted: recount(this.rules, player, eventsOf(rows)) };
  }
}

export function eventsOf({ events }: PlayerRows): PlayerEvent[] {
  return [...(events?.values() ?? [])];
}

function setPlayer(rows: PlayerRows, player: Player): void {
  rows.player = player;
  rows.listed = rankedScore(player) !== null;
}

function cellsOf(score: Score | null): unknown {
  return score && [score.score, score.subscore, score.finishedAt, score.version, score.attributes];
}

function textOf({ player, listed, events }: PlayerRows): string {
  const { counted, lastFinishedAt, cutoff, hidden, banStamp, tieIndex } = player;
  const terms = [...(events ?? [])].map(([eventId, event]) =>
    JSON.stringify([eventId, event.withdrawn ? event.version : cellsOf(event)]),
  );
  const row = [cellsOf(counted), lastFinishedAt, cutoff, hidden, banStamp, tieIndex, listed];
  const seat = [player.cohort, player.next?.division, player.next?.missed, player.next?.assigned];

  return JSON.stringify([...row, ...seat]) + terms.sort().join();
}
