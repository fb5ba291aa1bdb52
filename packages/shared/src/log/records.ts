// The records of the `scores` topic. Everything that changes a shard is one of these, so a shard
// has one writer and its state follows from an offset.
import { z } from "zod";
import {
  isPseudonym,
  partitionOf,
  STEPS_PER_PASS,
  voidFilterSchema,
  type PostedScore,
} from "../ranking/index.ts";
import { encodeRecord, type RecordVersion } from "./codec.ts";
import type { RoundDefinition } from "./definitions.ts";
import { assignFields, carryEndFields, carryFields, seatFields } from "./league-records.ts";
import type { OutgoingMessage } from "./topics.ts";

/** A score as an array, without the defaults at its end: most are three values long. */
export type PackedScore = [
  userId: string,
  score: number,
  finishedAt: number,
  attributes?: string | null,
  subscore?: number,
  version?: number,
  eventId?: string | null,
  banStamp?: number,
];

export function packScore(posted: PostedScore): PackedScore {
  const { userId, score, finishedAt, attributes, subscore, version, eventId, banStamp } = posted;
  if (subscore !== 0 || version !== 0 || eventId !== null || banStamp !== 0) {
    return [userId, score, finishedAt, attributes, subscore, version, eventId, banStamp];
  }
  return attributes === null
    ? [userId, score, finishedAt]
    : [userId, score, finishedAt, attributes];
}

export function unpackScore(packed: PackedScore): { kind: "score" } & PostedScore {
  return {
    kind: "score",
    userId: packed[0],
    score: packed[1],
    finishedAt: packed[2],
    attributes: packed[3] ?? null,
    subscore: packed[4] ?? 0,
    version: packed[5] ?? 0,
    eventId: packed[6] ?? null,
    banStamp: packed[7] ?? 0,
  };
}

function isText(value: unknown, maxBytes: number): value is string {
  if (typeof value !== "string") return false;
  return value.length * 3 <= maxBytes || Buffer.byteLength(value) <= maxBytes;
}

const isId = (value: unknown): boolean => isText(value, 128) && value !== "";

/** By hand, because it runs for every score in every consumer. */
function isPackedScore(value: unknown): value is PackedScore {
  return (
    Array.isArray(value) &&
    isId(value[0]) &&
    Number.isSafeInteger(value[1]) &&
    Number.isSafeInteger(value[2]) &&
    isText(value[3] ?? "", 4096) &&
    Number.isSafeInteger(value[4] ?? 0) &&
    Number.isSafeInteger(value[5] ?? 0) &&
    (value[6] == null || isId(value[6])) &&
    Number.isSafeInteger(value[7] ?? 0)
  );
}

const id = z.custom<string>(isId, "not an id");
const packedScores = z.custom<PackedScore[]>(
  (value) => Array.isArray(value) && value.every(isPackedScore),
  "not a list of packed scores",
);

const header = z.object({
  incarnation: z.string(),
  roundId: z.string(),
  shard: z.int().min(0).max(63),
  /** When it was accepted, by its writer's clock. */
  at: z.int(),
});

const result = { score: z.int(), subscore: z.int() };

const score = z.object({
  ...result,
  finishedAt: z.int(),
  version: z.int(),
  attributes: z.string().nullable(),
});

const reworked = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("rework"),
    userId: id,
    counted: score.nullable(),
    lastFinishedAt: z.int().nullable(),
    cutoff: z.int().nullable(),
  }),
  score.extend({
    kind: z.literal("rework-event"),
    userId: id,
    eventId: z.string().max(128),
    withdrawn: z.boolean(),
  }),
]);

const fold = {
  /** The key of the source round, which is the event id of each of these scores. */
  source: z.string().length(16),
  /** The source's revision, or FOLD_WITHDRAWN. */
  version: z.int(),
};

const terms = {
  scores: packedScores,
  withdraw: z.array(id),
  /** In a team round, the ban stamps of these players' teams. */
  teamBans: z.array(z.object({ userId: id, banStamp: z.int() })).optional(),
};

const livePass = {
  source: fold.source,
  /** Higher than that of any pass that its sender knew of. */
  pass: z.int(),
  /** The last pass that its sender knew this shard to have had whole. */
  after: z.int(),
};

/** Takes a source round back out of a derived round that was closed before the source's end. */
export const FOLD_WITHDRAWN = 2 ** 31 - 1;

export const shardRecordSchema = z.discriminatedUnion("type", [
  header.extend({ type: z.literal("scores"), scores: packedScores }),

  // Goes to every shard of the round, each with its own players, so a repeated id is known to all.
  header.extend({
    type: z.literal("correction"),
    id,
    reason: z.string(),
    scores: z.array(
      z.object({
        userId: id,
        ...result,
        finishedAt: z.int().nullable(),
        attributes: z.string().nullable(),
        banStamp: z.int(),
      }),
    ),
    remove: z.array(id),
    hide: z.array(id),
    restore: z.array(id),
    /** Those to restore whose ban has been lifted, which a settled round is not otherwise told. */
    liftedBans: z.array(z.object({ userId: id, banStamp: z.int() })).optional(),
  }),

  // No score that was accepted in time follows this. It may be repeated.
  header.extend({ type: z.literal("seal") }),

  header.extend({
    type: z.literal("ban"),
    userId: id,
    banStamp: z.int(),
    reason: z.string().nullable(),
  }),

  header.extend({
    type: z.literal("fold"),
    ...fold,
    ...terms,
    /** From `laurel replay` or an erasure: it counts even in a shard that has had the whole fold. */
    isRepair: z.literal(true).optional(),
  }),

  // Goes to every shard, behind the last chunk of a fold.
  header.extend({ type: z.literal("fold-end"), ...fold }),

  // The same two for a source round that has not settled, in a live season.
  header.extend({
    type: z.literal("live-fold"),
    ...livePass,
    ...terms,
    /** A later step of a pass replaces what an earlier gave for the same player. */
    step: z.int().min(0).lt(STEPS_PER_PASS).optional(),
  }),
  header.extend({
    type: z.literal("live-end"),
    ...livePass,
    /** How far it took each shard of the source, or null if it took the source round out. */
    offsets: z.array(z.int()).nullable(),
  }),

  header.extend(carryFields),
  header.extend(carryEndFields),
  header.extend(seatFields),
  header.extend(assignFields),

  // Goes to every shard of a round, each with its own of the players that the filter names.
  header.extend({ type: z.literal("void"), id, filter: voidFilterSchema }),

  // These two count only while the shard is at the `step` that they were worked out from.
  header.extend({ type: z.literal("void-results"), id, step: z.int(), changes: z.array(reworked) }),
  header.extend({ type: z.literal("void-end"), id, step: z.int() }),

  header.extend({
    type: z.literal("erase"),
    userId: id,
    /** In a team round, where a player has no place: once it has settled, who keeps their results. */
    member: z.object({ pseudonym: id.nullable() }).optional(),
    /** In a settled round, the name that keeps the player's place, and what stood there. */
    pseudonym: z
      .object({
        userId: id,
        ...result,
        finishedAt: z.int(),
        tieIndex: z.int(),
        tied: z.boolean(),
        /** It takes over the player's terms, so that it follows revisions of a season's sources. */
        keepsEvents: z.literal(true).optional(),
        /** JSON of the attributes that it keeps, so that nobody's rank in a segment moves. */
        attributes: z.string().optional(),
        /** For a frozen shard, which has no row to tell it. */
        cohort: z.int().optional(),
      })
      .nullable(),
  }),
]);

export type ShardRecord = z.output<typeof shardRecordSchema>;
export type ShardRecordOf<Type> = Extract<ShardRecord, { type: Type }>;

type WithoutHeader<Record> = Record extends unknown
  ? Omit<Record, keyof typeof header.shape>
  : never;
export type ShardRecordBody = WithoutHeader<ShardRecord>;

/** Whether a copy that knows only version 1 would misread the record. */
function versionOf(body: ShardRecordBody): RecordVersion {
  switch (body.type) {
    case "correction":
      return body.liftedBans ? 2 : 1;
    case "erase": {
      const { keepsEvents, attributes, cohort } = body.pseudonym ?? {};
      return (body.member ?? keepsEvents ?? attributes ?? cohort) === undefined ? 1 : 2;
    }
    case "fold": {
      const hasPseudonym =
        body.scores.some(([id]) => isPseudonym(id)) || body.withdraw.some(isPseudonym);
      return hasPseudonym || body.isRepair || body.teamBans ? 2 : 1;
    }
    case "live-fold":
    case "live-end":
    case "carry":
    case "carry-end":
    case "seat":
    case "assign":
    case "void":
    case "void-results":
    case "void-end":
      return 2;
    default:
      return 1;
  }
}

export function shardMessage(
  round: Pick<RoundDefinition, "key" | "incarnation" | "roundId" | "partitions">,
  shard: number,
  body: ShardRecordBody,
): OutgoingMessage {
  const { incarnation, roundId } = round;
  return {
    topic: "scores",
    partition: partitionOf(round, shard),
    key: `${round.key}:${shard}`,
    value: encodeRecord({ incarnation, roundId, shard, at: Date.now(), ...body }, versionOf(body)),
  };
}
