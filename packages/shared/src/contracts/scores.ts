import { z } from "zod";
import { countSchema, fitsBytes, line } from "./fields.ts";
import { boardIdSchema, roundIdSchema, userIdSchema } from "./ids.ts";
import { timeInputSchema } from "./times.ts";

export const MAX_BATCH_ITEMS = 5000;
export const MAX_BATCH_BYTES = 8 * 1024 * 1024;
export const MAX_ATTRIBUTES = 16;
export const MAX_ATTRIBUTES_BYTES = 1024;

export type Attributes = Record<string, string | number | boolean>;

function attributesFault(given: unknown): string | undefined {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    return "must be an object";
  }

  const names = Object.keys(given);
  if (names.length > MAX_ATTRIBUTES) return `must have at most ${MAX_ATTRIBUTES} attributes`;

  let characters = 0;
  for (const name of names) {
    const value = (given as Record<string, unknown>)[name];
    if (name === "" || !name.isWellFormed()) return "must have names of valid, non-empty Unicode";
    if (!isAttributeValue(value)) {
      return `must hold only strings, numbers and booleans, unlike ${JSON.stringify(name)}`;
    }
    characters += name.length + (typeof value === "string" ? value.length : 0);
  }

  // Most are far too short to need writing out. An escape takes 6 bytes, and a number with its marks 32.
  if (6 * characters + 32 * names.length <= MAX_ATTRIBUTES_BYTES) return undefined;
  if (fitsBytes(JSON.stringify(given), MAX_ATTRIBUTES_BYTES)) return undefined;
  return `must take at most ${MAX_ATTRIBUTES_BYTES} bytes as JSON`;
}

function isAttributeValue(value: unknown): boolean {
  if (typeof value === "string") return value.isWellFormed();
  return typeof value === "boolean" || Number.isFinite(value);
}

// Not z.record, which copies the object and silently drops an attribute named __proto__.
export const attributesSchema = z
  .custom<Attributes>((given) => !attributesFault(given), {
    error: (issue) => attributesFault(issue.input),
  })
  .meta({
    id: "Attributes",
    description: "Up to 16 strings, numbers or booleans, in 1 KiB of JSON.",
    type: "object",
    propertyNames: { minLength: 1 },
    maxProperties: MAX_ATTRIBUTES,
    additionalProperties: { anyOf: [{ type: "string" }, { type: "number" }, { type: "boolean" }] },
    examples: [{ map: "harbour", kills: 7 }],
  });

export const scoreSchema = z
  .strictObject({
    user_id: userIdSchema,
    score: z.number().describe("With no more than the board's decimals. It is never rounded."),
    subscore: z.int().nullish().describe("Orders equal scores where the board says so."),
    finished_at: timeInputSchema
      .nullish()
      .describe("At most an hour ahead; now by default. Required where the board keeps `latest`."),
    version: z.int().min(0).nullish().describe("Under `latest` and `sum`, the highest counts."),
    event_id: userIdSchema.nullish().describe("Required under `sum`, where each counts once."),
    attributes: attributesSchema.nullish(),
  })
  .meta({ id: "Score" });
export type Score = z.input<typeof scoreSchema>;
export type ScoreFields = z.output<typeof scoreSchema>;

export const scoresRequest = z
  .strictObject({
    board_id: boardIdSchema,
    round_id: roundIdSchema,
    scores: z.array(scoreSchema).min(1).max(MAX_BATCH_ITEMS),
  })
  .meta({
    id: "ScoresRequest",
    examples: [
      { board_id: "arena", round_id: "final", scores: [{ user_id: "player-17", score: 4200 }] },
    ],
  });
export type ScoresRequest = z.input<typeof scoresRequest>;

export const receiptSchema = z.string().describe("Pass it as `after` to read this write.");

export const scoresAcceptedSchema = z
  .object({ accepted: countSchema, receipt: receiptSchema })
  .meta({ id: "ScoresAccepted" });
export type ScoresAccepted = z.output<typeof scoresAcceptedSchema>;

const resultSchema = z
  .strictObject({
    board_id: boardIdSchema,
    round_id: roundIdSchema
      .nullish()
      .describe("Without it, `finished_at` picks the round from the board's schedule."),
    ...scoreSchema.shape,
  })
  .meta({ id: "Result", description: "A score, with where it goes." });
export type ResultFields = z.output<typeof resultSchema>;

export const resultsRequest = z
  .strictObject({ scores: z.array(resultSchema).min(1).max(MAX_BATCH_ITEMS) })
  .meta({
    id: "ResultsRequest",
    examples: [
      { scores: [{ board_id: "arena", round_id: "final", user_id: "player-17", score: 4200 }] },
    ],
  });

const roundReceiptSchema = z
  .object({ board_id: boardIdSchema, round_id: roundIdSchema, receipt: receiptSchema })
  .meta({ id: "RoundReceipt" });

export const resultsAcceptedSchema = z
  .object({
    accepted: countSchema,
    receipts: z.array(roundReceiptSchema).describe("One for each round that got a score."),
  })
  .meta({ id: "ResultsAccepted" });

export const profileSchema = z
  .object({
    nickname: line(128).nullish(),
    avatar: line(1024).nullish().describe("Usually an image's URL. Laurel never fetches it."),
    level: z.int().nullish(),
  })
  .meta({ id: "Profile" });
export type Profile = z.output<typeof profileSchema>;

const profileUpdate = z
  .strictObject({ user_id: userIdSchema, ...profileSchema.shape })
  .meta({ id: "ProfileUpdate" });
export type ProfileUpdate = z.input<typeof profileUpdate>;

export const profilesRequest = z
  .strictObject({ profiles: z.array(profileUpdate).min(1).max(MAX_BATCH_ITEMS) })
  .meta({
    id: "ProfilesRequest",
    examples: [{ profiles: [{ user_id: "player-17", nickname: "Night Owl", level: 9 }] }],
  });
export type ProfilesRequest = z.input<typeof profilesRequest>;

export const profilesAcceptedSchema = z
  .object({ accepted: countSchema })
  .meta({ id: "ProfilesAccepted" });
export type ProfilesAccepted = z.output<typeof profilesAcceptedSchema>;
