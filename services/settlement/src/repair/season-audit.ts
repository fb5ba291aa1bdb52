import type { Ledger } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { isPseudonym, shardOf, teamOf, type PlayerEvent } from "@laurel/shared/ranking";
import { Tally } from "@laurel/shared/repair";
import { termOf, type Source, type SourceResult, type Term } from "../seasons/terms.ts";
import { isSameResult } from "../shard/change-player.ts";
import { Checksum } from "../tables/checksum.ts";
import {
  playersWithEvent,
  readTerms,
  resultCells,
  summariseEvents,
  type EventHolder,
  type EventSummary,
} from "../tables/event-store.ts";
import { readPlayers } from "../tables/score-store.ts";

/** The next look finds any more. */
const MAX_EXTRA = 100_000;

/** Those who hold a rank in a source round. */
export interface SourceResults {
  pages(): AsyncIterable<SourceResult[]>;
  find(userIds: string[]): Promise<SourceResult[]>;
}

interface Matching {
  wrong: Tally;
  /** How many players have a term at all. */
  matched: number;
}

/** Compares the terms that a season holds with what its source rounds are worth. */
export class SeasonAudit {
  /** By source round, read once for all of them. */
  private summaries: Map<string, EventSummary> | undefined;

  constructor(
    private readonly ledger: Ledger,
    readonly season: RoundDefinition,
    private readonly formula: Source,
    private readonly advance: (count: number) => void,
  ) {}

  /**
   * `wrong`: players of the results whose term is missing or differs. `extra`: those who have a
   * term and no result. A source round that was withdrawn has no results that count.
   */
  async compare(
    source: RoundDefinition,
    results: SourceResults | undefined,
  ): Promise<{ wrong: Tally; extra: EventHolder[] }> {
    this.summaries ??= await summariseEvents(this.ledger, this.season.key);
    const { players = 0, checksum = 0 } = this.summaries.get(source.key) ?? {};

    // A team's term also depends on its attributes.
    const quick = this.season.rules.team
      ? undefined
      : await this.matchByChecksum(source.key, results, checksum);
    const { wrong, matched } = quick ?? (await this.matchEach(source.key, results));

    // Finding them reads the whole season, so it is done only when the counts say that there are some.
    return { wrong, extra: players > matched ? await this.findExtra(source, results) : [] };
  }

  /** Undefined if the checksum differs. A pseudonym may rightly have no term, so each is looked up. */
  private async matchByChecksum(
    eventId: string,
    results: SourceResults | undefined,
    stored: number,
  ): Promise<Matching | undefined> {
    const [wrong, checksum] = [new Tally(), new Checksum()];
    let matched = 0;

    for await (const page of results?.pages() ?? []) {
      const named = this.termsOf(page.filter(({ userId }) => !isPseudonym(userId)));
      for (const term of named) checksum.add(resultCells(term));

      const erased = page.filter(({ userId }) => isPseudonym(userId));
      matched += named.length + (await this.comparePage(eventId, erased, wrong));
      this.advance(page.length);
    }
    return checksum.value === stored ? { wrong, matched } : undefined;
  }

  private async matchEach(eventId: string, results: SourceResults | undefined): Promise<Matching> {
    const wrong = new Tally();
    let matched = 0;

    for await (const page of results?.pages() ?? []) {
      matched += await this.comparePage(eventId, page, wrong);
      this.advance(page.length);
    }
    return { wrong, matched };
  }

  /** Gives how many of these players have a term at all. */
  private async comparePage(eventId: string, page: SourceResult[], wrong: Tally): Promise<number> {
    const terms = this.termsOf(page);
    const events = await readTerms(
      this.ledger,
      this.season,
      eventId,
      terms.map(({ userId }) => userId),
    );

    let matched = 0;
    for (const term of terms) {
      const event = events.get(term.userId);
      if (event && !event.withdrawn) matched += 1;

      // An erased player has no terms in a season that had not settled.
      const isRight = event ? this.isTerm(event, term) : isPseudonym(term.userId);
      if (!isRight) wrong.add(term.userId);
    }
    return matched;
  }

  private termsOf(results: SourceResult[]): Term[] {
    return results.flatMap((result) => termOf(this.formula, this.season.rules, result) ?? []);
  }

  private isTerm(event: PlayerEvent, term: Term): boolean {
    const { rules } = this.season;
    const isSame = !event.withdrawn && isSameResult(event, term);
    if (!rules.team) return isSame;

    // Only the event knows an erased player's team, and with none it counts for nothing.
    const team = teamOf(rules, event.attributes);
    return term.team ? isSame && team === term.team : isSame || team === null;
  }

  private async findExtra(
    source: RoundDefinition,
    results: SourceResults | undefined,
  ): Promise<EventHolder[]> {
    const extra: EventHolder[] = [];

    for await (const page of playersWithEvent(this.ledger, this.season.key, source.key)) {
      const holders = await this.withoutUnknownPseudonyms(source, page);
      const found = (await results?.find(holders.map(({ userId }) => userId))) ?? [];
      const placed = new Set(this.termsOf(found).map(({ userId }) => userId));

      extra.push(...holders.filter(({ userId }) => !placed.has(userId)));
      this.advance(page.length);
      if (extra.length >= MAX_EXTRA) break;
    }
    return extra;
  }

  /** An erasure leaves a settled total as it is, even where the source round has no such pseudonym. */
  private async withoutUnknownPseudonyms(
    { key: roundKey, rules }: RoundDefinition,
    holders: EventHolder[],
  ): Promise<EventHolder[]> {
    const known = await readPlayers(
      this.ledger,
      holders
        .filter(({ userId }) => isPseudonym(userId))
        .map(({ userId }) => ({
          shard: { roundKey, shard: shardOf(userId, rules.shards) },
          userId,
        })),
    );
    return holders.filter(({ userId }) => !isPseudonym(userId) || known.has(roundKey + userId));
  }
}
