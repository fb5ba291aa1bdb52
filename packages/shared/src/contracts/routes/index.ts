import { accessRoutes } from "./access.ts";
import { boardRoutes, roundRoutes } from "./boards.ts";
import { moderationRoutes, scoreRoutes } from "./ingest.ts";
import { healthRoutes, leaderboardRoutes } from "./leaderboards.ts";
import { leagueRoutes } from "./leagues.ts";
import { playerRoutes } from "./players.ts";
import { reportRoutes } from "./reports.ts";
import type { Route } from "./route.ts";
import { voidRoutes } from "./voids.ts";
import { webhookRoutes } from "./webhooks.ts";

export type { Route } from "./route.ts";

/** Every route of the API, by its OpenAPI operation id. */
export const routes = {
  ...boardRoutes,
  ...roundRoutes,
  ...scoreRoutes,
  ...leaderboardRoutes,
  ...leagueRoutes,
  ...playerRoutes,
  ...moderationRoutes,
  ...voidRoutes,
  ...webhookRoutes,
  ...reportRoutes,
  ...accessRoutes,
  ...healthRoutes,
};

export const routesByTag: Record<string, Record<string, Route>> = {
  Boards: boardRoutes,
  Rounds: roundRoutes,
  Scores: scoreRoutes,
  Leaderboards: leaderboardRoutes,
  Players: playerRoutes,
  Leagues: leagueRoutes,
  Moderation: { ...moderationRoutes, ...voidRoutes },
  Webhooks: webhookRoutes,
  Reports: reportRoutes,
  Access: accessRoutes,
  Operations: healthRoutes,
};
