import { z } from "zod";
import { leagueRulesSchema } from "./league.ts";

const order = z.enum(["asc", "desc"]);
export type Order = z.output<typeof order>;

/** The rules that records of version 1 lack. Each default is how such a round is ranked. */
export const addedRulesSchema = z.object({
  /** With `round`, a score must have finished between the round's start and its end. */
  finishWindow: z.enum(["any", "round"]).default("any"),
  /** Only this many of a player's results are summed: their best. */
  bestOf: z.int().nullable().default(null),
  /** A player with fewer results has no total. */
  minRounds: z.int().nullable().default(null),
  /** It ranks the values of this attribute. With `bestMembers`, only that many members count. */
  team: z.object({ attribute: z.string(), bestMembers: z.int().nullable() }).optional(),
  /** Its source rounds also count before they settle. */
  live: z.literal(true).optional(),
  /** Attributes. Players with the same value of one are also ranked among themselves. */
  segments: z.array(z.string()).default([]),
  /** A sum has the time of its latest result that is not zero. Set by `rulesForRound` alone. */
  zeroKeepsTime: z.literal(true).optional(),
  league: leagueRulesSchema.optional(),
});

/** How one round ranks its players. A round keeps the rules that it opened with. */
export const rulesSchema = z.object({
  order,
  decimals: z.int(),
  subscoreOrder: order.nullable(),
  ties: z.enum(["earliest", "shared", "dense"]),
  /** On a derived round: `best` for that aggregate, else `sum`. */
  keep: z.enum(["best", "latest", "sum"]),
  shards: z.int().min(1).max(64),
  /** The round is folded from another board's results, and takes no scores of its own. */
  derived: z.boolean(),
  ...addedRulesSchema.shape,
});
export type Rules = z.output<typeof rulesSchema>;

/**
 * The rules of a round that is made now. No board stores `zeroKeepsTime`, or a copy of 0.1.0 would
 * pass it on to rounds that it then ranks without it.
 */
export function rulesForRound(boardRules: Rules): Rules {
  return boardRules.keep === "sum" ? { ...boardRules, zeroKeepsTime: true } : boardRules;
}

/** Whether a player's score is built from events that are stored one by one. */
export function keepsEvents(rules: Rules): boolean {
  return rules.keep === "sum" || rules.derived;
}
