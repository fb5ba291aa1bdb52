// Folding a round must cost by the round's size, not the season's.
import assert from "node:assert/strict";
import { upTo } from "@laurel/shared/runtime";
import { shortIdOf, SPREAD } from "../load/players.ts";
import { BenchRound } from "../round.ts";
import { until, type BenchSystem } from "../system.ts";

const SEED_CHUNK = 250_000;

export async function seasonScenario(system: BenchSystem, players: number): Promise<void> {
  const [roundPlayers, seasonPlayers] = [players / 5, players * 5];
  await fold(system, await openSeason(system, "warm-up"), roundPlayers / 5);
  const empty = await fold(system, await openSeason(system, "empty"), roundPlayers);

  const season = await openSeason(system, "full");
  await seed(system, season, seasonPlayers);
  const value = await fold(system, season, roundPlayers);

  assert.equal((await season.leaderboard().entries({ limit: 1 })).total, seasonPlayers);
  system.report({
    name: `Folding ${roundPlayers} players into ${seasonPlayers}`,
    value,
    unit: "s",
    against: { name: "an empty season", value: empty },
    target: { atMost: 2 },
  });
  system.reportPeakMemory("settlement", "large season");
}

async function openSeason(system: BenchSystem, source: string): Promise<BenchRound> {
  await system.laurel.boards.put(source, {});
  return BenchRound.open(system, `${source}.season`, {
    source: { board_id: source, aggregate: "sum" },
  });
}

/** Gives the seconds from a source round settling until the season has all of it. */
async function fold(system: BenchSystem, season: BenchRound, players: number): Promise<number> {
  const round = await BenchRound.open(system, season.boardId.split(".")[0]!);
  await round.ingest({ shape: SPREAD, idOf: shortIdOf, extra: "" }, players);
  await system.rest();
  await round.settle();

  const perSecond = await system.measure(`player folded, ${season.boardId}`, async () => {
    await round.untilFoldedInto(season);
    return players;
  });
  return players / perSecond;
}

/**
 * Writes a season's players, with one earlier result each, straight into MySQL, which is much quicker
 * than playing their rounds. Settlement then refills the ranking store from there.
 */
async function seed(system: BenchSystem, season: BenchRound, players: number): Promise<void> {
  const { key, rules } = await season.definition();
  const { ledger } = system;

  // The same ids as `shortIdOf` gives, so that the round's players are among them.
  const rows = `WITH RECURSIVE numbers (n) AS (SELECT ? UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ?),
    ids AS (SELECT CONCAT('p', LPAD(n * 2654435761 % 16777216, 8, '0')) AS id FROM numbers)
    SELECT /*+ SET_VAR(cte_max_recursion_depth = 1M) */ ?, CRC32(id) % ?, id, CRC32(id) % 5000000, 0`;
  await Promise.all(
    [
      ["round_score", "listed", 1],
      ["round_score_event", "event_id", "an earlier round"],
    ].map(async ([table, column, value]) => {
      for (let first = 0; first < players; first += SEED_CHUNK) {
        const insert = `INSERT INTO ${table} (round_key, shard, user_id, score, finished_at, ${column}) ${rows}, ? FROM ids ORDER BY 2, 3`;
        await ledger.run(insert, [
          first,
          Math.min(first + SEED_CHUNK, players),
          key,
          rules.shards,
          value,
        ]);
      }
    }),
  );

  await ledger.run("INSERT INTO round_shard (round_key, shard) VALUES ?", [
    upTo(rules.shards).map((shard) => [key, shard]),
  ]);
  await until(
    "the season's refill",
    async () => (await season.leaderboard().entries({ limit: 1 })).total === players,
    500,
  );
}
