// The bytes that `laurel capacity` counts with, for a round of a fifth of the usual size.
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { requestText } from "../load/connection.ts";
import { awaitMerges, bytesPerRow } from "../load/day.ts";
import { SPREAD, userIdOf } from "../load/players.ts";
import { BenchRound, giveProfiles } from "../round.ts";
import { until, type BenchSystem } from "../system.ts";

const NEW = { shape: SPREAD };
const SINGLES = 200;
const ENTRY_TABLES = ["round_score", "round_standing", "user_score_history"];

export async function sizesScenario(system: BenchSystem, usualPlayers: number): Promise<void> {
  const players = usualPlayers / 5;
  const report = (name: string, value: number): void =>
    system.report({ name, value, unit: "bytes" });
  await giveProfiles(system, players);

  const round = await BenchRound.open(system, "sizes");
  const ranksBefore = await system.redisInfo("used_memory");
  report(
    "Kafka, each score in a batch",
    (await logGrowth(system, () => round.ingest(NEW, players))) / players,
  );
  report(
    "Ranking store, each entry",
    ((await system.redisInfo("used_memory")) - ranksBefore) / players,
  );
  report("Reply with the Top 100", await replyBytes(round, "/top"));
  report("Reply with a player's rank", await replyBytes(round, `/users/${userIdOf(1)}`));

  await round.settle();
  report("MySQL, each settled entry", (await system.ledgerBytes(ENTRY_TABLES)) / players);
  await untilSynced(system, players);
  report("ClickHouse, each score", await bytesPerRow(system.warehouse, "accepted_rows"));
  report("ClickHouse, each settled entry", await bytesPerRow(system.warehouse, "standing_rows"));

  report(
    "Kafka, each entry folded",
    (await logGrowth(system, () => fold(system, players))) / players,
  );
  report("MySQL, each entry folded", (await system.ledgerBytes(["round_score_event"])) / players);
  report(
    "Kafka, each score sent alone",
    (await logGrowth(system, () => sendAlone(system))) / SINGLES,
  );
}

async function logGrowth(system: BenchSystem, work: () => Promise<unknown>): Promise<number> {
  const before = system.logBytes();
  await work();
  return system.logBytes() - before;
}

/** Headers and body, for a client that accepts gzip. */
async function replyBytes({ target, path }: BenchRound, route: string): Promise<number> {
  const socket = connect({ host: "127.0.0.1", port: target.port });
  const headers = "\r\nconnection: close\r\n";
  socket.write(requestText(target, "GET", path + route).replace("\r\n", headers));

  const reply = await buffer(socket);
  if (!reply.includes("HTTP/1.1 200")) throw new Error(`${route} answered ${reply}`);
  return reply.length;
}

async function untilSynced({ warehouse }: BenchSystem, players: number): Promise<void> {
  await until(
    "ClickHouse",
    async () => {
      const rows = await warehouse.rows("SELECT 1 FROM rounds WHERE total = {players:UInt32}", {
        players,
      });
      return rows.length > 0;
    },
    500,
  );
  await awaitMerges(warehouse);
}

async function fold(system: BenchSystem, players: number): Promise<void> {
  const source = { board_id: "sizes", aggregate: "sum" };
  await system.laurel.boards.put("season", { source } as object);
  await system.laurel.rounds.put("season", "r", {
    starts_at: new Date(Date.now() - 3_600_000).toISOString(),
  });

  const season = system.laurel.leaderboard("season", "r");
  await until("the fold", async () => (await season.entries({ limit: 1 })).total === players, 500);
}

/** One at a time, so that no two share a record. */
async function sendAlone(system: BenchSystem): Promise<void> {
  const round = await BenchRound.open(system, "alone");
  for (let player = 0; player < SINGLES; player++)
    await round.receiptOf(round.scoresBody(NEW, player, 1));
}
