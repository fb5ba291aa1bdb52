import { healthSchema } from "../health.ts";
import { roundOrAliasParams } from "../ids.ts";
import {
  aroundQuery,
  entriesQuery,
  exportQuery,
  historyItemSchema,
  historyParams,
  historyQuery,
  lookupRequest,
  pageSchema,
  playerParams,
  playerRankSchema,
  readQuery,
  rewardListSchema,
  rewardsQuery,
  topQuery,
} from "../leaderboards.ts";
import { listOf } from "../lists.ts";
import { memberListSchema, membersQuery } from "../members.ts";
import type { Route } from "./route.ts";

const ROUND = "/v1/leaderboards/{board_id}/{round_id}";
const READ_PROBLEMS = [
  "board_not_found",
  "round_not_found",
  "rebuilding",
  "not_yet_visible",
] as const;

export const leaderboardRoutes = {
  getTop: {
    method: "GET",
    path: `${ROUND}/top`,
    access: "board",
    summary: "Read the top of a round, from a snapshot at most 2 s old",
    params: roundOrAliasParams,
    query: topQuery,
    statuses: [200, 304],
    answer: pageSchema,
    problems: READ_PROBLEMS,
  },
  listEntries: {
    method: "GET",
    path: `${ROUND}/entries`,
    access: "board",
    summary: "Page through a round",
    params: roundOrAliasParams,
    query: entriesQuery,
    answer: pageSchema,
    problems: [...READ_PROBLEMS, "conflict"],
  },
  getPlayer: {
    method: "GET",
    path: `${ROUND}/users/{user_id}`,
    access: "board",
    summary: "Read a player's rank",
    params: playerParams,
    query: readQuery,
    answer: playerRankSchema,
    problems: READ_PROBLEMS,
  },
  getAround: {
    method: "GET",
    path: `${ROUND}/users/{user_id}/around`,
    access: "board",
    summary: "Read the entries around a player",
    params: playerParams,
    query: aroundQuery,
    answer: pageSchema,
    problems: READ_PROBLEMS,
  },
  listMembers: {
    method: "GET",
    path: `${ROUND}/users/{user_id}/members`,
    access: "board",
    summary: "List a team's members, best first",
    params: playerParams,
    query: membersQuery,
    answer: memberListSchema,
    problems: [...READ_PROBLEMS, "conflict"],
  },
  lookupPlayers: {
    method: "POST",
    path: `${ROUND}/lookup`,
    access: "board",
    summary: "Read the ranks of chosen players, such as friends",
    params: roundOrAliasParams,
    query: readQuery,
    body: lookupRequest,
    answer: pageSchema,
    problems: READ_PROBLEMS,
  },
  streamTop: {
    method: "GET",
    path: `${ROUND}/stream`,
    access: "board",
    summary: "Follow the top of a round: `top` events, then `settled`",
    params: roundOrAliasParams,
    query: topQuery,
    media: ["text/event-stream"],
    problems: READ_PROBLEMS,
  },
  exportEntries: {
    method: "GET",
    path: `${ROUND}/export`,
    access: "read",
    summary: "Download every entry",
    params: roundOrAliasParams,
    query: exportQuery,
    media: ["text/csv", "application/x-ndjson"],
    problems: READ_PROBLEMS,
  },
  listRewards: {
    method: "GET",
    path: `${ROUND}/rewards`,
    access: "read",
    summary: "List who earned which tier in a settled round",
    params: roundOrAliasParams,
    query: rewardsQuery,
    answer: rewardListSchema,
    problems: [...READ_PROBLEMS, "round_not_settled", "round_not_approved", "conflict"],
  },
  listHistory: {
    method: "GET",
    path: "/v1/users/{user_id}/history",
    access: "player",
    summary: "List a player's settled results, latest first",
    params: historyParams,
    query: historyQuery,
    answer: listOf(historyItemSchema),
    problems: ["board_not_found"],
  },
} satisfies Record<string, Route>;

export const healthRoutes = {
  getHealth: {
    method: "GET",
    path: "/v1/health",
    access: "admin",
    summary: "Read lag, backlogs and the state of each store",
    answer: healthSchema,
  },
} satisfies Record<string, Route>;
