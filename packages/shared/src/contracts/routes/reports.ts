import { boardParams } from "../ids.ts";
import { listOf } from "../lists.ts";
import {
  auditItemSchema,
  auditQuery,
  cohortSchema,
  distributionQuery,
  distributionSchema,
  outlierSchema,
  participationItemSchema,
  participationQuery,
  reportQuery,
  segmentSchema,
  segmentsQuery,
} from "../reports.ts";
import type { Route } from "./route.ts";

const report = {
  method: "GET",
  params: boardParams,
  media: ["text/csv"],
  problems: ["board_not_found", "round_not_found", "round_not_settled"],
} as const;

export const reportRoutes = {
  reportParticipation: {
    ...report,
    path: "/v1/reports/{board_id}/participation",
    access: "read",
    summary: "Count players and results by day or round",
    query: participationQuery,
    answer: listOf(participationItemSchema),
  },
  reportDistribution: {
    ...report,
    path: "/v1/reports/{board_id}/distribution",
    access: "read",
    summary: "Count results by score, with percentiles",
    query: distributionQuery,
    answer: distributionSchema,
  },
  reportSegments: {
    ...report,
    path: "/v1/reports/{board_id}/segments",
    access: "read",
    summary: "Compare players by an attribute",
    query: segmentsQuery,
    answer: listOf(segmentSchema),
  },
  reportRetention: {
    ...report,
    path: "/v1/reports/{board_id}/retention",
    access: "read",
    summary: "Count who came back, by first day played",
    query: reportQuery,
    answer: listOf(cohortSchema),
  },
  reportOutliers: {
    ...report,
    path: "/v1/reports/{board_id}/outliers",
    access: "read",
    summary: "Find results far beyond the player's record and the field",
    query: reportQuery,
    answer: listOf(outlierSchema),
  },
  reportAudit: {
    ...report,
    path: "/v1/reports/{board_id}/audit",
    access: "moderator",
    summary: "List everything accepted for one player in one round",
    query: auditQuery,
    answer: listOf(auditItemSchema),
  },
} satisfies Record<string, Route>;
