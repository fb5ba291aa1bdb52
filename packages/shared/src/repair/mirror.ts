// Compares a table with the single-partition topic that it is a copy of, in bounded memory.
import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";
import type { z } from "zod";
import { readPositions, type Subscription } from "../ledger/index.ts";
import { decodeRecord, type LoggedMessage } from "../log/index.ts";

import { REPLAY, Tally, type Check, type Finding } from "./findings.ts";
import type { LogStores } from "./log-fit.ts";
import type { Scope } from "./scope.ts";
import { Spool } from "./spool.ts";

export interface Mirror<Record, Value> {
  /** In the plural, such as "profiles". */
  name: string;
  subscription: Subscription;
  schema: z.ZodType<Record>;
  /** Whether its rows belong to no board. */
  isGlobal?: boolean;
  /** The rows that a record asks for, each with a null value if it asks for there to be none. */
  rowsOf(record: Record, offset: number): [key: string, value: Value | null][];
  /** What two values with one key come to. By default, the later. */
  merge?(earlier: Value, later: Value): Value;
  storedRows(): AsyncIterable<[key: string, value: Value][]>;
  isSame?(logged: Value, stored: Value): boolean;
  /** Names a row that differs, or gives undefined if it is out of scope or allowed to differ. */
  labelOf(value: Value, scope: Scope, isStored: boolean): Promise<string | undefined>;
  mend(logged: Value | null, stored: Value | null): Promise<unknown>;
}

interface Pair<Value> {
  logged: Value | null;
  stored: Value | null;
}

const BUCKETS = 256;
/** About how much of the buckets is in memory at once. */
const CHARACTERS_AT_ONCE = 32 * 2 ** 20;

export async function* keyedRows<Value>(
  pages: AsyncIterable<Value[]>,
  keyOf: (value: Value) => string,
): AsyncGenerator<[string, Value][]> {
  for await (const page of pages) yield page.map((value) => [keyOf(value), value]);
}

export function checkMirror<Record, Value>(
  stores: LogStores,
  mirror: Mirror<Record, Value>,
): Check {
  return {
    name: `${mirror.name} with the log`,
    async *run(scope, advance): AsyncGenerator<Finding> {
      if (mirror.isGlobal && scope.boardId) return;

      const checkpoint = (await readPositions(stores.ledger, mirror.subscription)).get(0) ?? 0;
      const comparison = new Comparison(stores, mirror, checkpoint);
      try {
        await comparison.load(advance);
        yield* comparison.findings(scope);
      } finally {
        comparison.spool.remove();
      }
    },
  };
}

class Comparison<Record, Value> {
  readonly spool = new Spool<number>();

  /** The keys of records past the checkpoint, which MySQL may or may not have had. */
  private readonly moving = new Set<string>();
  private tail: number;

  constructor(
    private readonly stores: LogStores,
    private readonly mirror: Mirror<Record, Value>,
    private readonly checkpoint: number,
  ) {
    this.tail = checkpoint;
  }

  async load(advance: (count: number) => void): Promise<void> {
    for await (const rows of this.mirror.storedRows()) {
      await this.add("stored", rows);
      advance(rows.length);
    }
    for await (const messages of this.stores.log.scan(this.mirror.subscription.topic)) {
      await this.add("logged", this.rowsOf(messages.filter((m) => m.offset < this.checkpoint)));
      advance(messages.length);
      if (messages.some(({ offset }) => offset >= this.checkpoint)) break;
    }
  }

  async *findings(scope: Scope): AsyncGenerator<Finding> {
    for (const buckets of this.spool.groups(CHARACTERS_AT_ONCE)) {
      const suspects: (Pair<Value> & { key: string; label: string })[] = [];
      for (const [key, pair] of await this.pairsIn(buckets)) {
        if (this.agrees(pair)) continue;

        const label = await this.mirror.labelOf(
          (pair.logged ?? pair.stored)!,
          scope,
          pair.stored !== null,
        );
        if (label !== undefined) suspects.push({ ...pair, key, label });
      }
      if (suspects.length > 0) await this.readTail();

      const wrong = suspects.filter(({ key }) => !this.moving.has(key));
      if (wrong.length === 0) continue;

      yield {
        state: "differs",
        store: "MySQL",
        what: `${this.mirror.name} differ from the log: ${new Tally(wrong.map((row) => row.label))}`,
        cure: REPLAY,
        mend: async () => {
          for (const { logged, stored } of wrong) await this.mirror.mend(logged, stored);
        },
      };
    }
  }

  private agrees({ logged, stored }: Pair<Value>): boolean {
    if (logged === null || stored === null) return logged === stored;
    return (this.mirror.isSame ?? isDeepStrictEqual)(logged, stored);
  }

  private async add(side: keyof Pair<Value>, rows: [string, Value | null][]): Promise<void> {
    for (const [key, value] of rows) {
      this.spool.add(crc32(key) % BUCKETS, JSON.stringify([side, key, value]));
    }
    await this.spool.spill();
  }

  private async pairsIn(buckets: number[]): Promise<Map<string, Pair<Value>>> {
    const pairs = new Map<string, Pair<Value>>();
    for await (const lines of this.spool.read(...buckets)) {
      for (const line of lines) {
        const [side, key, value] = JSON.parse(line) as [keyof Pair<Value>, string, Value | null];
        const pair = pairs.get(key) ?? { logged: null, stored: null };
        const earlier = pair[side];

        pair[side] = (earlier && value && this.mirror.merge?.(earlier, value)) ?? value;
        pairs.set(key, pair);
      }
    }
    return pairs;
  }

  private async readTail(): Promise<void> {
    const from = new Map([[0, this.tail]]);
    for await (const messages of this.stores.log.scan(this.mirror.subscription.topic, from)) {
      for (const [key] of this.rowsOf(messages)) this.moving.add(key);
      this.tail = (messages.at(-1)?.offset ?? this.tail - 1) + 1;
    }
  }

  private rowsOf(messages: LoggedMessage[]): [string, Value | null][] {
    return messages.flatMap(({ value, offset }) => {
      const decoded = value && decodeRecord(this.mirror.schema, value);
      return decoded?.status === "ok" ? this.mirror.rowsOf(decoded.record, offset) : [];
    });
  }
}
