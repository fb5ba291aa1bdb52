import { boardParams, roundOrAliasParams } from "../ids.ts";
import { playerParams, readQuery } from "../leaderboards.ts";
import {
  cohortPageSchema,
  divisionListSchema,
  divisionsAcceptedSchema,
  divisionsRequest,
} from "../leagues.ts";
import { MAX_BATCH_BYTES } from "../scores.ts";
import { READ_PROBLEMS, ROUND } from "./leaderboards.ts";
import type { Route } from "./route.ts";

export const leagueRoutes = {
  getCohort: {
    method: "GET",
    path: `${ROUND}/users/{user_id}/cohort`,
    access: "board",
    summary: "Read a player's whole cohort, with who would move up and down",
    params: playerParams,
    query: readQuery.omit({ segment: true }),
    answer: cohortPageSchema,
    problems: READ_PROBLEMS,
  },
  listDivisions: {
    method: "GET",
    path: `${ROUND}/divisions`,
    access: "board",
    summary: "Count the players and cohorts of each division",
    params: roundOrAliasParams,
    answer: divisionListSchema,
    problems: ["board_not_found", "round_not_found"],
  },
  putDivisions: {
    method: "PUT",
    path: "/v1/moderation/divisions/{board_id}",
    access: "admin",
    summary: "Set the divisions in which players are placed next",
    params: boardParams,
    body: divisionsRequest,
    maxBodyBytes: MAX_BATCH_BYTES,
    statuses: [202],
    answer: divisionsAcceptedSchema,
    problems: ["board_not_found", "conflict"],
  },
} satisfies Record<string, Route>;
