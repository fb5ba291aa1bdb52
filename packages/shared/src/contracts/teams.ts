import { z } from "zod";
import { fitsBytes, line } from "./fields.ts";

/** With a colon and the longest value, it fills a user id. */
const MAX_TEAM_ATTRIBUTE_BYTES = 63;

export const teamSchema = line(MAX_TEAM_ATTRIBUTE_BYTES)
  .min(1)
  .refine(
    (name) => fitsBytes(name, MAX_TEAM_ATTRIBUTE_BYTES) && !name.includes(":"),
    `must be an attribute's name of up to ${MAX_TEAM_ATTRIBUTE_BYTES} bytes, with no colon`,
  )
  .meta({
    description: "Ranks the values of this attribute, under ids such as `clan:red`.",
    examples: ["clan"],
  });

export const bestMembersSchema = z
  .int()
  .min(1)
  .max(1000)
  .describe("With `team`: only this many of a team's members count, its best.");

export const liveSchema = z
  .boolean()
  .describe("With `sum` or `best`: source rounds also count before they settle.");

interface SourceFields {
  aggregate: string;
  best_of?: number | null;
  min_rounds?: number | null;
  team?: string | null;
  best_members?: number | null;
  live?: boolean | null;
}

/** The fields of a source that do not go with its `team` or `live`, each with the reason. */
export function sourceConflicts(source: SourceFields): [field: string, message: string][] {
  const { aggregate, team, best_members, live } = source;
  const limits = (["best_of", "min_rounds"] as const).filter((name) => source[name] != null);
  const conflicts: [string, string][] = [];

  if (team == null && best_members != null) {
    conflicts.push(["best_members", "needs team, the attribute that names a player's team"]);
  }
  if (team != null) {
    if (aggregate === "best") conflicts.push(["team", 'needs the aggregate "sum" or "points"']);
    for (const name of limits) conflicts.push([name, "cannot be used with team"]);
  }
  if (live) {
    if (aggregate === "points") conflicts.push(["live", 'needs the aggregate "sum" or "best"']);
    for (const name of limits) conflicts.push([name, "cannot be used with live"]);
  }
  return conflicts;
}
