// The records of the `definitions` topic that ban players and void scores, and what a run of them
// comes to. Gateways, MySQL and `verify` all follow them with these functions.
import { z } from "zod";
import { actorSchema } from "../contracts/index.ts";
import { banStampOf, voidFilterSchema, filterWithout } from "../ranking/index.ts";

/** The incarnation of a ban on all boards. */
export const EVERY_BOARD = "*";

/** The fields that bans of version 1 lack. */
export const addedBanFields = z.object({
  /** It holds also in the settled rounds that ended after this. */
  since: z.int().nullable().default(null),
  expiresAt: z.int().nullable().default(null),
  /** The settled rounds that ended after this have yet to be told. */
  reviseFrom: z.int().nullable().default(null),
});

export const PLAIN_BAN = addedBanFields.parse({});

export const banRecord = z.object({
  type: z.literal("ban"),
  incarnation: z.string(),
  userId: z.string(),
  state: z.enum(["banned", "lifted", "erased"]),
  reason: z.string().nullable(),
  at: z.int(),
  ...addedBanFields.shape,
});
export type BanDefinition = z.output<typeof banRecord>;

/**
 * Settlement logs that a ban has revised its settled rounds, or has expired. It is not another ban
 * record, which could overtake a moderator's newer one.
 */
export const banStepRecord = z.object({
  type: z.literal("ban-step"),
  incarnation: z.string(),
  userId: z.string(),
  /** The `at` of the ban or lifting that it speaks of. */
  at: z.int(),
  step: z.enum(["revised", "expired"]),
});
export type BanStep = z.output<typeof banStepRecord>;

/** Its stamp comes from where it, or its expiry, stands in the log. */
export type StampedBan = BanDefinition & { stamp: number };

/** A player's ban on one board, once the record at this offset has been read. */
export function banAfter(
  ban: StampedBan | undefined,
  record: BanDefinition | BanStep,
  offset: number,
): StampedBan | undefined {
  if (record.type === "ban") {
    const stamp = banStampOf(offset, record.state === "banned");
    return record.state === "erased" ? undefined : { ...record, stamp };
  }

  if (ban?.at !== record.at) return ban;
  if (record.step === "revised") return { ...ban, reviseFrom: null };

  // It keeps its times, since it holds in the rounds that it reached until a moderator lifts it.
  return { ...ban, state: "lifted", stamp: banStampOf(offset, false) };
}

const voidOutcome = z.object({
  status: z.enum(["done", "failed"]),
  at: z.int(),
  rounds: z.int(),
  players: z.int(),
  scores: z.int(),
  skippedRoundIds: z.array(z.string()),
});
export type VoidOutcome = z.output<typeof voidOutcome>;

export const voidRecord = z.object({
  type: z.literal("void"),
  voidId: z.string(),
  /** Tells apart the requests that have one id. */
  requestId: z.string(),
  incarnation: z.string(),
  boardId: z.string(),
  reason: z.string(),
  /** As in the audit log, but here too, since gateways answer for voids without MySQL. */
  actor: actorSchema.optional(),
  filter: voidFilterSchema,
  isDryRun: z.boolean(),
  at: z.int(),
  /** Null while it is pending. A record has one only when it is carried over to a new log. */
  outcome: voidOutcome.nullable(),
});
export type VoidDefinition = z.output<typeof voidRecord>;

export const voidOutcomeRecord = z.object({
  type: z.literal("void-outcome"),
  voidId: z.string(),
  requestId: z.string(),
  outcome: voidOutcome,
});

/** Takes an erased player's id out of a void. */
export const voidErasureRecord = z.object({
  type: z.literal("void-erasure"),
  voidId: z.string(),
  userId: z.string(),
});

export type VoidRecord = z.output<
  typeof voidRecord | typeof voidOutcomeRecord | typeof voidErasureRecord
>;

export function isVoidRecord(record: { type: string }): record is VoidRecord {
  return record.type === "void" || record.type === "void-outcome" || record.type === "void-erasure";
}

/** The void that has an id, once this record has been read. The first that is no dry run stands. */
export function voidAfter(
  known: VoidDefinition | undefined,
  record: VoidRecord,
): VoidDefinition | undefined {
  switch (record.type) {
    case "void":
      return !known || (known.isDryRun && known.requestId !== record.requestId) ? record : known;
    case "void-outcome":
      if (known?.requestId !== record.requestId) return known;
      return { ...known, outcome: known.outcome ?? record.outcome };
    case "void-erasure":
      return known && { ...known, filter: filterWithout(known.filter, record.userId) };
  }
}
