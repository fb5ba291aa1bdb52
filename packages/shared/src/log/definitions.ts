// The records of the `definitions` and `profiles` topics. Each replaces the last of its key.
// Bans and voids share a partition with rounds, so a gateway that knows a round knows all before it.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { addedRulesSchema, rulesSchema, type RewardTier } from "../ranking/index.ts";
import { encodeRecord, type RecordVersion } from "./codec.ts";
import { assignmentKey, assignmentSchema } from "./league-records.ts";
import {
  addedBanFields,
  banRecord,
  banStepRecord,
  EVERY_BOARD,
  voidErasureRecord,
  voidOutcomeRecord,
  voidRecord,
} from "./moderation.ts";
import type { OutgoingMessage } from "./topics.ts";

const orForever = z.union([z.number(), z.literal("forever")]);

const tier = z.object({
  tier: z.string(),
  prize: z.string().optional(),
  segment: z.string().optional(),
  division: z.string().optional(),
});

export const rewardTiersSchema: z.ZodType<RewardTier[]> = z.array(
  z.union([
    tier.extend({ top: z.int() }),
    tier.extend({ topPercent: z.number() }),
    tier.extend({ minScore: z.int() }),
    tier.extend({ maxScore: z.int() }),
  ]),
);

/** The settings that boards of version 1 lack. */
const addedSettings = z.object({
  scoreFormat: z.enum(["number", "duration"]).default("number"),
  publicAttributes: z.array(z.string()).default([]),
  paused: z.boolean().default(false),
  protected: z.boolean().default(false),
  /** How long each new revision is held. With null seconds, until someone approves it. */
  review: z.object({ seconds: z.int().nullable() }).nullable().default(null),
});

/** No round of a schedule runs outside these. */
const bounds = z.object({ startsAt: z.int().optional(), endsAt: z.int().optional() });

const board = z.object({
  type: z.literal("board"),
  /** Random, and new each time that a board is made. */
  incarnation: z.string(),
  boardId: z.string(),
  /** Rises with each change. The highest wins, in whatever order they are read. */
  version: z.int(),
  createdAt: z.int(),
  deletedAt: z.int().nullable(),
  title: z.string(),
  /** For rounds that are made from now on. */
  rules: rulesSchema,
  schedule: z
    .union([bounds.extend({ everySeconds: z.int() }), bounds.extend({ cron: z.string() })])
    .nullable(),
  /** When the board last went from having no schedule, or one outside its bounds, to this one. */
  scheduledSince: z.int().nullable().default(null),
  timezone: z.string(),
  graceSeconds: z.number(),
  /** Not scaled. */
  scoreRange: z.object({ min: z.number().nullable(), max: z.number().nullable() }).nullable(),
  visibility: z.enum(["private", "public"]),
  source: z
    .object({
      incarnation: z.string(),
      boardId: z.string(),
      aggregate: z.enum(["sum", "best", "points"]),
      /** Scaled by the board's decimals. */
      points: z.array(z.int()).nullable(),
      /** Some of the board's rounds may be live, even if its later ones are not. */
      hasBeenLive: z.literal(true).optional(),
    })
    .nullable(),
  rewards: rewardTiersSchema,
  hotDays: orForever,
  rankTtlSeconds: orForever,
  ...addedSettings.shape,
});

/**
 * The stored phase of a round that has ended and still takes scores. The API's status `closing` is
 * wider: it also covers the phase `closed`, until the round settles.
 */
export const IN_GRACE = "closing";

const round = z.object({
  type: z.literal("round"),
  /** `roundKeyOf(incarnation, roundId)`. */
  key: z.string(),
  incarnation: z.string(),
  boardId: z.string(),
  roundId: z.string(),
  version: z.int(),
  createdAt: z.int(),
  /**
   * A round takes scores while it is `open` or in its grace, and only corrections once `closed`.
   * A `cancelled` one was scheduled, and dropped before it opened.
   */
  phase: z.enum(["scheduled", "open", IN_GRACE, "closed", "cancelled"]),
  startsAt: z.int(),
  endsAt: z.int().nullable(),
  closesAt: z.int().nullable(),
  /** Where the schedule has it end, and the next round start. Null for a round made by hand. */
  plannedEnd: z.int().nullable().default(null),
  /** The end of the fresh grace that it was given for being overdue. */
  heldUntil: z.int().nullable().default(null),
  /** When it stopped taking corrections, on its way out of MySQL. */
  archivedAt: z.int().nullable(),
  notify: z.boolean(),
  timezone: z.string(),
  rules: rulesSchema,
  timeScale: z.object({ originMs: z.number(), spanMs: z.number() }),
  /** How many partitions the `scores` topic had when the round was made. */
  partitions: z.int().positive(),
  /** Some of its records were in a log that was lost, so only MySQL has the whole round. */
  outlivedLog: z.literal(true).optional(),
  /** The held revisions that were approved, by someone or by the clock, oldest first. */
  approvals: z.array(z.object({ revision: z.int(), at: z.int() })).optional(),
});

const webhook = z.object({
  type: z.literal("webhook"),
  webhookId: z.string(),
  version: z.int(),
  createdAt: z.int(),
  deletedAt: z.int().nullable(),
  url: z.string(),
  secret: z.string(),
  boardId: z.string().nullable(),
  /** It is owed the revisions that settled from then on. A change of `boardId` moves this. */
  since: z.int(),
  /** Each event that it takes, and since when. Absent while that is `round.settled` alone. */
  events: z.record(z.string(), z.int()).optional(),
});

/** The gateway logs the request. Settlement logs it again when done, without the user id. */
const erasure = z.object({
  type: z.literal("erasure"),
  erasureId: z.string(),
  userId: z.string().nullable(),
  requestedAt: z.int(),
  doneAt: z.int().nullable(),
  rounds: z.int(),
});

export const definitionSchema = z.discriminatedUnion("type", [
  board,
  round,
  webhook,
  banRecord,
  banStepRecord,
  voidRecord,
  voidOutcomeRecord,
  voidErasureRecord,
  erasure,
  assignmentSchema,
]);

export type Definition = z.output<typeof definitionSchema>;
export type BoardDefinition = z.output<typeof board>;
export type RoundDefinition = z.output<typeof round>;
export type WebhookDefinition = z.output<typeof webhook>;
export type ErasureDefinition = z.output<typeof erasure>;

/**
 * Compaction keeps a key's last record, and a slow writer can log an old version last. So each
 * version has a key of its own.
 */
function definitionKey(definition: Definition): string {
  switch (definition.type) {
    case "board":
      return `${definition.incarnation}:${definition.version}`;
    case "round":
      return `${definition.key}:${definition.version}`;
    case "webhook":
      return `${definition.webhookId}:${definition.version}`;
    case "ban":
      return `${definition.incarnation}:${definition.userId}`;
    case "assignment":
      return assignmentKey(definition);
    case "ban-step":
      return `${definition.incarnation}:${definition.userId}:${definition.at}:${definition.step}`;
    case "void":
      return definition.requestId;
    case "void-outcome":
      return `${definition.requestId}:${definition.outcome.at}`;
    case "void-erasure":
      return JSON.stringify([definition.voidId, definition.userId]);
    case "erasure":
      return definition.erasureId;
  }
}

/** Whether any of the `added` fields has more to say than its default. */
function usesAny(added: z.ZodObject, fields: object): boolean {
  return !isDeepStrictEqual(added.parse(fields), added.parse({}));
}

/** The version of a record that holds these tiers. */
export function versionForTiers(tiers: RewardTier[]): RecordVersion {
  const isPlain = (tier: RewardTier): boolean =>
    ("top" in tier || "topPercent" in tier) &&
    tier.prize === undefined &&
    tier.segment === undefined &&
    tier.division === undefined;
  return tiers.every(isPlain) ? 1 : 2;
}

function versionOf(definition: Definition): RecordVersion {
  switch (definition.type) {
    case "board": {
      const { rules, source, rewards, schedule } = definition;
      if (schedule && usesAny(bounds, schedule)) return 2;

      const hasScaledPoints = source?.aggregate === "points" && rules.decimals > 0;
      const usesAdded = usesAny(addedRulesSchema, rules) || usesAny(addedSettings, definition);
      return hasScaledPoints || source?.hasBeenLive || usesAdded ? 2 : versionForTiers(rewards);
    }
    case "round":
      return usesAny(addedRulesSchema, definition.rules) || definition.approvals ? 2 : 1;
    case "webhook":
      return definition.events ? 2 : 1;
    case "ban":
      return definition.incarnation === EVERY_BOARD || usesAny(addedBanFields, definition) ? 2 : 1;
    case "ban-step":
    case "void":
    case "void-outcome":
    case "void-erasure":
    case "assignment":
      return 2;
    default:
      return 1;
  }
}

export function definitionMessage(definition: Definition): OutgoingMessage {
  const key = `${definition.type}:${definitionKey(definition)}`;
  const value = encodeRecord(definition, versionOf(definition));
  return { topic: "definitions", partition: 0, key, value };
}

export const profileRecordSchema = z.object({
  userId: z.string(),
  /** The JSON that readers are given, or null once the player is erased. */
  profile: z.string().nullable(),
});

export type ProfileRecord = z.output<typeof profileRecordSchema>;

export function profileMessage(record: ProfileRecord): OutgoingMessage {
  return { topic: "profiles", partition: 0, key: record.userId, value: encodeRecord(record) };
}
