// Hiding one player of a settled round that has three settled seasons.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { SPREAD } from "../../load/players.ts";
import { BenchRound, warmUp } from "../../round.ts";
import { secondsFor, until, type BenchSystem } from "../../system.ts";
import { bytesWritten, openSeasons, SOURCE } from "./game.ts";

const NEW = { shape: SPREAD };

interface Cost {
  seconds: number;
  ledgerMb: number;
  logMb: number;
}

export async function revisionScenario(system: BenchSystem, usualPlayers: number): Promise<void> {
  const other = await BenchRound.open(system, "other");
  await warmUp(other);
  const seasons = await openSeasons(system);
  const round = await BenchRound.open(system, SOURCE);
  await round.ingest(NEW, usualPlayers / 5);

  const first = await costOf(system, "First settling", async () => {
    await round.settle();
    await Promise.all(seasons.map((season) => round.untilFoldedInto(season)));
    await Promise.all(seasons.map((season) => season.settle()));
  });

  await system.rest();
  const atRest = await other.probeVisibility(NEW, sleep(5000));
  // The probes' own records would count as the revision's.
  const revised = await costOf(system, "A revision", () =>
    hideLeader(system, [round, ...seasons], 2),
  );
  await untilTidy(system);
  const meanwhile = await other.probeVisibility(NEW, hideLeader(system, [round, ...seasons], 3));

  const report = (name: string, figure: keyof Cost, unit: string, atMost?: number): void =>
    system.report({
      name: `Hiding the leader of a round and three seasons: ${name}`,
      value: revised[figure],
      unit,
      against: { name: "first settling", value: first[figure] },
      target: atMost ? { atMost } : undefined,
    });
  report("time", "seconds", "s", 1 / 3);
  report("written by MySQL", "ledgerMb", "MB");
  report("logged", "logMb", "MB", 0.01);

  system.report({
    name: "Another board at rest: visible p99",
    value: atRest.percentileMs(99),
    unit: "ms",
  });
  system.report({
    name: "Another board meanwhile: visible p99",
    value: meanwhile.percentileMs(99),
    unit: "ms",
    target: { atMost: 500 },
  });
}

async function costOf(system: BenchSystem, name: string, work: () => Promise<void>): Promise<Cost> {
  await system.rest();
  const [ledgerBytes, logBytes] = [await bytesWritten(system), system.logBytes()];
  const seconds = 1 / (await system.measure(`${name}, in all`, () => work().then(() => 1)));

  return {
    seconds,
    ledgerMb: ((await bytesWritten(system)) - ledgerBytes) / 1e6,
    logMb: (system.logBytes() - logBytes) / 1e6,
  };
}

/** The dearest one to hide, since every other rank moves. */
async function hideLeader(
  { laurel }: BenchSystem,
  rounds: BenchRound[],
  revision: number,
): Promise<void> {
  const { boardId: board_id, roundId: round_id } = rounds[0]!;
  const leaderOf = async (round: BenchRound): Promise<string> =>
    (await round.leaderboard().entries({ limit: 1 })).items[0]!.user_id;

  const leader = await leaderOf(rounds[0]!);
  await laurel.scores.correct({ board_id, round_id, reason: "A cheat", hide: [leader] });

  for (const { boardId, roundId } of rounds) {
    await until(
      "a revision",
      async () => (await laurel.rounds.get(boardId, roundId)).revision === revision,
      100,
    );
  }
  await until("readers to see it", async () => (await leaderOf(rounds.at(-1)!)) !== leader);
  assert.notEqual(await leaderOf(rounds[0]!), leader);
}

async function untilTidy(system: BenchSystem): Promise<void> {
  const seconds = await secondsFor(() =>
    until(
      "old standings to go",
      async () =>
        (await system.ledger.rows("SELECT 1 FROM round_draft WHERE state = 'discarded'")).length ===
        0,
      200,
    ),
  );
  system.report({ name: "Deleting the old standings afterwards", value: seconds, unit: "s" });
  await system.rest();
}
