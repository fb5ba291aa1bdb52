import type { BoardRules, Laurel } from "@laurel/client";
import { unlessMissing } from "../missing.ts";
import { BOTS, CLANS } from "./players.ts";

export const ARENA = "demo-arena";
export const SEASON = "demo-season";
export const CLAN_SEASON = "demo-clans";
export const LEAGUE = "demo-league";

const ARENA_RULES: BoardRules = {
  title: "Demo arena",
  schedule: { every_seconds: 20 },
  grace_seconds: 1,
  finish_window: "round",
  segments: ["country"],
  visibility: "public",
  rewards: [
    { tier: "gold", top: 1 },
    { tier: "silver", top: 3 },
    { tier: "bronze", top_percent: 5 },
    { tier: "national", top: 1, segment: "country" },
  ],
};

const SEASON_RULES: BoardRules = {
  title: "Demo season",
  source: { board_id: ARENA, aggregate: "points", points: [25, 18, 15, 12, 10, 8, 6, 4, 2, 1] },
  schedule: { every_seconds: 600 },
  grace_seconds: 1,
  ties: "shared",
  segments: ["country"],
  review: { seconds: 300 },
  visibility: "public",
  rewards: [
    { tier: "champion", top: 1 },
    { tier: "finalist", top: 5 },
    { tier: "national", top: 1, segment: "country" },
  ],
};

const CLAN_RULES: BoardRules = {
  title: "Demo clans",
  source: { board_id: ARENA, aggregate: "sum", team: "clan", best_members: 10, live: true },
  schedule: { every_seconds: 600 },
  grace_seconds: 1,
  visibility: "public",
  rewards: [{ tier: "banner", top: 1 }],
};

const LEAGUE_RULES: BoardRules = {
  title: "Demo league",
  source: { board_id: ARENA, aggregate: "sum" },
  league: { divisions: ["bronze", "silver", "gold"], cohort_size: 12, promote: 3, relegate: 3 },
  schedule: { every_seconds: 60 },
  grace_seconds: 1,
  visibility: "public",
  rewards: [
    { tier: "crown", top: 1, division: "gold" },
    { tier: "cup", top: 1 },
  ],
};

/** A board from an earlier run is kept, with whatever the user has changed, and runs again. */
export async function setUpBoards(laurel: Laurel): Promise<void> {
  for (const [boardId, rules] of [
    [ARENA, ARENA_RULES],
    [SEASON, SEASON_RULES],
    [CLAN_SEASON, CLAN_RULES],
    [LEAGUE, LEAGUE_RULES],
  ] as const) {
    const board = await unlessMissing(laurel.boards.get(boardId));
    if (board) await resumeNow(laurel, boardId, board.schedule ?? rules.schedule);
    else await laurel.boards.put(boardId, rules);
  }

  await laurel.players.putProfiles([
    ...BOTS.map(({ userId, nickname, level }) => ({ user_id: userId, nickname, level })),
    ...CLANS.map((name) => ({ user_id: `clan:${name.toLowerCase()}`, nickname: `The ${name}` })),
  ]);
}

/** Left alone, a schedule makes every round that it missed: 30,000 after a week away. */
async function resumeNow(
  laurel: Laurel,
  boardId: string,
  schedule: BoardRules["schedule"],
): Promise<void> {
  await laurel.boards.patch(boardId, { schedule: null });
  await laurel.boards.patch(boardId, { schedule });
}
