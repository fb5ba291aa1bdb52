import { crc32 } from "node:zlib";
import type { Rules } from "@laurel/shared/ranking";
import { Spool } from "@laurel/shared/repair";
import { applyRecord, emptyShard, remember, type PlayerChange } from "../shard/apply-record.ts";
import { Rework, type VoidAt } from "./rework.ts";
import type { RecordAt } from "./shard-log.ts";

/** Odd, since the hash's low bits chose the shard. */
const BUCKETS = 1021;
/** A group of buckets takes about ten times this much memory to rework. */
const CHARACTERS_AT_ONCE = 6 * 2 ** 20;
const HELD_CHARACTERS = 16 * 2 ** 20;

/** What a shard's records asked of its players, sorted by player so that some fit in memory. */
export class ShardHistory {
  /** The shard as the records so far give it. */
  readonly state = emptyShard();
  readonly voids: VoidAt[] = [];

  private readonly spool = new Spool<number>(HELD_CHARACTERS);
  /** A pseudonym shares the bucket of the player whom it replaced. */
  private readonly pseudonyms = new Map<string, number>();
  /** The players being reworked, who follow new records at once. */
  private inHand: { buckets: Set<number>; rework: Rework } | undefined;

  constructor(private readonly rules: Rules) {}

  /** Gives those of the records that were a void's, and that the shard did not ignore. */
  async add(records: RecordAt[]): Promise<RecordAt[]> {
    const ofVoids: RecordAt[] = [];

    for (const { record, offset } of records) {
      const outcome = applyRecord(this.state, record, offset);
      remember(this.state, outcome, offset);

      if (outcome.voids && record.type.startsWith("void")) ofVoids.push({ record, offset });
      if (outcome.voids && record.type === "void") this.voids.push({ ...record, offset });
      for (const change of outcome.changes) this.addChange(change, offset);
    }
    await this.spool.spill();
    return ofVoids;
  }

  /** Every player so far is in one of these. Use each up before asking for the next. */
  async *reworks(): AsyncGenerator<Rework> {
    for (const buckets of [...this.spool.groups(CHARACTERS_AT_ONCE)]) {
      const rework = new Rework(this.rules, this.voids);

      for await (const lines of this.spool.read(...buckets)) {
        for (const line of lines) rework.apply(...(JSON.parse(line) as [PlayerChange, number]));
      }
      this.inHand = { buckets: new Set(buckets), rework };
      yield rework;
      this.inHand = undefined;
    }
  }

  remove(): void {
    this.spool.remove();
  }

  private addChange(change: PlayerChange, offset: number): void {
    const bucket = this.pseudonyms.get(change.userId) ?? crc32(change.userId) % BUCKETS;
    if (change.kind === "erase" && change.pseudonym) {
      this.pseudonyms.set(change.pseudonym.userId, bucket);
    }

    if (this.inHand?.buckets.has(bucket)) this.inHand.rework.apply(change, offset);
    else this.spool.add(bucket, JSON.stringify([change, offset]));
  }
}
