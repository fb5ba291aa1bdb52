// Carries out erasures. It only finds the player and logs records; the consumers of those records
// do the erasing. So a replay or a restored backup erases the player again by itself, and any copy
// can go on from where another stopped.
import {
  findRoundByKey,
  readSeats,
  roundsWithMember,
  selectRoundKeys,
  SYNCED_SCORES,
  waitToCatchUp,
  type Sql,
} from "@laurel/shared/ledger";
import type { OutgoingMessage } from "@laurel/shared/log";
import { shardOf, takesCarry } from "@laurel/shared/ranking";
import { ERASED_TTL_SECONDS } from "@laurel/shared/rank-store";
import { pause, pollUntil } from "@laurel/shared/runtime";
import { roundsBeingCarried } from "../leagues/place-task.ts";
import { isFrozen } from "../round/next-step.ts";
import { readState, type RoundState } from "../round/state.ts";
import { sourcesBeingFolded } from "../seasons/fold-tasks.ts";
import { standingsOf, type Stores } from "../stores.ts";
import { hasPendingBanOf } from "../tables/ban-store.ts";
import { roundsWithCauseOf } from "../tables/cause-store.ts";
import {
  noteLeftLedger,
  readPendingErasures,
  type PendingErasure,
} from "../tables/erasure-store.ts";
import { readEventsOf } from "../tables/event-store.ts";
import { roundsWithUnsentErasure } from "../tables/live-change-store.ts";
import { readPlayers, roundsWithPlayer } from "../tables/score-store.ts";
import { roundsVoidingPlayer } from "../tables/shard-void-store.ts";
import { hasReplacedStandings } from "../tables/standing-store.ts";
import { readVoidsNaming } from "../tables/void-store.ts";
import { CaughtUp } from "./caught-up.ts";
import { auditErasure } from "./erase-audit.ts";
import {
  endOfErasure,
  ErasureRecords,
  holderErasure,
  profileAndBansErasure,
} from "./erase-records.ts";
import { warehouseRoundsOf } from "./warehouse-rounds.ts";

const ERASURES_AT_ONCE = 100;
const LIVE_PASS_MS = 6000;

type RoundTest = (state: RoundState, erasure: PendingErasure) => boolean | Promise<boolean>;

/** Whether the player was in none of some rounds, has been erased from all, or must wait for one. */
type Clearing = "absent" | "erased" | "blocked";

/** Takes every pending erasure as far as it can go. One that must wait or fails holds up no other. */
export async function erasePending(stores: Stores): Promise<void> {
  const pass = new ErasurePass(stores);

  // All leave MySQL before any waits for ClickHouse, which may be away.
  for await (const page of pass.pending())
    await pass.clearLedger(page.filter((e) => !e.hasLeftLedger));
  for await (const page of pass.pending()) await pass.complete(page.filter((e) => e.hasLeftLedger));

  if (pass.failures.length > 0) throw pass.failures[0];
}

/** A ban or a void names the player in each round that it reaches, so it goes first. */
async function isBeingModerated(sql: Sql, userId: string): Promise<boolean> {
  const voids = await readVoidsNaming(sql, userId);
  return voids.some(({ pending }) => pending) || hasPendingBanOf(sql, userId);
}

/** The rounds in MySQL that have a row for the player or their team, or a void of their scores. */
async function roundsNaming(sql: Sql, userId: string): Promise<string[]> {
  const voidIds = (await readVoidsNaming(sql, userId)).map(({ voidId }) => voidId);
  const voiding = await roundsVoidingPlayer(sql, voidIds, userId);
  const [played, joined] = [
    await roundsWithPlayer(sql, userId),
    await roundsWithMember(sql, userId),
  ];
  return [...new Set([...played, ...joined, ...voiding])];
}

/** Until then the ranking store may hold a round as it was before the erasure. */
async function awaitsRefill(sql: Sql, keys: string[]): Promise<boolean> {
  if (keys.length === 0) return false;
  return (await selectRoundKeys(sql, { keys, withTask: "refill", limit: 1 })).length > 0;
}

/** Each stage gives the erasures that got through it. The others start again in the next pass. */
class ErasurePass {
  readonly failures: unknown[] = [];
  private readonly caughtUp: CaughtUp;
  private readonly records: ErasureRecords;

  constructor(private readonly stores: Stores) {
    this.caughtUp = new CaughtUp(stores);
    this.records = new ErasureRecords(stores);
  }

  /** The erasures that may go on, oldest first, a page at a time. */
  async *pending(): AsyncGenerator<PendingErasure[]> {
    const { ledger } = this.stores;
    const userIds = new Set<string>();
    let last: PendingErasure | undefined;

    while ((await readPendingErasures(ledger, last, 1)).length > 0) {
      // In a replay, the record that says that an erasure is done may be just ahead.
      await this.caughtUp.wait();

      const ready: PendingErasure[] = [];
      for (last of await readPendingErasures(ledger, last, ERASURES_AT_ONCE)) {
        // A request that was sent twice waits for the first, or the player would get two pseudonyms.
        if (userIds.has(last.userId)) continue;
        userIds.add(last.userId);

        if (last.hasLeftLedger || !(await isBeingModerated(ledger, last.userId))) ready.push(last);
      }
      yield ready;
    }
  }

  async clearLedger(erasures: PendingErasure[]): Promise<void> {
    if (erasures.length === 0) return;
    const { ledger } = this.stores;

    // For the bans that were sent a moment ago.
    await this.caughtUp.wait();
    await this.append(
      await auditErasure(
        ledger,
        erasures.map(({ userId }) => userId),
      ),
    );

    const outOfSources = await this.clearRounds(erasures, ({ round }) => !round.rules.derived);
    const unfolded = await this.withoutFolds(outOfSources);

    for (const erasure of await this.clearRounds(unfolded, ({ round }) => round.rules.derived)) {
      await this.append(await profileAndBansErasure(ledger, erasure));
      await noteLeftLedger(ledger, erasure.erasureId);
    }
  }

  async complete(erasures: PendingErasure[]): Promise<void> {
    const outOfArchive = await this.clearArchive(erasures);

    // A season that was folded from the archive meanwhile has taken the player in again, and so has
    // a league's round that was being sent its divisions.
    const unfolded = await this.withoutFolds(outOfArchive);
    const tookIn: RoundTest = async (state, erasure) =>
      (await this.countsCleared(state, erasure)) || this.wasCarriedTo(state, erasure);
    const gone = await this.clearRounds(unfolded, tookIn, ["absent"]);
    if (gone.length === 0) return;

    await pause(ERASED_TTL_SECONDS * 1000, this.stores.signal);
    this.stores.signal.throwIfAborted();
    for (const erasure of gone) await this.finish(erasure);
  }

  /** A fold or carry that read the player before they were erased would put them back. It lands first. */
  private async withoutFolds(erasures: PendingErasure[]): Promise<PendingErasure[]> {
    if (erasures.length === 0) return [];

    // A live pass is waited for here, or a player who goes on posting would be erased for ever.
    const { ledger, signal } = this.stores;
    let unsent: string[] = [];
    const areSent = async (): Promise<boolean> =>
      (unsent = await roundsWithUnsentErasure(ledger)).length === 0;
    await pollUntil(areSent, { withinMs: LIVE_PASS_MS, signal });

    const folding = [
      ...unsent,
      ...(await sourcesBeingFolded(this.stores)),
      ...(await roundsBeingCarried(ledger)),
    ];
    return erasures.filter(({ cleared }) => !folding.some((sourceKey) => cleared.has(sourceKey)));
  }

  /** Erases each player from those of their rounds in MySQL that pass the test. */
  private clearRounds(
    erasures: PendingErasure[],
    test: RoundTest,
    passing?: Clearing[],
  ): Promise<PendingErasure[]> {
    const find = (userId: string): Promise<string[]> => roundsNaming(this.stores.ledger, userId);
    return this.clear(erasures, find, test, passing);
  }

  private async clearArchive(erasures: PendingErasure[]): Promise<PendingErasure[]> {
    const { ledger, warehouse, signal } = this.stores;
    if (!warehouse || erasures.length === 0) return erasures;

    // Asked first, so that an outage fails at once and does not keep new erasures waiting.
    await warehouse.checkReady();
    await waitToCatchUp(this.stores, SYNCED_SCORES, signal);

    // Any other round that is left holds only scores accepted after the request. The mark decides,
    // since a restore may have brought an archived round back into MySQL meanwhile.
    const isLeaving: RoundTest = (state) => state.round.archivedAt !== null || isFrozen(state);
    // ClickHouse has no row of a player whom a ban took out of a season.
    const find = async (userId: string): Promise<string[]> => {
      const revised = await roundsWithCauseOf(ledger, userId);
      return [...new Set([...revised, ...(await warehouseRoundsOf(warehouse, userId))])];
    };
    const cleared = await this.clear(erasures, find, isLeaving);

    await waitToCatchUp(this.stores, SYNCED_SCORES, signal);
    return cleared;
  }

  /** Returns once MySQL has applied the records. */
  private async clear(
    erasures: PendingErasure[],
    findRounds: (userId: string) => Promise<string[]>,
    test: RoundTest,
    passing: Clearing[] = ["absent", "erased"],
  ): Promise<PendingErasure[]> {
    if (erasures.length === 0) return [];
    const passed: PendingErasure[] = [];

    for (const erasure of erasures) {
      const roundKeys = await findRounds(erasure.userId);
      try {
        if (passing.includes(await this.eraseIn(erasure, roundKeys, test))) passed.push(erasure);
      } catch (error) {
        this.stores.signal.throwIfAborted();
        this.failures.push(error);
      }
    }

    await this.caughtUp.confirm();
    await this.caughtUp.wait();
    return passed;
  }

  private async eraseIn(
    erasure: PendingErasure,
    roundKeys: string[],
    test: RoundTest,
  ): Promise<Clearing> {
    let [hasErased, isBlocked] = [false, false];

    for (const roundKey of roundKeys) {
      const state = await readState(this.stores.ledger, roundKey);
      if (!state || !(await test(state, erasure))) continue;

      const first = await this.records.beforeRound(erasure, state);
      if (first?.length) await this.append(first);

      const message = first ? undefined : await this.records.forRound(erasure, state);
      isBlocked ||= !message;
      if (!message) continue;

      // In this order: once the player's row is gone, only that record leads to the round.
      await this.append([holderErasure(erasure, roundKey)]);
      await this.append([message]);
      erasure.cleared.add(roundKey);
      hasErased = true;
    }

    if (isBlocked) return "blocked";
    return hasErased ? "erased" : "absent";
  }

  /** Whether a season counts for the player a round that they were erased from, and are still not in. */
  private async countsCleared({ round }: RoundState, erasure: PendingErasure): Promise<boolean> {
    if (!round.rules.derived) return false;

    const { userId, cleared } = erasure;
    const shard = { roundKey: round.key, shard: shardOf(userId, round.rules.shards) };

    for (const { eventId } of await readEventsOf(this.stores.ledger, shard, userId)) {
      if (cleared.has(eventId) && !(await this.hasComeBack(userId, eventId))) return true;
    }
    return false;
  }

  /** Whether a league's round holds a division that the player brought from before it. */
  private async wasCarriedTo({ round }: RoundState, { userId }: PendingErasure): Promise<boolean> {
    if (!round.rules.league) return false;

    const seat = (await readSeats(this.stores.ledger, round, [userId])).get(userId);
    return !!seat?.next && takesCarry(seat);
  }

  /** A score that is accepted after the erasure counts as a new player's. */
  private async hasComeBack(userId: string, roundKey: string): Promise<boolean> {
    const stored = await findRoundByKey(this.stores.ledger, roundKey);
    if (!stored) return false;

    if (!stored.result) {
      const shard = { roundKey, shard: shardOf(userId, stored.round.rules.shards) };
      return (await readPlayers(this.stores.ledger, [{ shard, userId }])).size > 0;
    }

    const found = await standingsOf(this.stores, stored.round, stored.result).find([userId]);
    return found.length > 0;
  }

  private async finish(erasure: PendingErasure): Promise<void> {
    const { userId, cleared } = erasure;
    if (await hasReplacedStandings(this.stores.ledger, userId, [...cleared])) return;
    if (await awaitsRefill(this.stores.ledger, [...cleared])) return;

    await this.append(endOfErasure(erasure));
  }

  /** The records were worked out from MySQL, and must not be logged if it went back meanwhile. */
  private async append(messages: OutgoingMessage[]): Promise<void> {
    await this.caughtUp.confirm();
    await this.stores.log.append(messages);
  }
}
