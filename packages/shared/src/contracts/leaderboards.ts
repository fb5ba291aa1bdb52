import { z } from "zod";
import { prizeSchema } from "./board-parts.ts";
import { countSchema, queryNumber } from "./fields.ts";
import {
  boardIdSchema,
  roundIdSchema,
  roundOrAliasParams,
  userIdSchema,
  userIdTextSchema,
} from "./ids.ts";
import { leagueEntryFields } from "./league-settings.ts";
import { cursorParameter, limitParameter, listOf, listQuery, nextCursorSchema } from "./lists.ts";
import { roundStatusSchema } from "./rounds.ts";
import { attributesSchema, profileSchema } from "./scores.ts";
import { segmentNameSchema, segmentParameter, segmentRankSchema } from "./segments.ts";
import { timeSchema } from "./times.ts";

/** Since `fields` can leave out any of them, the document promises no field of an entry. */
const TRIMMABLE = { required: [], description: "With `fields`, only those asked for." };

const coreOfEntry = z.object({
  rank: z.int().min(1),
  user_id: userIdTextSchema,
  score: z.number(),
  subscore: z.int().optional().describe("Where the board orders by it."),
  finished_at: timeSchema,
  tier: z.string().nullable().optional().describe("Where the board has rewards."),
  profile: profileSchema.nullable(),
});

const entryExtras = {
  attributes: attributesSchema
    .nullish()
    .describe(
      "The board's `public_attributes`. All of them on a player's entry, for a key or their own " +
        "token, and on other routes but the top and the stream, for a key that names this field.",
    ),
  segments: z
    .record(z.string(), segmentRankSchema)
    .optional()
    .describe("The player's place in each of their segments, by attribute. In lists, if named."),
  previous_rank: z
    .int()
    .min(1)
    .nullish()
    .describe("If named: the rank in the board's settled round that ended last before this one."),
  ...leagueEntryFields,
};

export const entrySchema = coreOfEntry.extend(entryExtras).meta({ id: "Entry", ...TRIMMABLE });
export type Entry = z.output<typeof entrySchema>;

export const playerEntrySchema = coreOfEntry
  .extend({ top_percent: z.number(), ...entryExtras })
  .meta({ id: "PlayerEntry", ...TRIMMABLE });
export type PlayerEntry = z.output<typeof playerEntrySchema>;

export const ENTRY_FIELDS = playerEntrySchema.keyof().options;
export type EntryField = keyof PlayerEntry;

export const pageHeaderSchema = z.object({
  board_id: boardIdSchema,
  round_id: roundIdSchema,
  status: roundStatusSchema,
  revision: countSchema,
  total: countSchema.describe("How many players hold a rank."),
  as_of: timeSchema,
  stale: z.boolean().describe("True for the last good snapshot, served during a repair."),
});
export type PageHeader = z.output<typeof pageHeaderSchema>;

export const pageSchema = pageHeaderSchema
  .extend({ items: z.array(entrySchema), next_cursor: nextCursorSchema })
  .meta({ id: "Page" });
export type Page = z.output<typeof pageSchema>;

export const playerRankSchema = pageHeaderSchema
  .extend({ entry: playerEntrySchema.nullable().describe("Null for a player with no score.") })
  .meta({ id: "PlayerRank" });
export type PlayerRank = z.output<typeof playerRankSchema>;

const after = z.string().max(4096).optional().describe("A receipt: waits until that write shows.");

const FIELD_PATTERN = `(${ENTRY_FIELDS.join("|")})`;

/** It parses to the names in a fixed order with no repeats, so it can be part of a cache key. */
const fields = z
  .string()
  .transform((text, context) => {
    const asked = new Set(text.split(",").map((name) => name.trim()));
    const known = ENTRY_FIELDS.filter((name) => asked.has(name));
    if (known.length === asked.size) return known;

    context.addIssue(`must be a comma-separated choice of ${ENTRY_FIELDS.join(", ")}`);
    return z.NEVER;
  })
  .optional()
  .meta({
    description: "The fields that each entry keeps, such as `rank,user_id,score`.",
    pattern: `^ *${FIELD_PATTERN} *(, *${FIELD_PATTERN} *)*$`,
  });

export const playerParams = roundOrAliasParams.extend({ user_id: userIdTextSchema });

export const readQuery = z.strictObject({ fields, after, segment: segmentParameter });
export type ReadQuery = z.output<typeof readQuery>;

export const topQuery = readQuery.extend({ limit: limitParameter(100, 100) });
export type TopQuery = z.output<typeof topQuery>;

export const entriesQuery = readQuery
  .extend({
    ...listQuery.shape,
    offset: queryNumber(z.int().min(0))
      .optional()
      .describe("How many entries to skip. Not with `cursor` or `from_score`."),
    from_score: queryNumber(z.number())
      .optional()
      .describe("Starts at the first entry that is no better than this."),
  })
  .refine(
    ({ cursor, offset, from_score }) =>
      [cursor, offset, from_score].filter((start) => start !== undefined).length <= 1,
    { path: ["cursor"], error: "give only one of cursor, offset and from_score" },
  );
export type EntriesQuery = z.output<typeof entriesQuery>;

export const aroundQuery = readQuery.extend({
  radius: queryNumber(z.int().min(0).max(50))
    .default(5)
    .meta({ description: "How many entries on each side.", default: 5 }),
});
export type AroundQuery = z.output<typeof aroundQuery>;

export const lookupRequest = z
  .strictObject({ user_ids: z.array(userIdSchema).max(1000) })
  .meta({ id: "LookupRequest", examples: [{ user_ids: ["player-17", "player-3"] }] });
export type LookupRequest = z.input<typeof lookupRequest>;

export const exportQuery = z.strictObject({
  format: z.enum(["csv", "ndjson"]).default("csv"),
  ...readQuery.shape,
});
export type ExportQuery = z.output<typeof exportQuery>;

export const segmentListQuery = listQuery.extend({
  attribute: segmentNameSchema.describe("One of the round's `segments`."),
  after,
});

export const rewardsQuery = listQuery.extend({
  after,
  preview: z
    .preprocess(
      (text) => (text === "true" || text === "false" ? text === "true" : text),
      z.boolean(),
    )
    .optional()
    .describe("The list as things stand, though the round is open or held. Never pay on it."),
  only: z
    .enum(["withdrawn"])
    .optional()
    .describe("Only the players who lost a tier in a revision."),
});
export type RewardsQuery = z.output<typeof rewardsQuery>;

export const rewardSchema = z
  .object({
    user_id: userIdTextSchema,
    rank: z.int().min(1).nullable(),
    tier: z.string().nullable().describe("Null for a player who lost a tier in a revision."),
    prize: prizeSchema.describe("That of the tier, where it has one."),
  })
  .meta({ id: "Reward" });
export type Reward = z.output<typeof rewardSchema>;

export const rewardListSchema = listOf(rewardSchema)
  .extend({ revision: z.int().min(0).describe("0 only in a preview of an unsettled round.") })
  .meta({ id: "RewardList" });
export type RewardList = z.output<typeof rewardListSchema>;

export const historyParams = z.object({ user_id: userIdTextSchema });

export const historyQuery = z.strictObject({
  board_id: boardIdSchema.optional(),
  limit: limitParameter(20, 1000),
  cursor: cursorParameter,
});
export type HistoryQuery = z.output<typeof historyQuery>;

export const historyItemSchema = z
  .object({
    board_id: boardIdSchema,
    round_id: roundIdSchema,
    ends_at: timeSchema,
    score: z.number(),
    rank: z.int().min(1),
    total: countSchema,
  })
  .meta({ id: "HistoryItem" });
export type HistoryItem = z.output<typeof historyItemSchema>;
