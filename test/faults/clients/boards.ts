import type { Rules } from "../../support/model.ts";

export interface Tier {
  tier: string;
  top?: number;
  top_percent?: number;
  score?: number;
  prize?: unknown;
  segment?: "country";
  division?: string;
}

export interface BoardSettings extends Rules {
  keep?: "best" | "latest" | "sum";
  decimals?: number;
  finish_window?: "any" | "round";
  source?: {
    board_id: string;
    aggregate: "sum" | "best" | "points";
    points?: number[];
    best_of?: number;
    min_rounds?: number;
    team?: "clan";
    best_members?: number;
    live?: boolean;
  };
  segments?: "country"[];
  rewards?: Tier[];
  review?: { seconds: number | null };
  [other: string]: unknown;
}

export const MAX_SCORE = 1000;
const score_range = { min: -MAX_SCORE, max: MAX_SCORE };
const segments: "country"[] = ["country"];

export const LEAGUE_BOARD = "league";
export const LEAGUE = {
  divisions: ["bronze", "silver", "gold"],
  cohort_size: 4,
  promote: 1,
  relegate: 2,
};

/** Their rounds are opened, closed and archived by hand, one after another. */
export const PLAYED_BOARDS: Record<string, BoardSettings> = {
  best: {
    score_range,
    segments,
    rank_ttl_seconds: "forever",
    review: { seconds: null },
    rewards: [
      { tier: "gold", top: 3 },
      { tier: "national", top: 2, segment: "country" },
    ],
  },
  latest: { score_range, keep: "latest", order: "asc", shards: 3, rank_ttl_seconds: 5 },
  sum: {
    score_range,
    keep: "sum",
    segments,
    shards: 2,
    review: { seconds: 3 },
    rewards: [{ tier: "rich", score: 25, prize: { coins: 5 } }],
  },
  dense: { score_range, segments, ties: "dense", shards: 1, finish_window: "round" },
  shared: { score_range, ties: "shared", shards: 5 },
  [LEAGUE_BOARD]: {
    score_range,
    league: LEAGUE,
    shards: 2,
    rewards: ["silver", "gold"].map((division) => ({ tier: `${division} cup`, top: 1, division })),
  },
};

export const SEASON_BOARDS: Record<string, BoardSettings> = {
  "season-sum": { source: { board_id: "best", aggregate: "sum", best_of: 2 }, segments },
  "season-best": {
    source: { board_id: "latest", aggregate: "best", min_rounds: 2 },
    segments,
    order: "asc",
    shards: 2,
  },
  "season-points": {
    source: { board_id: "shared", aggregate: "points", points: [25, 18, 12.5, 10, 0.5] },
    decimals: 1,
    ties: "shared",
  },
  "season-live": {
    source: { board_id: "latest", aggregate: "sum", live: true },
    segments,
    order: "asc",
    shards: 2,
  },
  "season-clans": {
    source: { board_id: "latest", aggregate: "sum", team: "clan", best_members: 3, live: true },
    order: "asc",
  },
  "season-clan-points": {
    source: { board_id: "shared", aggregate: "points", points: [25, 18, 15, 12, 10], team: "clan" },
  },
};

export const BOARDS: Record<string, BoardSettings> = {
  ...PLAYED_BOARDS,
  ...SEASON_BOARDS,
  scheduled: { score_range, schedule: { every_seconds: 10 }, grace_seconds: 2 },
  // One round each, open throughout. The crowd is large enough to be caught half refilled.
  marathon: { score_range, keep: "sum" },
  event: { score_range, shards: 1 },
  crowd: { score_range, segments, shards: 2 },
  // A settled round and its season, large enough to be caught half settled and half folded.
  throng: { score_range, shards: 2, rewards: [{ tier: "gold", top_percent: 1 }] },
  "season-throng": { source: { board_id: "throng", aggregate: "sum" }, shards: 2 },
};

/** No player ever leaves these. */
export const LARGE_BOARDS = ["crowd", "throng", "season-throng"];
