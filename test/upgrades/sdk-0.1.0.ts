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

// Answers as a program builds them for its own tests, with the fields of 0.1.0 alone.

const board: Sdk.Board = {
  ...{ board_id: "cup", created_at: "", title: "", decimals: 0, shards: 1, timezone: "UTC" },
  ...{ order: "desc", ties: "shared", keep: "best", visibility: "public" },
  ...{ subscore_order: null, schedule: null, score_range: null, source: null },
  ...{ grace_seconds: 0, hot_days: 1, rank_ttl_seconds: 1, rewards: [{ tier: "gold", top: 1 }] },
};

const round: Sdk.Round = {
  ...{ board_id: "cup", round_id: "final", status: "open", revision: 0, starts_at: "" },
  ...{ ends_at: null, closes_at: null, settled_at: null, total: null, digest: null },
  ...{ notify: true, archived: false },
};

const health: Sdk.Health = {
  ...{ as_of: "", scores_applied: 0, lag_records: 0, dead_letters: 0, webhook_backlog: 0 },
  ...{ partitions: [], rounds_waiting: [], refilling: [] },
  stores: { kafka: "up", mysql: "up", redis: "down", clickhouse: "off" },
};

const event: Sdk.WebhookEvent = { type: "round.settled", timestamp: "", data: round };
const reward: Sdk.Reward = { user_id: "kim", rank: 1, tier: "gold" };

export const fakes = { board, health, event, reward };
