export { isLaurelError, LaurelError, type ErrorCode, type FieldError } from "./errors.ts";
export { Laurel } from "./laurel.ts";
export { verifyWebhook, type WebhookEvent, type WebhookHeaders } from "./verify-webhook.ts";

export type { SaveOptions } from "./boards.ts";
export type {
  EntriesOptions,
  ExportOptions,
  Leaderboard,
  PageOptions,
  ReadOptions,
  SegmentOptions,
} from "./leaderboard.ts";
export type { ListOptions, Paged } from "./paging.ts";
export type { ReportName, ReportOptions, ReportPages, ReportScope } from "./reports.ts";
export type { RoundMove, RoundPlan } from "./rounds.ts";
export type { QueueOptions, ScoreQueue } from "./score-queue.ts";
export type { AddOptions } from "./scores.ts";
export type { LiveEvent } from "./subscription.ts";
export type { ClientOptions } from "./transport.ts";
export type { WaitOptions } from "./waiting.ts";
export type { WebhookPlan } from "./webhooks.ts";

export type * from "./types/access.ts";
export type * from "./types/boards.ts";
export type * from "./types/leaderboards.ts";
export type * from "./types/moderation.ts";
export type * from "./types/operations.ts";
export type * from "./types/players.ts";
export type * from "./types/reports.ts";
export type * from "./types/scores.ts";
