// What segments cost: the same scores on a board with none, with two, and with two of which one
// has many values.
import assert from "node:assert/strict";
import { compare } from "../compare.ts";
import { requestText } from "../load/connection.ts";
import { during, flatOut } from "../load/drive.ts";
import { ExpectedStandings, SPREAD, userIdOf, type Posting } from "../load/players.ts";
import { tokenOf } from "../load/readers.ts";
import { BenchRound, giveProfiles } from "../round.ts";
import type { BenchSystem } from "../system.ts";

const COUNTRIES = 200;
const PLATFORMS = ["android", "ios", "pc"];
const PLAYERS_PER_CLUB = 10;
const READ_CONNECTIONS = 128;
const READ_SECONDS = 2;
const READ_TURNS = 3;
/** Those who read. Each has a token of their own. */
const READERS = 50_000;

const countryOf = (player: number): string => (player % COUNTRIES).toString(36).padStart(2, "x");

interface Played {
  round: BenchRound;
  ingested: number;
  settled: number;
  bytesEach: number;
}

export async function segmentsScenario(system: BenchSystem, players: number): Promise<void> {
  const clubs = players / PLAYERS_PER_CLUB;
  const extra = (player: number): string =>
    `,"attributes":{"country":"${countryOf(player)}","platform":"${PLATFORMS[player % 3]}","club":"club-${player % clubs}"}`;
  const posting: Posting = { shape: SPREAD, extra };
  const play = (name: string, segments: string[], count = players): Promise<Played> =>
    ingest(system, name, segments, posting, count);

  await giveProfiles(system, players);
  await (await play("warm-up", ["country"], 20_000)).round.settle();

  const none = await play("none", []);
  const two = await play("two", ["country", "platform"]);
  await checkCountry(two.round, players);
  await compareReads(system, two.round, players);
  const many = await play("many", ["club", "platform"]);
  system.report({
    name: "Ranking store, more for each player and segment",
    value: (two.bytesEach - none.bytesEach) / 2,
    unit: "bytes",
    target: { atMost: 120 },
  });

  for (const played of [none, two, many]) {
    await system.rest();
    const name = `player settled, ${played.round.boardId}`;
    played.settled = await system.measure(name, () => played.round.settle());
  }
  await checkCountry(two.round, players);

  reportWrites(system, "two segments", two, ["no segments", none], 0.6);
  reportWrites(system, `${clubs} clubs`, many, [`${COUNTRIES} countries`, two], 0.5);
  system.reportPeakMemory("settlement", "segments");
}

async function ingest(
  system: BenchSystem,
  boardId: string,
  segments: string[],
  posting: Posting,
  players: number,
): Promise<Played> {
  const round = await BenchRound.open(system, boardId, { segments });
  await system.rest();

  const before = await system.redisInfo("used_memory");
  const ingested = await system.measure(`score, ${boardId}`, () => round.ingest(posting, players));
  const bytesEach = ((await system.redisInfo("used_memory")) - before) / players;
  return { round, ingested, settled: 0, bytesEach };
}

function reportWrites(
  system: BenchSystem,
  name: string,
  played: Played,
  [against, other]: [string, Played],
  atLeast: number,
): void {
  for (const [what, rate] of [
    ["Scores", "ingested"],
    ["Players settled", "settled"],
  ] as const) {
    system.report({
      name: `${what}, ${name}`,
      value: played[rate],
      unit: "/s",
      against: { name: against, value: other[rate] },
      target: { atLeast },
    });
  }
}

type Route = (userId: string, country: string) => string;

async function compareReads(
  system: BenchSystem,
  round: BenchRound,
  players: number,
): Promise<void> {
  const send = (route: Route): (() => Promise<number>) => {
    const requests = Array.from({ length: READERS }, () => {
      const player = Math.floor(Math.random() * players);
      const userId = userIdOf(player);
      return requestText(
        { key: tokenOf(userId) },
        "GET",
        round.path + route(userId, countryOf(player)),
      );
    });
    let sent = 0;
    const next = (): string => requests[sent++ % READERS]!;
    return () => flatOut(system.target, READ_CONNECTIONS, during(READ_SECONDS, next));
  };

  const contests: [name: string, board: Route, segment: Route][] = [
    ["top of one country", () => "/top", () => `/top?segment=country:${countryOf(0)}`],
    [
      "top of the reader's country",
      () => "/top",
      (_, country) => `/top?segment=country:${country}`,
    ],
    [
      "own rank in a country",
      (id) => `/users/${id}`,
      (id, country) => `/users/${id}?segment=country:${country}`,
    ],
  ];
  for (const [name, board, segment] of contests) {
    const [baseline, laurel] = [send(board), send(segment)];
    await laurel();
    await compare(system, `Reads, ${name}`, 0.8, {
      baseline,
      laurel,
      turns: READ_TURNS,
      against: "whole board",
    });
  }
}

/** One country's top against a plain sort. */
async function checkCountry(round: BenchRound, players: number): Promise<void> {
  const members = new Set<string>();
  for (let player = 0; player < players; player += COUNTRIES) {
    members.add(userIdOf(player));
  }

  const sorted = new ExpectedStandings(SPREAD, players);
  const expected: string[] = [];
  for (let rank = 1; expected.length < 100; rank++) {
    const { userId } = sorted.at(rank);
    if (members.has(userId)) expected.push(userId);
  }

  const page = await round.leaderboard().entries({ segment: `country:${countryOf(0)}` });
  assert.deepEqual(
    [page.total, page.items.map(({ user_id }) => user_id)],
    [members.size, expected],
  );
}
