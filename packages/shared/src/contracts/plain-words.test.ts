import { expect, test } from "vitest";
import { z } from "zod";
import { parseInput } from "./problems.ts";

test.each([
  [z.int().max(86_400), 90_000, "must be at most 86400"],
  [z.number().positive(), 0, "must be above 0"],
  [z.int(), 1.5, "must be a whole number"],
  [z.number(), null, "must be a number"],
  [z.number(), undefined, "is required"],
  [z.string().min(1), "", "must not be empty"],
  [z.string().max(3), "four", "must have at most 3 characters"],
  [z.array(z.int()).max(1), [1, 2], "must have at most 1 item"],
  [z.enum(["asc", "desc"]), "up", 'must be "asc" or "desc"'],
  [z.int().max(5, "is too many"), 6, "is too many"],
])("refusal %# is in plain words", (field, given, message) => {
  expect(() => parseInput(z.object({ field }), { field: given })).toThrow(`field: ${message}`);
});
