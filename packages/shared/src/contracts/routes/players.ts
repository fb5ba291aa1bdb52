import { listOf } from "../lists.ts";
import { foundUserSchema, userParams, userSchema, userSearchQuery } from "../players.ts";
import type { Route } from "./route.ts";

export const playerRoutes = {
  searchUsers: {
    method: "GET",
    path: "/v1/users",
    access: "moderator",
    summary: "Find players by the start of their nickname",
    query: userSearchQuery,
    answer: listOf(foundUserSchema),
  },
  getUser: {
    method: "GET",
    path: "/v1/users/{user_id}",
    access: "moderator",
    summary: "Read a player's profile and bans, and where they are hidden",
    params: userParams,
    answer: userSchema,
    problems: ["not_found"],
  },
  exportUser: {
    method: "GET",
    path: "/v1/users/{user_id}/export",
    access: "admin",
    summary: "Download all that Laurel holds of a player",
    params: userParams,
    media: ["application/x-ndjson"],
    problems: ["not_yet_visible"],
  },
} satisfies Record<string, Route>;
