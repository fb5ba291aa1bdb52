// ClickHouse's accepted rows against the log, by a count and a checksum for each shard.
import { crc32 } from "node:zlib";
import { readPositions, SYNCED_SCORES, type Logged } from "@laurel/shared/ledger";
import {
  decodeRecord,
  shardRecordSchema,
  type Positions,
  type RoundDefinition,
  type ShardRecord,
} from "@laurel/shared/log";
import { partitionOf, roundKeyOf } from "@laurel/shared/ranking";
import {
  earliestRecordAt,
  isErasing,
  partitionsOf,
  REPLAY,
  roundPages,
  type Check,
  type Finding,
} from "@laurel/shared/repair";
import { chunksOf, groupBy } from "@laurel/shared/runtime";
import type { Lists } from "@laurel/shared/warehouse";
import { covers, erasuresIn, type Erasure } from "../accepted/erasures.ts";
import { playersOf } from "../accepted/rows.ts";
import type { Stores } from "../stores.ts";
import { awaitMutations, startMutations } from "../tables/mutations.ts";
import { restartSync } from "../upkeep/resync.ts";

/** Each row searches the list of rounds for its own. */
const ROUNDS_PER_QUERY = 100;

/** The part of the log that ClickHouse should hold, and that Kafka still does. */
interface Span {
  from: Positions;
  to: Positions;
}

interface Sum {
  rows: number;
  checksum: number;
}

export function checkAccepted(stores: Stores): Check {
  const { ledger, log } = stores;
  /** After the sync is restarted, how far it had got before. */
  let goal: Positions = new Map();

  return {
    name: "ClickHouse's accepted scores with the log",
    async *run(scope, advance): AsyncGenerator<Finding> {
      const to = await readPositions(ledger, SYNCED_SCORES);
      if ([...goal].some(([partition, offset]) => (to.get(partition) ?? 0) < offset)) {
        const [what, cure] = [
          "the log is being read again",
          "start analytics-sync, or read its log",
        ];
        return yield { state: "behind", store: "ClickHouse", what, cure, progress: [...to].join() };
      }

      let isRestartDue = false;
      for await (const page of roundPages(ledger, scope)) {
        // The offsets of rows from an earlier log say nothing of this one.
        const rounds = page.map(({ round }) => round).filter((round) => !round.outlivedLog);
        if (rounds.length === 0) continue;

        const from = await log.offsetsAt("scores", Math.min(...rounds.map(earliestRecordAt)));
        for await (const finding of checkRounds(stores, rounds, { from, to }, advance)) {
          const mend = async (): Promise<void> => {
            await finding.mend!();
            isRestartDue = true;
          };
          yield finding.mend ? { ...finding, mend } : finding;
        }
      }

      if (!isRestartDue) return;
      goal = to;
      await restartSync(stores);
    },
  };
}

async function* checkRounds(
  stores: Stores,
  rounds: RoundDefinition[],
  span: Span,
  advance: (count: number) => void,
): AsyncGenerator<Finding> {
  const held = await sumWarehouse(stores, rounds, span);
  const wasErasing = await isErasing(stores.ledger);
  const { sums, erasures } = await sumLog(stores, rounds, span, [], advance);

  // Which rows an erasure took is known only once it has been read.
  const erased = rounds.filter(({ key }) => erasures.some(({ roundKey }) => roundKey === key));
  const again = await sumLog(stores, erased, span, erasures, advance);
  const isUnsure = wasErasing || (await isErasing(stores.ledger));

  for (const round of rounds) {
    const expected = (erased.includes(round) ? again.sums : sums).get(round.key) ?? NOTHING;
    const actual = held.get(round.key) ?? NOTHING;
    if (expected.rows === actual.rows && expected.checksum === actual.checksum) continue;

    const what = `its ${actual.rows} accepted rows differ from the log's ${expected.rows}`;
    const finding = { store: "ClickHouse", round, what } as const;
    const isRecent = erasures.some(
      ({ roundKey, partition, offset }) =>
        roundKey === round.key && offset >= (span.to.get(partition) ?? 0),
    );

    if (isUnsure || isRecent) yield { ...finding, state: "behind", cure: "let the erasure finish" };
    else
      yield {
        ...finding,
        state: "differs",
        cure: REPLAY,
        mend: () => deleteRows(stores, round, span),
      };
  }
}

const NOTHING: Sum = { rows: 0, checksum: 0 };

/** Sums the span, less what `known` erased, and gives the erasures from there to the log's end. */
async function sumLog(
  { log }: Stores,
  rounds: RoundDefinition[],
  { from, to }: Span,
  known: Erasure[],
  advance: (count: number) => void,
): Promise<{ sums: Map<string, Sum>; erasures: Erasure[] }> {
  const byKey = new Map(rounds.map((round) => [round.key, round]));
  const erasuresOf = groupBy(known, ({ roundKey, userId }) => roundKey + userId);
  const partitions = new Set(rounds.flatMap(partitionsOf));
  const sums = new Map<string, Sum>();
  const erasures: Erasure[] = [];

  const add = ({ record, offset, partition }: Logged<ShardRecord>, key: string): void => {
    if (offset >= (to.get(partition) ?? 0)) return;

    const sum = sums.get(key) ?? { ...NOTHING };
    for (const [kind, userId, score, subscore] of playersOf(record)) {
      const own = erasuresOf.size > 0 ? erasuresOf.get(key + userId) : undefined;
      if (own?.some((erasure) => covers(erasure, offset, record.at))) continue;

      sum.rows += 1;
      sum.checksum = (sum.checksum + crc32(`${kind} ${userId} ${score} ${subscore}`)) % 2 ** 32;
    }
    sums.set(key, sum);
  };

  const start = new Map([...from].filter(([partition]) => partitions.has(partition)));
  for await (const messages of log.scan("scores", start)) {
    for (const message of messages) {
      const decoded = message.value && decodeRecord(shardRecordSchema, message.value);
      if (decoded?.status !== "ok") continue;

      const logged = { ...message, record: decoded.record };
      const round = byKey.get(roundKeyOf(logged.record.incarnation, logged.record.roundId));
      if (!round || partitionOf(round, logged.record.shard) !== message.partition) continue;

      add(logged, round.key);
      erasures.push(...erasuresIn([logged]));
    }
    advance(messages.length);
  }
  return { sums, erasures };
}

/** Picks out the span's rows of these rounds. An array's index counts from 1. */
function inSpan(rounds: RoundDefinition[], { from, to }: Span): [string, Lists] {
  const edge = (positions: Positions): number[][] =>
    rounds.map((round) => partitionsOf(round).map((partition) => positions.get(partition) ?? 0));
  const ofShard = (name: string): string =>
    `{${name}:Array(Array(Int64))}[indexOf({keys:Array(String)}, round_key)][shard + 1]`;

  return [
    `incarnation IN {incarnations:Array(String)} AND round_key IN {keys:Array(String)}
     AND kafka_offset >= ${ofShard("from")} AND kafka_offset < ${ofShard("to")}`,
    {
      incarnations: rounds.map(({ incarnation }) => incarnation),
      keys: rounds.map(({ key }) => key),
      from: edge(from),
      to: edge(to),
    },
  ];
}

async function sumWarehouse(
  { warehouse }: Stores,
  rounds: RoundDefinition[],
  span: Span,
): Promise<Map<string, Sum>> {
  const sums = new Map<string, Sum>();
  for (const chunk of chunksOf(rounds, ROUNDS_PER_QUERY)) {
    const [condition, lists] = inSpan(chunk, span);
    const rows = await warehouse.rowsFor<Sum & { key: string }>(
      `SELECT round_key AS key, count() AS rows,
         toUInt32(sum(CRC32(concatWithSeparator(' ', kind, user_id, score, subscore)))) AS checksum
       FROM accepted_rows FINAL WHERE ${condition} GROUP BY round_key`,
      lists,
      { timeoutMs: 600_000 },
    );
    for (const row of rows) sums.set(row.key, row);
  }
  return sums;
}

/** Only rows that Kafka still holds are deleted, so the sync can write every one of them again. */
async function deleteRows(stores: Stores, round: RoundDefinition, span: Span): Promise<void> {
  const [condition, lists] = inSpan([round], span);
  await startMutations(stores, `ALTER TABLE accepted_rows DELETE WHERE ${condition}`, lists);
  await awaitMutations(stores);
}
