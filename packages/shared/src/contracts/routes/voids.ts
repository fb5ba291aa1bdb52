import { listOf } from "../lists.ts";
import { voidAcceptedSchema, voidParams, voidRequest, voidSchema, voidsQuery } from "../voids.ts";
import type { Route } from "./route.ts";

export const voidRoutes = {
  postVoid: {
    method: "POST",
    path: "/v1/moderation/voids",
    access: "moderator",
    summary: "Take scores back as if they had never been sent",
    body: voidRequest,
    statuses: [202],
    answer: voidAcceptedSchema,
    problems: ["board_not_found", "derived_board"],
  },
  listVoids: {
    method: "GET",
    path: "/v1/moderation/voids",
    access: "moderator",
    summary: "List a board's voids, newest first, without dry runs",
    query: voidsQuery,
    answer: listOf(voidSchema),
    problems: ["board_not_found"],
  },
  getVoid: {
    method: "GET",
    path: "/v1/moderation/voids/{void_id}",
    access: "moderator",
    withoutBoard: "checked",
    summary: "Read the progress of a void or a dry run",
    params: voidParams,
    answer: voidSchema,
    problems: ["not_found"],
  },
} satisfies Record<string, Route>;
