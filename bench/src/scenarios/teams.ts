// What teams cost a fold, and what a live season costs ingest.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { BoardSource } from "@laurel/client";
import { atFixedRate } from "../load/drive.ts";
import { scoresJson, SPREAD, uuidOf, type Posting } from "../load/players.ts";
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
  const posting: Posting = { shape: SPREAD, idOf: uuidOf, extra };

  await ingestLive(system, "warm-up", posting, 20_000);
  await system.rest();

  const round = await openSource(system, "plain");
  const plain = await system.measure("score, no season", () => round.ingest(posting, players));
  await system.rest();

  await measureLive(system, posting, players, plain);
  await system.rest();
  await measureFolds(system, round, posting, players);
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

/** A score counts when the season shows it too. */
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

async function measureLive(
  system: BenchSystem,
  posting: Posting,
  players: number,
  plain: number,
): Promise<void> {
  const { round, season, perSecond, lagSeconds } = await ingestLive(
    system,
    "live",
    posting,
    players,
  );
  system.report({
    name: "Scores, ranked in their round and in a live season",
    value: perSecond,
    unit: "/s",
    against: { name: "no season", value: plain },
    target: { atLeast: 0.5 },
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
  await until("a new player", async () => (await season.leaderboard().user(uuidOf(player))).entry);
  return (performance.now() - acceptedAt) / 1000;
}

/** Each season takes the whole round, and then a second in which a fifth of its players are back. */
async function measureFolds(
  system: BenchSystem,
  first: BenchRound,
  posting: Posting,
  players: number,
): Promise<void> {
  const { boardId: board_id } = first;
  const back = players / 5;
  await first.settle();
  const second = await BenchRound.open(system, board_id, {}, "second");
  await second.ingest(posting, back);
  await second.settle();

  const plain = await fold(system, "season", { board_id }, players + back);
  const source = { board_id, team: "clan", best_members: BEST_MEMBERS };
  const value = await fold(system, "clans", source, players + back);

  await checkFirstClan(new BenchRound(system, "clans", "r"), posting, players, back);
  system.report({
    name: `Folding ${players} and ${back} players into ${players / CLAN_SIZE} clans, best ${BEST_MEMBERS}`,
    value,
    unit: "s",
    against: { name: "a plain season", value: plain },
    target: { atMost: 2 },
  });
}

/** Gives the seconds that a new season takes to fold both rounds. */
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
      "the folds",
      async () => (await system.ledger.rows(ended, [key])).length === 2 * rules.shards,
    );
    return results;
  });
  return results / perSecond;
}

async function checkFirstClan(
  clans: BenchRound,
  posting: Posting,
  players: number,
  back: number,
): Promise<void> {
  const totals = Array.from({ length: CLAN_SIZE }, (_, member) => {
    const player = member * (players / CLAN_SIZE);
    const [{ score }] = JSON.parse(scoresJson(posting, player, 1)) as [{ score: number }];
    return player < back ? 2 * score : score;
  });
  const best = totals.sort((a, b) => b - a).slice(0, BEST_MEMBERS);
  const expected = [players / CLAN_SIZE, best.reduce((sum, total) => sum + total)];

  // The ranking store takes the last batch a moment after MySQL.
  await sleep(1000);
  const { entry, total } = await clans.leaderboard().user("clan:clan-0");
  assert.deepEqual([total, entry?.score], expected);
}
