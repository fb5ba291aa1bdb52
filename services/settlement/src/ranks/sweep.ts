import {
  queueTasks,
  readShards,
  selectRounds,
  type StoredRound,
  type Team,
} from "@laurel/shared/ledger";
import { ShardReader } from "@laurel/shared/rank-store";
import { isFrozen } from "../round/next-step.ts";
import type { Stores } from "../stores.ts";
import { isCurrent } from "./refill.ts";
import { dropStrays } from "./strays.ts";

const SWEEP_EVERY_SECONDS = 3600;
const PAGE_ROUNDS = 200;

/**
 * Checks every round in the ranking store after it may have lost data or missed a batch: when the
 * connection is new, a key that we planted is gone, or a copy of settlement has ended. Readers and
 * batches check the shards that they touch, so this is for the idle rounds, which must cost nothing
 * the rest of the time.
 */
export class RankSweeper {
  private readonly plantedKey: string;
  private hasToldOfStart = false;
  private sweptState: string | undefined;

  constructor(
    private readonly stores: Stores,
    private readonly team: Team,
  ) {
    this.plantedKey = `${stores.ranks.prefix}:swept`;
  }

  /** Every copy calls this, and the first of them sweeps. */
  async sweepIfDue(): Promise<void> {
    const { stores, team, plantedKey } = this;
    const { ranks } = stores;

    // A copy that crashed can be back before the others miss it.
    if (!this.hasToldOfStart) await ranks.use((redis) => redis.unlink(plantedKey));
    this.hasToldOfStart = true;

    if (!team.isFirst) return void (this.sweptState = undefined);

    const isPlanted = await ranks.use((redis) => redis.get(plantedKey));
    const state = `${ranks.connections} ${team.share?.count}`;
    if (isPlanted && state === this.sweptState) return;

    // Planted first, so that a wipe during the sweep starts another.
    this.sweptState = undefined;
    await ranks.use((redis) => redis.set(plantedKey, "1", "EX", SWEEP_EVERY_SECONDS));
    await this.sweep();
    await dropStrays(stores);
    this.sweptState = state;
  }

  private async sweep(): Promise<void> {
    const { ledger, signal } = this.stores;

    for (let after = ""; ;) {
      signal.throwIfAborted();
      const page = await selectRounds(ledger, {
        started: true,
        ranked: true,
        afterKey: after,
        order: "key",
        limit: PAGE_ROUNDS,
      });
      if (page.length === 0) return;

      const owed = await Promise.all(page.map((stored) => this.tasksFor(stored)));
      for (const kind of ["refill", "settle"] as const) {
        const keys = page.filter((_, at) => owed[at]![kind]).map(({ round }) => round.key);
        await queueTasks(ledger, kind, keys);
      }
      after = page.at(-1)!.round.key;
    }
  }

  private async tasksFor({
    round,
    result,
  }: StoredRound): Promise<Record<"refill" | "settle", boolean>> {
    const shards = await readShards(this.stores.ledger, round.key);
    const markers = await new ShardReader(this.stores.ranks, round).markers();

    return {
      refill: shards.some((shard) => !isCurrent(markers[shard.shard]!, shard)),
      // Settling reports it as stuck, which 0.1.0 did not when it froze a round.
      settle: isFrozen({ shards }) && !result?.archived,
    };
  }
}
