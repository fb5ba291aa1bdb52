import { setTimeout as sleep } from "node:timers/promises";
import type { DivisionList, Entry, Laurel, Page, Round } from "@laurel/client";
import { unlessMissing } from "../missing.ts";
import type { Screen } from "../terminal/screen.ts";
import { describePage, formatEntries } from "../terminal/standings.ts";
import { counted, printable } from "../terminal/text.ts";
import { ARENA, CLAN_SEASON, LEAGUE, SEASON } from "./boards.ts";

const REFRESH_MS = 1000;
/** Off a terminal each table stays in the log, so there are fewer. */
const LOGGED_TABLE_MS = 10_000;

/** Draws the live top ten, and announces each settlement, until `signal` aborts. */
export async function show(laurel: Laurel, screen: Screen, signal: AbortSignal): Promise<void> {
  const startedAt = Date.now();
  let announced: string | undefined;
  let drawnAt = 0;

  while (!signal.aborted) {
    const settled = await unlessMissing(laurel.rounds.get(ARENA, "last_settled"));
    // Rounds that passed while the demo was stopped settle empty, and are no news.
    if (
      settled &&
      settled.round_id !== announced &&
      Date.parse(settled.ends_at ?? "") > startedAt
    ) {
      announced = settled.round_id;
      screen.print(await describeSettlement(laurel, settled));
    }

    const isDue = screen.isLive || Date.now() - drawnAt >= LOGGED_TABLE_MS;
    const live = isDue && (await describeLive(laurel, screen.isLive));
    if (live && !signal.aborted) {
      screen.draw(live);
      drawnAt = Date.now();
    }
    await sleep(REFRESH_MS);
  }
}

async function describeLive(laurel: Laurel, showEmpty: boolean): Promise<string | undefined> {
  const round = await unlessMissing(laurel.rounds.get(ARENA));
  if (!round) return undefined;

  const page = await laurel.leaderboard(ARENA, round.round_id).top({ limit: 10 });
  if (page.total === 0 && !showEmpty) return undefined;

  const leftSeconds = Math.ceil((Date.parse(round.ends_at ?? "") - Date.now()) / 1000);
  const countdown = leftSeconds > 0 ? ` · ends in ${leftSeconds} s` : "";
  const season = await unlessMissing(laurel.leaderboard(SEASON).top({ limit: 3 }));
  const clans = await unlessMissing(laurel.leaderboard(CLAN_SEASON).top({ limit: 3 }));
  const league = await unlessMissing(laurel.leaderboard(LEAGUE).divisions());

  return [
    `\n${describePage(page)}${countdown}`,
    formatEntries(page.items, { times: false }),
    `Season points: ${leadersOf(season) || "none until a round settles"}`,
    `Clans: ${leadersOf(clans) || "none yet"}`,
    `League: ${sizesOf(league) || "nobody placed yet"}`,
  ].join("\n");
}

function sizesOf(league: DivisionList | undefined): string {
  const played = (league?.items ?? []).filter(({ players }) => players > 0).reverse();
  return played.map(({ division, players }) => `${players} in ${printable(division)}`).join(", ");
}

function leadersOf(page: Page | undefined): string {
  return (page?.items ?? []).map((entry) => `${nameOf(entry)} ${entry.score}`).join(", ");
}

async function describeSettlement(laurel: Laurel, round: Round): Promise<string> {
  const { items } = await laurel.leaderboard(ARENA, round.round_id).entries({ limit: 3 });
  const podium = items.map((entry) => `${nameOf(entry)} (${printable(entry.tier ?? "no tier")})`);

  const headline = `Round ${round.round_id} settled with ${counted(round.total ?? 0, "player")}`;
  return podium.length > 0 ? `${headline}: ${podium.join(", ")}` : headline;
}

function nameOf(entry: Entry): string {
  return printable(entry.profile?.nickname ?? entry.user_id);
}
