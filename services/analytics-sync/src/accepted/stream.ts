import {
  LedgerConsumer,
  readPositions,
  RESTORED_DEFINITIONS,
  selectBoards,
  selectRounds,
  SYNCED_SCORES,
  waitToCatchUp,
  type Batch,
  type Logged,
} from "@laurel/shared/ledger";
import {
  decodeRecord,
  shardRecordSchema,
  type BoardDefinition,
  type ShardRecord,
} from "@laurel/shared/log";
import { partitionOf, roundKeyOf } from "@laurel/shared/ranking";
import { pause } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";
import { insertAccepted, type AcceptedRecord } from "../tables/accepted-rows.ts";
import { awaitSettlement, erasePlayers } from "./erase.ts";
import { erasuresIn } from "./erasures.ts";
import { acceptedRowsOf } from "./rows.ts";

const FETCH_BYTES = 8 * 2 ** 20;

/** Each insert makes a part to merge, so the stream rests between them, and longest under load. */
const REST_MS = { quiet: 700, busy: 3000 };
const BUSY_BYTES = 100_000;

function* ofLiveBoards(
  records: Logged<ShardRecord>[],
  boards: Map<string, BoardDefinition>,
): Generator<AcceptedRecord> {
  for (const logged of records) {
    const board = boards.get(logged.record.incarnation);
    if (board?.deletedAt === null) yield acceptedRowsOf(logged, board);
  }
}

/** Streams the scores topic into ClickHouse: write, erase, and only then move the checkpoint. */
export class AcceptedStream {
  private readonly consumer: LedgerConsumer<ShardRecord>;

  constructor(private readonly stores: Stores) {
    this.consumer = new LedgerConsumer({
      ...stores,
      ...SYNCED_SCORES,
      schema: shardRecordSchema,
      limits: { maxBytes: FETCH_BYTES },
      weigh: (record) => (record.type === "scores" ? record.scores.length : 0),
    });
  }

  async step(): Promise<void> {
    const { log, signal } = this.stores;
    const batch = await this.consumer.next(await log.partitions("scores"));
    if (!batch) return;

    const erasures = erasuresIn(batch.records);
    await awaitSettlement(this.stores, erasures);
    await this.insert(batch.records);
    await erasePlayers(this.stores, erasures);

    // Settlement parks the records that cannot be decoded.
    const committed = await this.consumer.commit({ ...batch, unusable: [] }, async () => {});
    if (!committed) await this.eraseAgainAfter(batch);

    const bytes = batch.records.reduce((sum, { value }) => sum + value!.length, 0);
    if (!batch.hasMore) await pause(REST_MS[bytes < BUSY_BYTES ? "quiet" : "busy"], signal);
  }

  private async insert(records: Logged<ShardRecord>[]): Promise<void> {
    if (records.length === 0) return;

    const boards = await this.findBoards(new Set(records.map(({ record }) => record.incarnation)));
    const placed = await this.withoutMisplaced(records);
    await insertAccepted(this.stores.warehouse, ofLiveBoards(placed, boards));
  }

  /** Settlement parks a record that is on the wrong partition, so it was never accepted. */
  private async withoutMisplaced(records: Logged<ShardRecord>[]): Promise<Logged<ShardRecord>[]> {
    const keys = records.map(({ record }) => roundKeyOf(record.incarnation, record.roundId));
    const stored = await selectRounds(this.stores.ledger, { keys: [...new Set(keys)] });
    const rounds = new Map(stored.map(({ round }) => [round.key, round]));

    return records.filter(({ record, partition }, index) => {
      const round = rounds.get(keys[index]!);
      return !round || partitionOf(round, record.shard) === partition;
    });
  }

  private async findBoards(incarnations: Set<string>): Promise<Map<string, BoardDefinition>> {
    const select = (): Promise<BoardDefinition[]> =>
      selectBoards(this.stores.ledger, "incarnation IN (?)", [[...incarnations]]);

    let boards = await select();
    if (boards.length < incarnations.size) {
      // A MySQL that was restored takes newer boards back from the log.
      await waitToCatchUp(this.stores, RESTORED_DEFINITIONS, this.stores.signal);
      boards = await select();
    }
    return new Map(boards.map((board) => [board.incarnation, board]));
  }

  /** Another copy got further meanwhile, and may have erased players whom this batch put back. */
  private async eraseAgainAfter({ moves }: Batch<ShardRecord>): Promise<void> {
    const { ledger, log } = this.stores;
    const reached = await readPositions(ledger, SYNCED_SCORES);

    for (const { partition, to } of moves) {
      const end = reached.get(partition) ?? 0;
      if (end <= to) continue;

      for await (const messages of log.scan("scores", new Map([[partition, to]]))) {
        const passed = messages.filter(({ offset }) => offset < end);
        const records = passed.flatMap((message) => {
          const decoded = message.value && decodeRecord(shardRecordSchema, message.value);
          return decoded?.status === "ok" ? [{ ...message, record: decoded.record }] : [];
        });
        await erasePlayers(this.stores, erasuresIn(records));
        if (passed.length < messages.length) break;
      }
    }
  }
}
