// What teams cost a fold, and what a live season costs ingest.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { BoardSource } from "@laurel/client";
import { atFixedRate } from "../load/drive.ts";
import { scoresJson, SPREAD, userIdOf, type Posting } from "../load/players.ts";
import { BATCH, BenchRound } from "../round.ts";
import { until, type BenchSystem } from "../system.ts";

const CLAN_SIZE = 50;
const BEST_MEMBERS = 10;
const PEAK_SCORES_PER_SECOND = 16_700;
const STEADY_SECONDS = 10;
const LONG_AGO = "2020-01-01T00:00:00Z";
const FAR_AHEAD = "2100-01-01T00:00:00Z";

export async function teamsScenario(system: BenchSystem, players: number): Promise<void> {
  const clans = players / CLAN_SIZE;
  const extra = (player: number): string =>
    `,"attributes":{"clan":"clan-${player % clans}","level":${player % 60},"map":"harbour"}`;
  const posting: Posting = { shape: SPREAD, extra };

  await ingestLive(system, "warm-up", posting, 20_000);
  await system.rest();

  await measureLive(system, posting, players / 5);
  await measureFolds(system, posting, players);
  system.reportPeakMemory("settlement", "teams");
}

async function openSource(system: BenchSystem, boardId: string): Promise<BenchRound> {
  await system.laurel.boards.put(boardId, {});
  await system.laurel.rounds.put(boardId, "r", { ends_at: FAR_AHEAD });
  return new BenchRound(system, boardId, "r");
}

async function openSeason(
  system: BenchSystem,
  boardId: string,
  source: Omit<BoardSource, "aggregate">,
): Promise<BenchRound> {
  await system.laurel.boards.put(boardId, { source: { ...source, aggregate: "sum" } });
  await system.laurel.rounds.put(boardId, "r", { starts_at: LONG_AGO });
  return new BenchRound(system, boardId, "r");
}

/** In `perSecond`, a score counts when the season shows it too. */
async function ingestLive(
  system: BenchSystem,
  boardId: string,
  posting: Posting,
  players: number,
): Promise<{ round: BenchRound; season: BenchRound; perSecond: number; lagSeconds: number }> {
  const round = await openSource(system, boardId);
  const season = await openSeason(system, `${boardId}.season`, { board_id: boardId, live: true });
  let rankedAt = 0;

  const perSecond = await system.measure(`score, with ${season.boardId}`, async () => {
    await round.ingest(posting, players);
    rankedAt = performance.now();
    await until(
      "the live season",
      async () => (await season.leaderboard().entries({ limit: 1 })).total === players,
    );
    return players;
  });
  return { round, season, perSecond, lagSeconds: (performance.now() - rankedAt) / 1000 };
}

async function measureLive(system: BenchSystem, posting: Posting, players: number): Promise<void> {
  const alone = await openSource(system, "alone");
  const plain = await system.measure("score, no season", () => alone.ingest(posting, players));
  await system.rest();

  const { round, season, perSecond, lagSeconds } = await ingestLive(
    system,
    "live",
    posting,
    players,
  );
  const against = { name: "no season", value: plain };
  system.report({
    name: `${players} scores ranked in a round that has a live season`,
    value: players / (players / perSecond - lagSeconds),
    unit: "/s",
    against,
    target: { atLeast: 0.5 },
  });
  system.report({
    name: "The same, until the season has them too",
    value: perSecond,
    unit: "/s",
    against,
  });
  system.report({
    name: "That season behind its round, after scores came flat out",
    value: lagSeconds,
    unit: "s",
    target: { atMost: 5 },
  });
  await system.rest();

  const rate = Math.round(Math.min(PEAK_SCORES_PER_SECOND, 0.7 * perSecond));
  const load = atFixedRate(system.target, {
    perSecond: rate / BATCH,
    seconds: STEADY_SECONDS,
    connections: 32,
    request: (index) => round.scores(posting, players + STEADY_SECONDS + index * BATCH, BATCH),
  });
  const probes = Array.from({ length: STEADY_SECONDS }, async (_, second) => {
    await sleep(1000 * second);
    return secondsToShow(round, season, posting, players + second);
  });
  system.report({
    name: `Slowest from a 202 to the live season, at ${rate} new players/s`,
    value: Math.max(...(await Promise.all(probes))),
    unit: "s",
    target: { atMost: 5 },
  });
  assert.equal((await load).failed, 0);
}

async function secondsToShow(
  round: BenchRound,
  season: BenchRound,
  posting: Posting,
  player: number,
): Promise<number> {
  await round.receiptOf(round.scoresBody(posting, player, 1));
  const acceptedAt = performance.now();
  await until(
    "a new player",
    async () => (await season.leaderboard().user(userIdOf(player))).entry,
  );
  return (performance.now() - acceptedAt) / 1000;
}

async function measureFolds(system: BenchSystem, posting: Posting, players: number): Promise<void> {
  const board_id = "arena";
  const round = await openSource(system, board_id);
  await round.ingest(posting, players);
  await round.settle();

  const plain = await fold(system, "season", { board_id }, players);
  const source = { board_id, team: "clan", best_members: BEST_MEMBERS };
  const value = await fold(system, "clans", source, players);

  await checkFirstClan(new BenchRound(system, "clans", "r"), posting, players);
  system.report({
    name: `Folding ${players} players into ${players / CLAN_SIZE} clans, best ${BEST_MEMBERS}`,
    value,
    unit: "s",
    against: { name: "a plain season", value: plain },
    target: { atMost: 2 },
  });
}

/** Gives the seconds that a new season takes to fold the round. */
async function fold(
  system: BenchSystem,
  boardId: string,
  source: Omit<BoardSource, "aggregate">,
  results: number,
): Promise<number> {
  await system.rest();
  const perSecond = await system.measure(`result folded, ${boardId}`, async () => {
    const { key, rules } = await (await openSeason(system, boardId, source)).definition();
    const ended = "SELECT 1 FROM round_fold WHERE round_key = ? AND ended_version = 1";
    await until(
      "the fold",
      async () => (await system.ledger.rows(ended, [key])).length === rules.shards,
    );
    return results;
  });
  return results / perSecond;
}

async function checkFirstClan(clans: BenchRound, posting: Posting, players: number): Promise<void> {
  const totals = Array.from({ length: CLAN_SIZE }, (_, member) => {
    const player = member * (players / CLAN_SIZE);
    const [{ score }] = JSON.parse(scoresJson(posting, player, 1)) as [{ score: number }];
    return score;
  });
  const best = totals.sort((a, b) => b - a).slice(0, BEST_MEMBERS);
  const expected = [players / CLAN_SIZE, best.reduce((sum, total) => sum + total)];

  // The ranking store takes the last batch a moment after MySQL.
  await sleep(1000);
  const { entry, total } = await clans.leaderboard().user("clan:clan-0");
  assert.deepEqual([total, entry?.score], expected);
}
