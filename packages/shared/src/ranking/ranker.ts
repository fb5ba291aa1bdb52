import { GroupRanker, type Grouped } from "./groups.ts";
import { placeAfter, rankedEntry } from "./ranks.ts";
import type { Rules } from "./rules.ts";
import { compareResults } from "./score.ts";
import type { Entry } from "./sort-key.ts";
import type { Standing } from "./standings.ts";

export interface Contender extends Entry, Grouped {
  /** Set for a pseudonym, whose id cannot break a tie as the erased player's did. */
  tieIndex: number | null;
}

/**
 * Turns a round's players into standings, a page at a time. They must come in board order, except
 * that pseudonyms lead each run of equal results, by `tieIndex`. Each is held back to its place.
 */
export class Ranker {
  private previous: Standing | undefined;
  private lastSeen: Contender | undefined;
  private held: Contender[] = [];
  private placedInRun = 0;

  readonly groups: GroupRanker;

  constructor(private readonly rules: Rules) {
    this.groups = new GroupRanker(rules);
  }

  add(contenders: Contender[]): Standing[] {
    const standings: Standing[] = [];

    for (const contender of contenders) {
      const order = this.lastSeen ? compareResults(this.rules, this.lastSeen, contender) : -1;
      if (order > 0) throw new Error("players reached the ranker out of board order");
      if (order < 0) this.endRun(standings);
      this.lastSeen = contender;

      if (contender.tieIndex !== null) {
        this.held.push(contender);
        continue;
      }
      while (this.held.length > 0 && this.held[0]!.tieIndex! <= this.placedInRun) {
        standings.push(this.place(this.held.shift()!));
      }
      standings.push(this.place(contender));
    }
    return standings;
  }

  /** The standings that were still held back. */
  finish(): Standing[] {
    const standings: Standing[] = [];
    this.endRun(standings);
    return standings;
  }

  private endRun(standings: Standing[]): void {
    while (this.held.length > 0) standings.push(this.place(this.held.shift()!));
    this.placedInRun = 0;
  }

  private place(contender: Contender): Standing {
    const entry = rankedEntry(contender, placeAfter(this.rules, this.previous, contender));
    this.placedInRun += 1;
    const groupPlaces = this.groups.place(contender, entry.rank);
    this.previous = Object.assign(entry, { attributes: contender.attributes, groupPlaces });
    return this.previous;
  }
}
