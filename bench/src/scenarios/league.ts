// A league in its second week, against a plain board with the same players.
import assert from "node:assert/strict";
import { chunksOf, upTo } from "@laurel/shared/runtime";
import { compare } from "../compare.ts";
import { requestText } from "../load/connection.ts";
import { during, flatOut } from "../load/drive.ts";
import { SPREAD, userIdOf, type Posting } from "../load/players.ts";
import { tokenOf } from "../load/readers.ts";
import { BenchRound, giveProfiles } from "../round.ts";
import { until, type BenchSystem } from "../system.ts";

const DIVISIONS = ["bronze", "silver", "gold", "platinum", "diamond"];
const COHORT_SIZE = 30;

// Both pay a tenth of their players.
const PLAIN = { rewards: [{ tier: "cup", top_percent: 10 }] };
const LEAGUE = {
  league: { divisions: DIVISIONS, cohort_size: COHORT_SIZE, promote: 7, relegate: 5 },
  rewards: [{ tier: "cup", top: 3 }],
};

const POSTING: Posting = {
  shape: SPREAD,
  extra: (player) =>
    `,"attributes":{"map":"map-${player % 12}","platform":"mobile","level":${player % 60}}`,
};

/** Those who play in the second week before the first has settled. */
const EARLY_PLAYERS = 1000;
const READERS = 50_000;
const READ_CONNECTIONS = 128;
const READ_SECONDS = 3;
const READ_TURNS = 3;

export async function leagueScenario(system: BenchSystem, players: number): Promise<void> {
  await giveProfiles(system, players);
  const league = await secondLeagueWeek(system, players);
  const plain = await BenchRound.open(system, "plain", PLAIN);

  // Each starts at rest, or the second would pay for copying the first's scores to ClickHouse.
  const rateOf = async (name: string, work: () => Promise<number>): Promise<number> => {
    await system.rest();
    return system.measure(name, work);
  };
  const ingestRate = (round: BenchRound): Promise<number> =>
    rateOf(`Scores, ${round.boardId}`, () => round.ingest(POSTING, players));
  system.report({
    name: "Scores to a league, placing included",
    against: { name: "a plain board", value: await ingestRate(plain) },
    value: await ingestRate(league),
    unit: "/s",
    target: { atLeast: 0.6 },
  });
  await checkCohorts(system, league, players);

  const neighbours = readsByPlayers(system, plain, "around", players);
  const cohorts = readsByPlayers(system, league, "cohort", players);
  await Promise.all([neighbours(), cohorts()]);
  await compare(system, "Reads of a cohort, a token each", 0.7, {
    against: "neighbours",
    baseline: neighbours,
    laurel: cohorts,
    turns: READ_TURNS,
  });

  const secondsToSettle = async (round: BenchRound): Promise<number> =>
    players / (await rateOf(`Players settled, ${round.boardId}`, () => round.settle()));
  system.report({
    name: "Settling a league, with every outcome",
    against: { name: "a plain round", value: await secondsToSettle(plain) },
    value: await secondsToSettle(league),
    unit: "s",
    target: { atMost: 1.5 },
  });
  system.reportPeakMemory("settlement", "league");
}

async function secondLeagueWeek(system: BenchSystem, players: number): Promise<BenchRound> {
  const { moderation, rounds } = system.laurel;
  const first = await BenchRound.open(system, "league", LEAGUE, "week-1");

  for (const some of chunksOf(upTo(players), 5000)) {
    const chosen = some.map((n) => ({
      user_id: userIdOf(n),
      division: DIVISIONS[n % DIVISIONS.length]!,
    }));
    await moderation.setDivisions("league", chosen);
  }
  await first.ingest(POSTING, players);
  await system.rest();

  await rounds.close("league", "week-1");
  const second = await BenchRound.open(system, "league", LEAGUE, "week-2");
  await second.ingest(POSTING, EARLY_PLAYERS);
  await first.settle();
  await measureTurn(system, second, players);
  return second;
}

/** From the moment that the first week has settled. */
async function measureTurn(system: BenchSystem, round: BenchRound, players: number): Promise<void> {
  const startedAt = performance.now();
  const leaderboard = round.leaderboard();

  const value = await system.measure("Divisions brought to the next week", async () => {
    await until("placing", async () => (await leaderboard.cohort(userIdOf(0))).cohort_id);
    system.report({
      name: "From a week's settling until the next places players",
      value: (performance.now() - startedAt) / 1000,
      unit: "s",
      target: { atMost: 5 },
    });

    await until("every division", async () => (await leaderboard.divisions()).placing);
    return players;
  });
  system.report({ name: "Divisions brought to the next week", value, unit: "/s" });
}

/** The requests are signed beforehand, so that the generator's work is not in the ratio. */
function readsByPlayers(
  system: BenchSystem,
  round: BenchRound,
  route: string,
  players: number,
): () => Promise<number> {
  const requests = upTo(READERS).map(() => {
    const userId = userIdOf(Math.floor(Math.random() * players));
    return requestText({ key: tokenOf(userId) }, "GET", `${round.path}/users/${userId}/${route}`);
  });

  let sent = 0;
  const next = (): string => requests[sent++ % READERS]!;
  return () => flatOut(system.target, READ_CONNECTIONS, during(READ_SECONDS, next));
}

/** Everyone is placed, and a sample is where the first week's outcome sent them. */
async function checkCohorts(
  system: BenchSystem,
  round: BenchRound,
  players: number,
): Promise<void> {
  const thisWeek = round.leaderboard();
  const lastWeek = system.laurel.leaderboard(round.boardId, "week-1");
  const seated = async (): Promise<number> =>
    (await thisWeek.divisions()).items.reduce((sum, division) => sum + division.players, 0);
  await until("every seat to be counted", async () => (await seated()) >= players);
  assert.equal(await seated(), players);

  for (let player = 0; player < players; player += players / 50 + 1) {
    const userId = userIdOf(player);
    const [now, before] = [await thisWeek.cohort(userId), await lastWeek.cohort(userId)];
    const { outcome } = before.items.find(({ user_id }) => user_id === userId)!;
    const move = { promote: 1, stay: 0, relegate: -1 }[outcome!];

    assert.equal(now.division, DIVISIONS[(player % DIVISIONS.length) + move], userId);
    assert(now.total <= COHORT_SIZE && now.items.some(({ user_id }) => user_id === userId), userId);
  }
}
