import { z } from "zod";
import { line, withoutNulls } from "./fields.ts";

const MAX_DIVISIONS = 20;
const MAX_COHORT_SIZE = 200;

export const divisionNameSchema = line(64)
  .regex(/^\S(.*\S)?$/, "must not be empty, or start or end with a space")
  .meta({ examples: ["silver"] });

export interface League {
  divisions: string[];
  cohort_size: number;
  promote: number;
  relegate: number;
  idle_rounds?: number;
}

const divisionsSchema = z
  .array(divisionNameSchema)
  .min(1, "must name at least one division")
  .max(MAX_DIVISIONS, `must name at most ${MAX_DIVISIONS} divisions`)
  .superRefine((names, context) => {
    names.forEach((name, index) => {
      const message = "has the name of an earlier division";
      if (names.indexOf(name) < index) context.addIssue({ code: "custom", path: [index], message });
    });
  })
  .describe("Lowest first. More may be added later, at the top.");

const zone = z.int().min(0).max(MAX_COHORT_SIZE);

export const leagueSchema = z
  .strictObject({
    divisions: divisionsSchema,
    cohort_size: z.int().min(2).max(MAX_COHORT_SIZE).nullish().describe("30 by default."),
    promote: zone.nullish().describe("How many of a full cohort move up. 0 by default."),
    relegate: zone.nullish().describe("How many of a full cohort move down. 0 by default."),
    idle_rounds: z
      .int()
      .min(1)
      .max(10_000)
      .nullish()
      .describe("Missing this many rounds in a row costs a division. By default nothing does."),
  })
  .transform(({ divisions, ...given }, context): League => {
    const league = { divisions, cohort_size: 30, promote: 0, relegate: 0, ...withoutNulls(given) };
    const moved = league.promote + league.relegate;
    if (moved <= league.cohort_size) return league;

    const message = `and relegate come to ${moved}, which is more than the cohort_size of ${league.cohort_size}`;
    context.addIssue({ code: "custom", path: ["promote"], message });
    return z.NEVER;
  })
  .meta({
    id: "League",
    description: "Players compete in cohorts, and move between divisions from round to round.",
    examples: [
      { divisions: ["bronze", "silver", "gold"], cohort_size: 30, promote: 7, relegate: 5 },
    ],
  });

const IN_A_LEAGUE =
  "In a league's exports, and where it is named. Null until the player is placed.";

export const leagueEntryFields = {
  division: z.string().nullish().describe(IN_A_LEAGUE),
  cohort_id: z.string().nullish().describe(IN_A_LEAGUE),
  cohort_rank: z.int().min(1).nullish().describe(IN_A_LEAGUE),
  outcome: z
    .enum(["promote", "stay", "relegate"])
    .nullish()
    .describe(`As things stand. On a cohort's page. ${IN_A_LEAGUE}`),
};
export type LeagueField = keyof typeof leagueEntryFields;
export const LEAGUE_FIELDS = Object.keys(leagueEntryFields) as LeagueField[];
