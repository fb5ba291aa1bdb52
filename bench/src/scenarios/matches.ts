// Matches with three stats: posted whole to /v1/results, against a post for each board to /v1/scores.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { chunksOf, upTo } from "@laurel/shared/runtime";
import { requestText } from "../load/connection.ts";
import { flatOut } from "../load/drive.ts";
import { until, type BenchSystem } from "../system.ts";

const STATS = ["points", "kills", "assists"];
const SCORES_PER_REQUEST = 99;
const CONNECTIONS = 32;
const WARM_UP_PLAYERS = 10_000;

type Way = "scores" | "results";

/** Each way goes first once and last once, so that neither gains from an emptier database. */
const ORDER: Way[] = ["scores", "results", "results", "scores"];

interface Names {
  board_id: string;
  round_id: string;
}

interface Seconds {
  accepted: number;
  ranked: number;
}

export async function matchesScenario(system: BenchSystem, players: number): Promise<void> {
  const each = players / ORDER.length;
  const spent = { scores: { accepted: 0, ranked: 0 }, results: { accepted: 0, ranked: 0 } };

  for (const way of ["scores", "results"] as const)
    await play(system, way, `warm-${way}`, WARM_UP_PLAYERS);
  for (const [index, way] of ORDER.entries()) {
    const { accepted, ranked } = await play(system, way, `game-${index}`, each);
    spent[way].accepted += accepted;
    spent[way].ranked += ranked;
  }

  const scores = (players / 2) * STATS.length;
  for (const stage of ["accepted", "ranked"] as const) {
    system.report({
      name: `Scores ${stage}, as matches on three boards`,
      value: scores / spent.results[stage],
      unit: "/s",
      against: { name: "/v1/scores", value: scores / spent.scores[stage] },
      target: { atLeast: 0.8 },
    });
  }
}

/** One match for each player, on new boards. */
async function play(
  system: BenchSystem,
  way: Way,
  game: string,
  players: number,
): Promise<Seconds> {
  const { impatient, target } = system;
  const rounds = await Promise.all(STATS.map((stat) => openBoard(system, `${game}.${stat}`)));
  const unsent = bodiesFor(way, rounds, players).map((body) =>
    requestText(target, "POST", `/v1/${way}`, JSON.stringify(body)),
  );
  const totalOf = async ({ board_id, round_id }: Names): Promise<number> =>
    (await impatient.leaderboard(board_id, round_id).entries({ limit: 1 })).total;
  await system.rest();

  let accepted = 0;
  const rate = await system.measure(`score, to /v1/${way}, ${game}`, async () => {
    const startedAt = performance.now();
    await flatOut(target, CONNECTIONS, () => unsent.pop());
    accepted = (performance.now() - startedAt) / 1000;

    for (const round of rounds) await until("ranks", async () => (await totalOf(round)) >= players);
    return players * STATS.length;
  });

  for (const round of rounds) assert.equal(await totalOf(round), players);
  return { accepted, ranked: (players * STATS.length) / rate };
}

async function openBoard({ laurel }: BenchSystem, board_id: string): Promise<Names> {
  await laurel.boards.put(board_id, { schedule: { cron: "@yearly" } });
  return { board_id, round_id: (await laurel.rounds.get(board_id)).round_id };
}

/** Either way a request holds as many scores, so the two differ only in how they name a round. */
function bodiesFor(way: Way, rounds: Names[], players: number): object[] {
  const now = Date.now();
  const matches = upTo(players).map((player) => ({
    user_id: randomUUID(),
    finished_at: new Date(now - (player % 60_000)).toISOString(),
    attributes: {
      map: `map-${player % 12}`,
      platform: player % 3 ? "mobile" : "pc",
      level: player % 60,
    },
  }));
  const scored = (match: object): object => ({ ...match, score: Math.floor(Math.random() * 1e6) });

  if (way === "results") {
    return [...chunksOf(matches, SCORES_PER_REQUEST / STATS.length)].map((some) => ({
      scores: some.flatMap((match) =>
        rounds.map(({ board_id }) => ({ board_id, ...scored(match) })),
      ),
    }));
  }
  return [...chunksOf(matches, SCORES_PER_REQUEST)].flatMap((some) =>
    rounds.map((names) => ({ ...names, scores: some.map(scored) })),
  );
}
