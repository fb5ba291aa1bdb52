import { readSeats, type Seat, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { ShardReader } from "@laurel/shared/rank-store";
import { Coalescer } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";
import { IndexReader } from "./index-reader.ts";

/** Reads a round from the ranking store. Attributes are too large for it, and stay in MySQL. */
export class LiveReader extends IndexReader {
  private readonly seats: Coalescer<string, Seat | undefined>;
  readonly shards: ShardReader;

  constructor({ ledger, ranks }: Stores, round: RoundDefinition) {
    const shards = new ShardReader(ranks, round);
    const attributes = new Coalescer((ids: string[]) => readAttributes(ledger, round, ids));
    super(shards, round, (userId) => attributes.ask(userId));

    this.shards = shards;
    this.seats = new Coalescer(async (userIds) => {
      const found = await readSeats(ledger, round, userIds);
      return userIds.map((id) => found.get(id));
    });
  }

  /** From MySQL, which also knows a league's players who hold no rank. */
  seatOf(userId: string): Promise<Seat | undefined> {
    return this.seats.ask(userId);
  }
}

async function readAttributes(
  sql: Sql,
  { key, rules }: RoundDefinition,
  userIds: string[],
): Promise<(string | null)[]> {
  const rows = await sql.rows<{ userId: string; attributes: string | null }>(
    `SELECT user_id AS userId, attributes FROM round_score FORCE INDEX (PRIMARY)
     WHERE round_key = ? AND (shard, user_id) IN (?)`,
    [key, userIds.map((userId) => [shardOf(userId, rules.shards), userId])],
  );
  const found = new Map(rows.map(({ userId, attributes }) => [userId, attributes]));
  return userIds.map((userId) => found.get(userId) ?? null);
}
