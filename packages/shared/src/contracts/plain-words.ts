// The validator's own messages are for programmers, as "Too big: expected number to be <=86400" is.
// These follow a field's name, like those that a schema gives for itself.
import type { z } from "zod";

const TYPE_NAMES: Record<string, string> = {
  int: "a whole number",
  boolean: "true or false",
  array: "an array",
  object: "an object",
  record: "an object",
};

const UNITS: Record<string, string> = { string: "character", array: "item" };

function describeLimit(origin: string, words: string, limit: number | bigint): string {
  const unit = UNITS[origin];
  if (!unit) return `must be ${words} ${limit}`;
  if (words === "at least" && limit === 1) return "must not be empty";
  return `must have ${words} ${limit} ${unit}${limit === 1 ? "" : "s"}`;
}

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case "too_big":
      return describeLimit(issue.origin, issue.inclusive ? "at most" : "below", issue.maximum);
    case "too_small":
      return describeLimit(issue.origin, issue.inclusive ? "at least" : "above", issue.minimum);
    case "invalid_value":
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    default:
      return undefined;
  }
}

export const IN_PLAIN_WORDS = { error: describe };
