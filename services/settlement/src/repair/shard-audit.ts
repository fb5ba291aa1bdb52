import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";
import { isPlacing, type Ledger, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition, ShardRecordOf } from "@laurel/shared/log";
import { isPseudonym, newPlayer } from "@laurel/shared/ranking";
import { Spool } from "@laurel/shared/repair";
import { chunksOf, upTo } from "@laurel/shared/runtime";
import { applyRecord, emptyShard, remember, type PlayerChange } from "../shard/apply-record.ts";
import { countChange, noCounts, type CorrectionCounts } from "../shard/effects.ts";
import { eventsOf, ShardPlayers, type PlayerRows } from "../shard/shard-players.ts";
import type { ShardName } from "../tables/bulk.ts";
import { Checksum } from "../tables/checksum.ts";
import { deleteFromShard } from "../tables/delete-rows.ts";
import { eventCells, writeEvents } from "../tables/event-store.ts";
import { playerCells, writePlayers } from "../tables/score-store.ts";
import { createShards, lockShard } from "../tables/shard-store.ts";
import { LoggedSeats } from "./logged-seats.ts";
import type { PartitionCopy } from "./partition-copy.ts";
import { formerId, type Renamings } from "./renamings.ts";
import {
  addRow,
  countRows,
  readChecksums,
  readSnapshot,
  type Checksums,
  type ShardSnapshot,
  type SnapshotRow,
} from "./shard-snapshot.ts";

/** About how many rows and changes are in memory at once. */
const LINES_PER_BUCKET = 250_000;
const MAX_SHARDS = 64;
const PLAYERS_PER_TRANSACTION = 1000;

/** A league's changes are numbered in the log's order. */
type Line = SnapshotRow | (PlayerChange & { order?: number; correctionId?: string });

export interface WrongPlayers {
  userIds: string[];
  mend(): Promise<void>;
}

/**
 * Compares one shard in MySQL with its records, up to the offset that MySQL was at when it was
 * read, so writes may go on. Both sides are split by player into buckets that fit in memory.
 */
export class ShardAudit {
  /** The shard as its records give it. */
  readonly logged = emptyShard();
  readonly renamings: Renamings = new Map();
  /** By id, what each correction changed. Known once `wrongPlayers` has ended. */
  readonly counts = new Map<string, CorrectionCounts>();

  private readonly spool = new Spool<number>();
  private readonly name: ShardName;
  /** By pseudonym. It shares the bucket of the player that it replaces, once that is known. */
  private readonly unplaced = new Map<string, Line[]>();
  private readonly seats: LoggedSeats | undefined;
  private buckets = 1;
  /** Lines that fit in memory at once need not be written as text. */
  private onlyBucket: Line[] | undefined;
  private hasReadLog = false;
  private comparedTo = -1;

  constructor(
    private readonly ledger: Ledger,
    private readonly copy: PartitionCopy,
    private readonly round: RoundDefinition,
    private readonly shard: number,
    private readonly advance: (count: number) => void,
  ) {
    this.name = { roundKey: round.key, shard };
    this.seats = round.rules.league && new LoggedSeats(round.rules, shard);
  }

  async readLedger(): Promise<ShardSnapshot> {
    this.planBuckets(await countRows(this.ledger, this.name));

    const snapshot = await readSnapshot(this.ledger, this.name, async (page) => {
      for (const row of page) this.add(row.user_id, row);
      await this.spool.spill();
      this.advance(page.length);
    });

    this.comparedTo = snapshot.appliedOffset;
    return snapshot;
  }

  /** In place of `readLedger`, where it is enough to know whether any player is wrong. */
  readChecksums(): Promise<ShardSnapshot & Checksums> {
    this.planBuckets(0);
    return readChecksums(this.ledger, this.name);
  }

  /** Follows the records up to `last`, as a shard would that was frozen after `lastChange`. */
  async readLog(last: number, lastChange = last): Promise<void> {
    const { logged, seats } = this;
    let order = 0;

    for await (const { record, offset } of this.copy.records(this.round, this.shard, -1, last)) {
      if (offset > lastChange) logged.frozen = 1;
      const outcome = applyRecord(logged, record, offset);
      remember(logged, outcome, offset);

      if (record.type === "erase") this.noteRenaming(pseudonymOf(record), record.userId, offset);
      if (seats && isPlacing(logged)) seats.opensAt = Math.min(seats.opensAt, order);

      const correctionId = outcome.correction?.id;
      if (correctionId) this.counts.set(correctionId, noCounts());
      for (const change of outcome.changes) {
        const line = correctionId ? { ...change, correctionId } : change;
        this.add(change.userId, seats ? { ...line, order: order++ } : line);
      }
      await this.spool.spill();
    }

    this.hasReadLog = true;
    this.comparedTo = last;
  }

  /** Without `readLog`, totals are compared with their terms, which is all that can be known. */
  async *wrongPlayers(): AsyncGenerator<WrongPlayers> {
    for await (const { stored, expected } of this.everyBucket()) {
      const userIds = expected.differences(stored);

      this.advance(stored.byId.size);
      if (userIds.length > 0) yield { userIds, mend: () => this.mend(expected, userIds) };
    }
  }

  /** Whether the records give rows with these checksums. */
  async gives(stored: Checksums): Promise<boolean> {
    const [players, events] = [new Checksum(), new Checksum()];

    for await (const { expected } of this.everyBucket()) {
      for (const [userId, rows] of expected.byId) {
        if (needsRow(rows)) players.add(playerCells(this.name, rows.player));
        for (const event of eventsOf(rows)) events.add(eventCells(this.name, userId, event));
      }
      this.advance(expected.byId.size);
    }
    return players.value === stored.players && events.value === stored.events;
  }

  remove(): void {
    this.spool.remove();
    this.onlyBucket = undefined;
  }

  private planBuckets(rows: number): void {
    this.buckets = Math.ceil(
      (this.copy.changesIn(this.round, this.shard) + rows + 1) / LINES_PER_BUCKET,
    );
    if (this.buckets === 1) this.onlyBucket = [];
  }

  private async *everyBucket(): AsyncGenerator<Record<"stored" | "expected", ShardPlayers>> {
    for (const pseudonym of this.unplaced.keys()) this.place(pseudonym);
    await this.countSeats();

    for (const bucket of upTo(this.buckets)) yield this.playersIn(bucket);
  }

  private async countSeats(): Promise<void> {
    const { league } = this.logged;
    if (!league || !this.seats) return;

    for (const bucket of upTo(this.buckets)) await this.playersIn(bucket);
    league.seated = this.seats.count();
    // The comparison goes through the same corrections again.
    for (const id of this.counts.keys()) this.counts.set(id, noCounts());
  }

  private noteRenaming(pseudonym: string | null, userId: string, offset: number): void {
    if (pseudonym === null || this.renamings.has(pseudonym)) return;

    this.renamings.set(pseudonym, { userId, shard: this.shard, offset });
    this.place(pseudonym);
  }

  private add(userId: string, line: Line): void {
    if (!isPseudonym(userId) || this.renamings.has(userId)) return this.spoolLine(userId, line);

    if (!this.unplaced.has(userId)) this.unplaced.set(userId, []);
    this.unplaced.get(userId)!.push(line);
  }

  private place(pseudonym: string): void {
    for (const line of this.unplaced.get(pseudonym) ?? []) this.spoolLine(pseudonym, line);
    this.unplaced.delete(pseudonym);
  }

  private spoolLine(userId: string, line: Line): void {
    if (this.onlyBucket) return void this.onlyBucket.push(line);

    const bucket = bucketOf(formerId(this.renamings, userId), this.buckets);
    this.spool.add(bucket, JSON.stringify(line));
  }

  private async playersIn(bucket: number): Promise<Record<"stored" | "expected", ShardPlayers>> {
    const { seats, round } = this;
    const [stored, expected] = [
      new ShardPlayers(round.rules),
      new ShardPlayers(round.rules, seats),
    ];

    for await (const lines of this.linesIn(bucket)) {
      for (const line of lines) {
        if ("source" in line) {
          addRow(stored, line);
          continue;
        }
        if (seats) seats.order = line.order!;
        if (line.correctionId) this.correct(expected, line, line.correctionId);
        else expected.apply(line);
      }
    }

    if (!this.hasReadLog) for (const rows of stored.byId.values()) expected.derive(rows);
    if (round.rules.team) expected.takeTeamTotals(stored);
    return { stored, expected };
  }

  private async *linesIn(bucket: number): AsyncGenerator<Line[]> {
    if (this.onlyBucket) return yield this.onlyBucket;
    for await (const texts of this.spool.read(bucket))
      yield texts.map((text) => JSON.parse(text) as Line);
  }

  private correct(players: ShardPlayers, change: PlayerChange, correctionId: string): void {
    const stored = players.byId.get(change.userId)?.player;
    players.apply(change);

    const { player } = players.rowsOf(change.userId);
    countChange(this.round.rules, this.counts.get(correctionId)!, change.kind, stored, player);
  }

  /** Leaves out players whose rows have changed since they were read. The next look finds them. */
  private async mend(expected: ShardPlayers, userIds: string[]): Promise<void> {
    await createShards(this.ledger, [this.round]);
    const changed = new Set<string>();
    let seen = this.comparedTo;

    for (const chunk of chunksOf(userIds, PLAYERS_PER_TRANSACTION)) {
      // Most of the reading is done before the lock is taken.
      await this.copy.readTo(Infinity);

      await this.ledger.transaction(async (sql) => {
        const progress = await lockShard(sql, this.round.key, this.shard);
        if (!progress) return;

        for (const id of await this.playersBetween(seen, progress.appliedOffset)) changed.add(id);
        seen = Math.max(seen, progress.appliedOffset);

        const unchanged = chunk.filter((userId) => !changed.has(userId));
        if (unchanged.length > 0) await this.replacePlayers(sql, expected, unchanged);
      });
      this.advance(chunk.length);
    }
  }

  private async playersBetween(after: number, last: number): Promise<Set<string>> {
    const userIds = new Set<string>();
    if (last <= after) return userIds;

    for await (const { record, offset } of this.copy.records(this.round, this.shard, after, last)) {
      for (const { userId } of applyRecord(emptyShard(), record, offset).changes)
        userIds.add(userId);
      if (record.type === "void-results")
        for (const { userId } of record.changes) userIds.add(userId);
      const pseudonym = record.type === "erase" && pseudonymOf(record);
      if (pseudonym) userIds.add(pseudonym);
    }
    return userIds;
  }

  private async replacePlayers(sql: Sql, expected: ShardPlayers, userIds: string[]): Promise<void> {
    const shard = this.name;
    const players = userIds.map((id) => expected.rowsOf(id)).filter(needsRow);

    await deleteFromShard(sql, shard, userIds);
    await writePlayers(
      sql,
      players.map(({ player }) => ({ shard, player })),
    );
    await writeEvents(
      sql,
      players.flatMap((rows) =>
        eventsOf(rows).map((event) => ({ shard, userId: rows.player.userId, event })),
      ),
    );
  }
}

function pseudonymOf({ pseudonym, member }: ShardRecordOf<"erase">): string | null {
  return pseudonym?.userId ?? member?.pseudonym ?? null;
}

function needsRow({ player, events }: PlayerRows): boolean {
  return (
    !!events?.size ||
    player.counted !== null ||
    !isDeepStrictEqual(player, newPlayer(player.userId))
  );
}

/** The hash's low bits chose the shard, and would leave most buckets empty. */
function bucketOf(userId: string, buckets: number): number {
  return Math.floor(crc32(userId) / MAX_SHARDS) % buckets;
}
