import { z } from "zod";
import { countSchema, line } from "./fields.ts";
import { listOf } from "./lists.ts";
import { MAX_ATTRIBUTES } from "./scores.ts";

export const MAX_SEGMENTS = 4;

const attributeName = line(64).min(1, "must name an attribute");

function namesOfAttributes(name: z.ZodString, max: number): z.ZodArray<z.ZodString> {
  return z
    .array(name)
    .max(max, `must name at most ${max} attributes`)
    .refine((names) => new Set(names).size === names.length, "must name each attribute once");
}

export const segmentNameSchema = attributeName.refine(
  (name) => !name.includes(":"),
  "must have no colon, which parts an attribute from its value in `segment`",
);

export const segmentsSchema = namesOfAttributes(segmentNameSchema, MAX_SEGMENTS).describe(
  "Attributes, such as `country`. Players with the same value are also ranked among themselves.",
);

export const publicAttributesSchema = namesOfAttributes(attributeName, MAX_ATTRIBUTES).describe(
  "Attributes that every entry shows, to every reader.",
);

/** It parses to the group that it names. */
export const segmentParameter = z
  .string()
  .max(1024)
  .transform((text, context) => {
    const colon = text.indexOf(":");
    if (colon > 0) return { grouping: text.slice(0, colon), name: text.slice(colon + 1) };

    context.addIssue("must be an attribute, a colon and a value, such as country:BR");
    return z.NEVER;
  })
  .optional()
  .meta({
    description: "Answers as if the round held only this segment's players, such as `country:BR`.",
    pattern: "^[^:]+:",
  });

export const segmentSizeSchema = z
  .object({ value: z.string(), total: countSchema.describe("How many players hold a rank in it.") })
  .meta({ id: "SegmentSize" });

export const segmentListSchema = listOf(segmentSizeSchema).meta({ id: "SegmentList" });
export type SegmentList = z.output<typeof segmentListSchema>;

export const segmentRankSchema = segmentSizeSchema
  .extend({ rank: z.int().min(1) })
  .meta({ id: "SegmentRank" });
