// One round of a million players: in, read, refilled and settled. A machine's speed can drift, so
// each figure is measured right after the baseline's, and the short ones in several turns.
import { everyShardKey } from "@laurel/shared/rank-store";
import { upTo } from "@laurel/shared/runtime";
import { withBaseline } from "../baseline.ts";
import { compare } from "../compare.ts";
import { ExpectedStandings, SPREAD } from "../load/players.ts";
import { PLAYERS } from "../load/readers.ts";
import { BenchRound, giveProfiles, warmUp, type Read, type RoundRequests } from "../round.ts";
import { secondsFor, until, type BenchSystem } from "../system.ts";

const SINGLES_SECONDS = 6;
const SHORT_TURNS = 5;
const NEW = { shape: SPREAD };
const MOVES = { shape: SPREAD, moves: true };

interface Contest {
  system: BenchSystem;
  baseline: RoundRequests;
  round: BenchRound;
  players: number;
}

export async function roundScenario(system: BenchSystem, players: number): Promise<void> {
  await giveProfiles(system, players);
  await warmUp(await BenchRound.open(system, "warm-up"));
  const round = await BenchRound.open(system, "round");

  await withBaseline(system, (baseline) => playRound({ system, baseline, round, players }));
}

async function playRound(contest: Contest): Promise<void> {
  const { system, baseline, round, players } = contest;
  const moved = players / 4;

  const ingested = await compare(system, "Scores, 100 a request", 0.55, {
    baseline: () => baseline.sendBatches(NEW, players),
    laurel: () => round.ingest(NEW, players),
  });
  await compare(system, "Scores that move a player", 0.45, {
    baseline: () => baseline.sendBatches(MOVES, moved),
    laurel: () => round.ingest(MOVES, moved),
  });
  const total = players + (await compareSingles(contest));

  PLAYERS.signFor(players);
  await measureHeating(system, round, "live", total);
  await compareReads(contest, "Reads, Top 100", "top", 6);
  await compareReads(contest, "Reads, own rank", "own rank", 1.2);
  await compareReads(contest, "Reads, neighbours", "neighbours", 1);

  const expected = new ExpectedStandings(SPREAD, total, moved);
  await round.checkRanks(expected, total);
  await measureRefill(system, round, total);
  await round.checkRanks(expected, total);

  const value = await system.measure("Players settled", () => round.settle());
  system.report({
    name: "Players settled",
    value,
    unit: "/s",
    against: { name: "ingest", value: ingested },
    target: { atLeast: 1 },
  });
  await round.checkDigest(expected);

  await measureHeating(system, round, "settled", total);
  await compareReads(contest, "Reads, own rank, settled", "own rank", 1.2);
  await round.checkRanks(expected, total);
}

/** Gives how many players that added. */
async function compareSingles({ system, baseline, round, players }: Contest): Promise<number> {
  let [added, addedToBaseline] = [0, 0];
  await compare(system, "Scores, one a request", 1, {
    async baseline() {
      const sent = await baseline.sendSingles(NEW, players + addedToBaseline, SINGLES_SECONDS);
      addedToBaseline += sent;
      return sent;
    },
    async laurel() {
      const sent = await round.sendSingles(NEW, players + added, SINGLES_SECONDS);
      await round.untilRanked(NEW);
      added += sent;
      return sent;
    },
    turns: SHORT_TURNS,
  });
  return added;
}

async function compareReads(
  { system, baseline, round, players }: Contest,
  name: string,
  read: Read,
  atLeast: number,
): Promise<void> {
  await compare(system, name, atLeast, {
    baseline: () => baseline.sendReads(read, players),
    laurel: () => round.sendReads(read, players),
    turns: SHORT_TURNS,
  });
}

async function measureHeating(
  system: BenchSystem,
  round: BenchRound,
  kind: "live" | "settled",
  players: number,
): Promise<void> {
  const seconds = await secondsFor(() => round.heat(kind, players));
  system.report({ name: `Loading into memory under reads, ${kind}`, value: seconds, unit: "s" });
  system.report({
    name: `Memory for each player, ${kind}`,
    value: (await system.metric("laurel_hot_bytes", kind)) / players,
    unit: "bytes",
    target: { atMost: 150 },
  });
}

async function measureRefill(
  system: BenchSystem,
  round: BenchRound,
  players: number,
): Promise<void> {
  const { key, rules } = await round.definition();
  const keys = upTo(rules.shards).flatMap((shard) =>
    everyShardKey(system.ranks.prefix, key, shard),
  );
  await system.ranks.use((redis) => redis.del(keys));

  const name = "Players refilled from MySQL";
  const value = await system.measure(name, async () => {
    await until("the refill", () => round.leaderboard().entries({ limit: 1 }));
    return players;
  });
  system.report({ name, value, unit: "/s", target: { atLeast: 50_000 } });
}
