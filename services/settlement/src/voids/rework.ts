// Works out some players of a shard twice: as its records left them, and as they would be had the
// voided scores never been sent. The difference is a void's results.
import {
  NO_EVENT,
  voidTest,
  type PlayerEvent,
  type PostedScore,
  type Reworked,
  type Rules,
  type Score,
  type VoidFilter,
  type VoidTest,
} from "@laurel/shared/ranking";
import type { PlayerChange } from "../shard/apply-record.ts";
import { isSameEntry } from "../shard/change-player.ts";
import { ShardPlayers, type PlayerRows } from "../shard/shard-players.ts";

/** A void, and the offset at which the shard had it. It is left to take the scores before that. */
export interface VoidAt {
  id: string;
  offset: number;
  filter: VoidFilter;
}

export class Rework {
  /** By void and player, the scores that it took. A score that was sent twice is there once. */
  private readonly taken = new Map<string, Map<string, Set<string>>>();
  private readonly actual: ShardPlayers;
  private readonly wanted: ShardPlayers;
  private readonly voids: (VoidAt & { takes: VoidTest })[];
  /** The players who may differ between the two. */
  private readonly suspects = new Set<string>();

  /** `voids` are in the order of the log. */
  constructor(rules: Rules, voids: VoidAt[]) {
    this.actual = new ShardPlayers(rules);
    this.wanted = new ShardPlayers(rules);
    this.voids = voids.map((each) => ({ ...each, takes: voidTest([each.filter]) }));
  }

  /** Each player's changes must come in the order of the log. */
  apply(change: PlayerChange, offset: number): void {
    const isResult = change.kind === "rework" || change.kind === "rework-event";
    const isVoided = change.kind === "score" && this.take(change, offset);

    this.actual.apply(change);
    if (!isResult && !isVoided) this.wanted.apply(change);

    this.suspects.add(change.userId);
    if (change.kind === "erase" && change.pseudonym) this.suspects.add(change.pseudonym.userId);
  }

  /** The players whom a void took scores from, and how many from each. */
  takenBy(voidId: string): [userId: string, scores: number][] {
    return Array.from(this.taken.get(voidId) ?? [], ([userId, scores]) => [userId, scores.size]);
  }

  /** Changes that bring the players nearer to what is wanted, in about this much JSON. */
  nextResults(maxBytes: number): Reworked[] {
    const results: Reworked[] = [];
    let bytes = 0;

    for (const userId of this.suspects) {
      const count = results.length;
      for (const result of differences(this.actual.rowsOf(userId), this.wanted.rowsOf(userId))) {
        results.push(result);
        bytes += Buffer.byteLength(JSON.stringify(result));
        if (bytes >= maxBytes) return results;
      }
      // The others stay until their results have been read back, since a shard may ignore those.
      if (results.length === count) this.suspects.delete(userId);
    }
    return results;
  }

  private take(score: PostedScore, offset: number): boolean {
    const first = this.voids.find((each) => each.offset > offset && each.takes(score));
    if (!first) return false;

    const byPlayer = this.taken.get(first.id) ?? new Map<string, Set<string>>();
    const scores = byPlayer.get(score.userId) ?? new Set();
    scores.add(`${score.score} ${score.subscore} ${score.finishedAt} ${score.eventId}`);
    this.taken.set(first.id, byPlayer.set(score.userId, scores));
    return true;
  }
}

/** Whether a player is hidden or banned, and where they are seated, is not a void's to change. */
function* differences(actual: PlayerRows, wanted: PlayerRows): Generator<Reworked> {
  const { userId, counted, lastFinishedAt, cutoff } = wanted.player;

  for (const eventId of new Set([...eventIdsOf(actual), ...eventIdsOf(wanted)])) {
    const [held, event] = [eventIn(actual, eventId), eventIn(wanted, eventId)];
    const { withdrawn } = event;
    if (held.withdrawn === withdrawn && isSameScore(held, event)) continue;

    yield { kind: "rework-event", userId, eventId, withdrawn, ...plainScore(event) };
  }

  const { player } = actual;
  const hasSameTimes = player.lastFinishedAt === lastFinishedAt && player.cutoff === cutoff;
  if (hasSameTimes && isSameScore(player.counted, counted)) return;

  yield { kind: "rework", userId, counted: counted && plainScore(counted), lastFinishedAt, cutoff };
}

function eventIdsOf({ events }: PlayerRows): Iterable<string> {
  return events?.keys() ?? [];
}

function eventIn({ events }: PlayerRows, eventId: string): PlayerEvent {
  return events!.get(eventId) ?? { ...NO_EVENT, eventId };
}

function plainScore({ score, subscore, finishedAt, version, attributes }: Score): Score {
  return { score, subscore, finishedAt, version, attributes };
}

function isSameScore(a: Score | null, b: Score | null): boolean {
  return isSameEntry(a, b) && a?.version === b?.version;
}
