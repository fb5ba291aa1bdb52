import {
  findIncarnation,
  queueTasks,
  RESTORED_DEFINITIONS,
  selectRounds,
  waitToCatchUp,
} from "@laurel/shared/ledger";
import type { RoundDefinition, ShardRecord } from "@laurel/shared/log";
import { roundKeyOf } from "@laurel/shared/ranking";
import { upTo } from "@laurel/shared/runtime";
import { LRUCache } from "lru-cache";
import { RankWriter } from "../ranks/rank-writer.ts";
import type { Stores } from "../stores.ts";
import { createShards, roundsWithShards } from "../tables/shard-store.ts";

export type RoundLookup = RoundDefinition | "deleted" | "unknown";

const nameOf = ({ incarnation, roundId }: ShardRecord): string => `${incarnation}/${roundId}`;

/** The rounds that records name, ready to be applied to. Only what never changes may be read from them. */
export class KnownRounds {
  private readonly cache = new LRUCache<string, RoundDefinition | "deleted">({ max: 30_000 });

  constructor(private readonly stores: Stores) {}

  /** Gives a function that finds the round of any of these records. */
  async load(records: ShardRecord[]): Promise<(record: ShardRecord) => RoundLookup> {
    const found = new Map<string, RoundLookup>();
    const missing = new Map<string, ShardRecord>();

    for (const record of records) {
      const cached = this.cache.get(nameOf(record));
      if (cached) found.set(nameOf(record), cached);
      else missing.set(nameOf(record), record);
    }
    if (missing.size > 0) {
      for (const [name, round] of await this.fetch([...missing.values()])) {
        found.set(name, round);
        if (round !== "unknown") this.cache.set(name, round);
      }
    }
    return (record) => found.get(nameOf(record))!;
  }

  /** For when MySQL turns out to lack what was cached: it was restored, or a board was deleted. */
  forget(): void {
    this.cache.clear();
  }

  private async fetch(records: ShardRecord[]): Promise<Map<string, RoundLookup>> {
    let rounds = await this.select(records);

    // A record for a round that has not opened means that MySQL is older than the log.
    if (
      [...rounds.values()].some(
        (round) => round === "unknown" || (round !== "deleted" && round.phase === "scheduled"),
      )
    ) {
      await waitToCatchUp(this.stores, RESTORED_DEFINITIONS, this.stores.signal);
      rounds = await this.select(records);
    }
    await this.open([...rounds.values()].filter((round) => typeof round === "object"));
    return rounds;
  }

  private async select(records: ShardRecord[]): Promise<Map<string, RoundLookup>> {
    const { ledger } = this.stores;
    const keys = records.map(({ incarnation, roundId }) => roundKeyOf(incarnation, roundId));
    const stored = await selectRounds(ledger, { keys });
    const byKey = new Map(stored.map(({ round }) => [round.key, round]));

    const rounds = new Map<string, RoundLookup>();
    for (const [index, record] of records.entries()) {
      const round = byKey.get(keys[index]!);
      const isDeleted = !round && (await findIncarnation(ledger, record.incarnation))?.deletedAt;
      rounds.set(nameOf(record), round ?? (isDeleted ? "deleted" : "unknown"));
    }
    return rounds;
  }

  /** Markers come before rows, so a reader that finds rows but no marker knows that it was lost. */
  private async open(rounds: RoundDefinition[]): Promise<void> {
    if (rounds.length === 0) return;

    const { ledger, ranks } = this.stores;
    const opened = await roundsWithShards(
      ledger,
      rounds.map((round) => round.key),
    );
    const fresh = rounds.filter((round) => !opened.has(round.key));

    // If the ranking store is away, the round's first batch finds no marker and asks for a refill.
    await Promise.allSettled(
      fresh.flatMap((round) =>
        upTo(round.rules.shards).map((shard) => new RankWriter(ranks, round, shard).create()),
      ),
    );
    await createShards(ledger, fresh);

    // These are frozen from the start, which settling reports.
    const incomplete = fresh.filter(({ outlivedLog }) => outlivedLog);
    await queueTasks(
      ledger,
      "settle",
      incomplete.map(({ key }) => key),
    );
  }
}
