// The records that erase a player. Their consumers do the erasing.
import {
  boardsDerivedFrom,
  findIncarnation,
  readShardCounts,
  selectRounds,
  type ShardCount,
  type Sql,
} from "@laurel/shared/ledger";
import {
  definitionMessage,
  PLAIN_BAN,
  profileMessage,
  revisionMessage,
  shardMessage,
  type OutgoingMessage,
  type RoundDefinition,
  type ShardRecordOf,
} from "@laurel/shared/log";
import {
  cohortOfStanding,
  compareResults,
  countBefore,
  pickAttributes,
  pseudonymFor,
  shardOf,
} from "@laurel/shared/ranking";
import { hasUnpublishedRevision, isFrozen, type RoundState } from "../round/next-step.ts";
import { seasonsOwed } from "../seasons/sources.ts";
import { standingsOf, type Stores } from "../stores.ts";
import { readAssignmentsOf } from "../tables/assignment-store.ts";
import { readBansOf } from "../tables/ban-store.ts";
import type { PendingErasure } from "../tables/erasure-store.ts";
import { readVoidsNaming } from "../tables/void-store.ts";
import { withdrawLeftOver } from "./left-over-results.ts";
import { pseudonymIn } from "./pseudonyms.ts";

type Pseudonym = ShardRecordOf<"erase">["pseudonym"];

/** Works out the records that erase players from rounds. It remembers boards, so keep it briefly. */
export class ErasureRecords {
  /** By the incarnation of a source board. */
  private readonly shardCounts = new Map<string, ShardCount[]>();

  constructor(private readonly stores: Stores) {}

  /** What a settled season needs before `forRound`, if anything. */
  async beforeRound(
    erasure: PendingErasure,
    state: RoundState,
  ): Promise<OutgoingMessage[] | undefined> {
    const { round, result } = state;
    if (!round.rules.derived || !result || round.archivedAt !== null || isFrozen(state)) return;

    return withdrawLeftOver(this.stores.ledger, erasure.userId, round, (of) =>
      this.nameIn(erasure, of),
    );
  }

  /** Undefined if the round must get further first. */
  async forRound(erasure: PendingErasure, state: RoundState): Promise<OutgoingMessage | undefined> {
    const { round } = state;
    const { userId } = erasure;

    // The player's place is not known until MySQL has the standings. A frozen round never will.
    if (hasUnpublishedRevision(state) && !isFrozen(state)) return undefined;

    if (round.rules.team) {
      const member = { pseudonym: state.result && (await this.nameIn(erasure, round)) };
      return shardMessage(round, 0, { type: "erase", userId, pseudonym: null, member });
    }

    const pseudonym = await this.placeIn(erasure, state);
    // A player who has just lost their place is taken out of the seasons by this very row, and a
    // team round must learn their team while the standings still have it.
    const owed = await seasonsOwed(this.stores.ledger, state);
    if (owed.some((season) => !pseudonym || season.round.rules.team)) return undefined;

    const shard = shardOf(userId, round.rules.shards);
    return shardMessage(round, shard, { type: "erase", userId, pseudonym });
  }

  private async placeIn(
    erasure: PendingErasure,
    { round, result }: RoundState,
  ): Promise<Pseudonym> {
    if (!result) return null;

    const { rules } = round;
    const { erasureId, userId } = erasure;
    const name = await this.nameIn(erasure, round);
    const standings = standingsOf(this.stores, round, result);

    const found = await standings.find([userId, name]);
    const own = found.find((standing) => standing.userId === userId);
    if (!own) return null;

    const better = await countBefore(
      standings,
      own.position - 1,
      (other) => compareResults(rules, other, own) < 0,
    );
    const [next] = await standings.range(own.position, 1);
    const tieIndex = own.position - 1 - better;

    // A player who came back beside their own pseudonym needs another.
    const seed = `${erasureId}${round.key}${result.revision}`;
    const isTaken = found.length > 1;

    return {
      userId: isTaken ? pseudonymFor(seed, shardOf(userId, rules.shards), rules.shards) : name,
      score: own.score,
      subscore: own.subscore,
      finishedAt: own.finishedAt,
      tieIndex,
      tied: tieIndex > 0 || (next !== undefined && compareResults(rules, next, own) === 0),
      ...(rules.derived && { keepsEvents: true }),
      attributes: pickAttributes(own.attributes, await this.keptAttributeNames(round)) ?? undefined,
      cohort: cohortOfStanding(rules, own) ?? undefined,
    };
  }

  /** The place keeps its segments. A later revision folds it again, so it keeps its seasons' too. */
  private async keptAttributeNames(round: RoundDefinition): Promise<string[]> {
    const { ledger } = this.stores;
    const derived = await boardsDerivedFrom(ledger, round.incarnation);
    const seasons = await selectRounds(ledger, {
      incarnations: derived.map((board) => board.incarnation),
      covers: round.endsAt!,
    });
    return [round, ...seasons.map((season) => season.round)].flatMap(({ rules }) => rules.segments);
  }

  private async nameIn(
    erasure: PendingErasure,
    { incarnation, rules }: RoundDefinition,
  ): Promise<string> {
    const { ledger } = this.stores;
    const source = (await findIncarnation(ledger, incarnation))?.source?.incarnation ?? incarnation;

    if (!this.shardCounts.has(source)) {
      const derived = (await boardsDerivedFrom(ledger, source)).map((board) => board.incarnation);
      this.shardCounts.set(source, await readShardCounts(ledger, [source, ...derived]));
    }

    // Only those from before the request, so that every pass and every copy finds the same name.
    const used = this.shardCounts.get(source)!.filter(({ since }) => since <= erasure.requestedAt);
    return pseudonymIn(
      erasure,
      { source, shardCounts: used.map(({ shards }) => shards) },
      rules.shards,
    );
  }
}

/** Takes the player out of a round's rewards, and records that the erasure has reached it. */
export function holderErasure(
  { erasureId, userId }: PendingErasure,
  roundKey: string,
): OutgoingMessage {
  return revisionMessage({ type: "holder-erased", roundKey, userId, erasureId });
}

export async function profileAndBansErasure(
  sql: Sql,
  { userId }: PendingErasure,
): Promise<OutgoingMessage[]> {
  const bans = await readBansOf(sql, userId);
  const assignments = await readAssignmentsOf(sql, userId);
  const voids = await readVoidsNaming(sql, userId);
  const erased = {
    type: "ban",
    userId,
    state: "erased",
    reason: null,
    at: Date.now(),
    ...PLAIN_BAN,
  } as const;

  return [
    profileMessage({ userId, profile: null }),
    ...bans.map(({ incarnation }) => definitionMessage({ ...erased, incarnation })),
    ...assignments.map((each) => definitionMessage({ ...each, division: null })),
    ...voids.map(({ voidId }) => definitionMessage({ type: "void-erasure", voidId, userId })),
  ];
}

export function endOfErasure(erasure: PendingErasure): OutgoingMessage[] {
  const { erasureId, userId, requestedAt, cleared } = erasure;
  const done = { erasureId, userId: null, requestedAt, doneAt: Date.now(), rounds: cleared.size };

  return [
    // Again, since a revision that was being made may have logged its holders after the first.
    ...[...cleared].map((roundKey) => revisionMessage({ type: "holder-erased", roundKey, userId })),
    definitionMessage({ type: "erasure", ...done }),
  ];
}
