import { crc32 } from "node:zlib";
import type { RoundDefinition, VoidOutcome } from "@laurel/shared/log";
import { Spool } from "@laurel/shared/repair";

const BUCKETS = 256;
const CHARACTERS_AT_ONCE = 8 * 2 ** 20;
/** So that the outcome fits in a record. */
const MAX_SKIPPED = 5000;

/** Counts what a void takes, in bounded memory. */
export class VoidTally {
  private readonly players = new Spool<number>(CHARACTERS_AT_ONCE);
  /** By round key and shard. */
  private readonly scores = new Map<string, number[]>();
  private readonly skipped: string[] = [];

  async add(
    { key }: RoundDefinition,
    shard: number,
    taken: [userId: string, scores: number][],
  ): Promise<void> {
    const byShard = this.scores.get(key) ?? [];
    this.scores.set(key, byShard);

    for (const [userId, scores] of taken) {
      byShard[shard] = (byShard[shard] ?? 0) + scores;
      this.players.add(crc32(userId) % BUCKETS, userId);
    }
    await this.players.spill();
  }

  /** For a shard that will be counted again. */
  forget({ key }: RoundDefinition, shard: number): void {
    const byShard = this.scores.get(key);
    if (byShard) byShard[shard] = 0;
  }

  skip({ roundId }: RoundDefinition): void {
    if (this.skipped.length < MAX_SKIPPED) this.skipped.push(roundId);
  }

  async outcome(status: VoidOutcome["status"]): Promise<VoidOutcome> {
    const byRound = Array.from(this.scores.values(), sum);
    return {
      status,
      at: Date.now(),
      rounds: byRound.filter((scores) => scores > 0).length,
      players: await this.countPlayers(),
      scores: sum(byRound),
      skippedRoundIds: this.skipped.toSorted(),
    };
  }

  remove(): void {
    this.players.remove();
  }

  private async countPlayers(): Promise<number> {
    let count = 0;
    for (const buckets of this.players.groups(CHARACTERS_AT_ONCE)) {
      const userIds = new Set<string>();
      for await (const lines of this.players.read(...buckets)) {
        for (const userId of lines) userIds.add(userId);
      }
      count += userIds.size;
    }
    return count;
  }
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}
