import {
  packScore,
  shardMessage,
  type OutgoingMessage,
  type PackedScore,
  type Receipt,
  type RoundDefinition,
} from "@laurel/shared/log";
import { shardOf, type PostedScore } from "@laurel/shared/ranking";

const BYTES_BESIDE_TEXT = 40;

interface PackedRecord {
  round: RoundDefinition;
  shard: number;
  scores: PackedScore[];
  /** Its place among the batch's messages. */
  index: number;
}

/** Roughly how many bytes the scores take in the log. */
export function estimateBytes(scores: PostedScore[]): number {
  let bytes = 0;
  for (const { userId, attributes, eventId } of scores) {
    bytes += BYTES_BESIDE_TEXT + userId.length + (attributes?.length ?? 0) + (eventId?.length ?? 0);
  }
  return bytes;
}

/** The scores of many requests, packed into one record for each round and shard. */
export class Batch {
  private readonly records: PackedRecord[] = [];
  private readonly byRoundAndShard = new Map<string, PackedRecord[]>();

  /** Gives a function that makes the request's receipt from the offsets of `messages()`. */
  add(round: RoundDefinition, scores: PostedScore[]): (offsets: number[]) => Receipt {
    const byShard = this.byRoundAndShard.get(round.key) ?? [];
    this.byRoundAndShard.set(round.key, byShard);

    const touched = new Set<PackedRecord>();
    for (const score of scores) {
      const shard = shardOf(score.userId, round.rules.shards);
      const record = (byShard[shard] ??= this.newRecord(round, shard));

      record.scores.push(packScore(score));
      touched.add(record);
    }

    return (offsets) => ({
      roundKey: round.key,
      offsets: [...touched].map(({ shard, index }) => [shard, offsets[index]!]),
    });
  }

  messages(): OutgoingMessage[] {
    return this.records.map(({ round, shard, scores }) =>
      shardMessage(round, shard, { type: "scores", scores }),
    );
  }

  private newRecord(round: RoundDefinition, shard: number): PackedRecord {
    const record = { round, shard, scores: [], index: this.records.length };
    this.records.push(record);
    return record;
  }
}
