// A program written against the SDK of 0.1.0. It must go on compiling, and is never run.
import { Laurel } from "@laurel/client";
import type * as Sdk from "@laurel/client";

export { isLaurelError, LaurelError, verifyWebhook } from "@laurel/client";
export type {
  AddOptions,
  Attributes,
  AuditItem,
  Ban,
  Board,
  BoardRules,
  BoardSource,
  Bucket,
  ClientOptions,
  Cohort,
  Correction,
  CorrectionSummary,
  Delivery,
  Direction,
  Distribution,
  EntriesOptions,
  Entry,
  Erasure,
  ErrorCode,
  FieldError,
  Health,
  HistoryItem,
  Leaderboard,
  List,
  ListOptions,
  LiveEvent,
  Outlier,
  Page,
  PageHeader,
  PageOptions,
  Paged,
  Participation,
  PlayerEntry,
  PlayerPage,
  Posted,
  Profile,
  QueueOptions,
  ReadOptions,
  ReportName,
  ReportOptions,
  ReportPages,
  ReportScope,
  Revision,
  Reward,
  RewardList,
  RewardTier,
  Round,
  RoundPlan,
  RoundStatus,
  Schedule,
  Score,
  ScoreQueue,
  Segment,
  StoreState,
  Time,
  UserId,
  WaitOptions,
  Webhook,
  WebhookEvent,
  WebhookHeaders,
  WebhookPlan,
} from "@laurel/client";

export function describeSchedule(schedule: Sdk.Schedule): string {
  return "cron" in schedule ? schedule.cron.trim() : schedule.every_seconds.toFixed();
}

export function describeScore({ subscore = 0, version = 0, attributes = {} }: Sdk.Score): string {
  return [subscore.toFixed(), version.toFixed(), ...Object.keys(attributes)].join();
}

export async function play(options: Sdk.ClientOptions): Promise<string[]> {
  const laurel = new Laurel(options);
  const rules: Sdk.BoardRules = { title: null, schedule: { cron: "0 0 * * *" }, keep: "sum" };
  const board: Sdk.Board = await laurel.boards.put("cup", rules);
  await laurel.boards.put("cup", board);
  await laurel.rounds.put("cup", "final", { ends_at: new Date(), notify: false });
  await laurel.scores.post("cup", "final", [{ user_id: 7, score: 1, finished_at: new Date() }]);
  await laurel.scores.correct({ board_id: "cup", round_id: "final", reason: "A bot", hide: [7] });
  await laurel.webhooks.put("payouts", { url: "", secret: "", board_id: null });

  const leaderboard = laurel.leaderboard("cup", "final");
  const { entry } = await leaderboard.user(7);
  const lines = entry ? [entry.top_percent.toFixed(), entry.finished_at.trim()] : [];

  for await (const { rank, user_id } of leaderboard.entries({ offset: 1, after: ["receipt"] })) {
    lines.push(rank.toFixed(), user_id.trim());
  }
  for await (const outlier of laurel.reports.get("cup", "outliers", { from: new Date() })) {
    lines.push(outlier.field_z.toFixed(), outlier.field_mean.toFixed());
  }
  await laurel.reports.get("cup", "audit", { round_id: "final", user_id: 7 });
  return lines;
}
