// The records of the `revisions` topic. The log decides what a revision is: of several records
// with one round and number, the first counts.
import { z } from "zod";
import { encodeRecord, type RecordVersion } from "./codec.ts";
import { rewardTiersSchema, versionForTiers } from "./definitions.ts";
import type { OutgoingMessage } from "./topics.ts";

export const revisionSchema = z.object({
  type: z.literal("revision"),
  roundKey: z.string(),
  revision: z.int().positive(),
  /** Names the attempt that wrote these standings. */
  draft: z.int(),
  settledAt: z.int(),
  total: z.int(),
  digest: z.string(),
  /** For each shard, the last offset that the standings include. */
  offsets: z.array(z.int()),
  rewards: rewardTiersSchema,
  /** How many players hold a tier. They are the first in the standings. */
  rewarded: z.int(),
  /** It is not paid until the round's definition has an approval of it. */
  hold: z
    .object({
      /** After this long the round service approves it. With null, someone has to. */
      seconds: z.int().nullable(),
      /** The last revision before it that had no hold, or 0. */
      lastUnheld: z.int(),
    })
    .optional(),
});

export const revisionRecordSchema = z.discriminatedUnion("type", [
  revisionSchema,

  // Players who get their first tier in this round from a draft. Logged before its revision, so
  // that a later revision can name who lost a tier even after MySQL has been emptied.
  z.object({
    type: z.literal("holders"),
    roundKey: z.string(),
    draft: z.int(),
    userIds: z.array(z.string()),
  }),

  z.object({
    type: z.literal("holder-erased"),
    roundKey: z.string(),
    userId: z.string(),
    /** The pending erasure that has reached this round. */
    erasureId: z.string().max(64).optional(),
  }),
]);

export type RevisionRecord = z.output<typeof revisionRecordSchema>;
export type Revision = z.output<typeof revisionSchema>;

function versionOf(record: RevisionRecord): RecordVersion {
  if (record.type !== "revision") return 1;
  return record.hold ? 2 : versionForTiers(record.rewards);
}

export function revisionMessage(record: RevisionRecord): OutgoingMessage {
  return {
    topic: "revisions",
    partition: 0,
    key: record.roundKey,
    value: encodeRecord(record, versionOf(record)),
  };
}
