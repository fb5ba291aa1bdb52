// Ten times the size: does the cost for each score stay the same, and memory bounded?
// The targets for bytes are for short ids and no attributes.
import { ExpectedStandings, shortIdOf, shortIdOfNumber, SPREAD } from "../load/players.ts";
import { BenchRound, warmUp } from "../round.ts";
import type { BenchSystem } from "../system.ts";

const RESULT_TABLES = ["round_score", "round_standing", "user_score_history"];

export async function largeScenario(system: BenchSystem, players: number): Promise<void> {
  await warmUp(await BenchRound.open(system, "warm-up"));
  const usual = await playRound(system, "usual", 4, players);
  await system.rest();

  const size = 10 * players;
  const [ledgerBefore, ranksBefore] = [
    await system.ledgerBytes(RESULT_TABLES),
    await system.redisInfo("used_memory"),
  ];
  const value = await playRound(system, "large", 64, size);
  system.report({
    name: "Ten times the players: time in and settled, each",
    value,
    unit: "µs",
    against: { name: "usual", value: usual },
    target: { atMost: 1.5 },
  });

  const ranksBytes = (await system.redisInfo("used_memory")) - ranksBefore;
  const ledgerBytes = (await system.ledgerBytes(RESULT_TABLES)) - ledgerBefore;
  system.report({
    name: "Ranking store, each player",
    value: ranksBytes / size,
    unit: "bytes",
    target: { atMost: 200 },
  });
  system.report({
    name: "MySQL, each result",
    value: ledgerBytes / size,
    unit: "bytes",
    target: { atMost: 400 },
  });
  for (const name of ["api", "settlement"]) system.reportPeakMemory(name, "large round");
}

/** Gives the microseconds that each player took, to go in and to settle. */
async function playRound(
  system: BenchSystem,
  name: string,
  shards: number,
  players: number,
): Promise<number> {
  const round = await BenchRound.open(system, name, { shards });
  const expected = new ExpectedStandings(SPREAD, players, 0, shortIdOfNumber);

  const ingested = await system.measure(`score, ${name} round`, () =>
    round.ingest({ shape: SPREAD, idOf: shortIdOf, extra: "" }, players),
  );
  await round.checkRanks(expected, players);
  const settled = await system.measure(`player settled, ${name} round`, () => round.settle());
  await round.checkDigest(expected);
  return 1e6 / ingested + 1e6 / settled;
}
