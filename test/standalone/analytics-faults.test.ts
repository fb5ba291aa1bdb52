// On a system of its own, because it empties ClickHouse.
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AcceptedStream } from "@laurel/analytics-sync/accepted/stream";
import { ReportDesk } from "@laurel/analytics-sync/reports/desk";
import { copyRounds } from "@laurel/analytics-sync/standings/copy";
import { syncStandings } from "@laurel/analytics-sync/standings/sync";
import { sweepOvertakenCopies } from "@laurel/analytics-sync/upkeep/sweep";
import { clickhouseSettings, kafkaSettings, mysqlSettings } from "@laurel/shared/config";
import {
  createCheckpoints,
  findRoundByKey,
  hasReached,
  hasTask,
  Ledger,
  LedgerConsumer,
  queueTasks,
  SYNCED_SCORES,
} from "@laurel/shared/ledger";
import { Log, shardRecordSchema } from "@laurel/shared/log";
import { migrateWarehouse } from "@laurel/shared/warehouse";
import { afterAll, expect, test } from "vitest";
import { readArchivedHistory } from "../../services/query-api/src/history/sources.ts";
import { warehouseRoundsOf } from "../../services/settlement/src/players/warehouse-rounds.ts";
import { accept, correct, play, reportOf, warehouseOf } from "../support/analytics.ts";
import { Api, outcome } from "../support/api.ts";
import { Launcher } from "../support/launcher.ts";
import { scoreOf } from "../support/model.ts";
import { Children } from "../support/processes.ts";
import { TestBoard, uniqueId, type TestRound } from "../support/rounds.ts";
import { waitFor } from "../support/waiting.ts";

const dataDir = mkdtempSync(join(tmpdir(), "laurel-test-"));
const launcher = new Launcher(dataDir);
const system = await launcher.ready();
const api = new Api(system.url, system.apiKey);
const children = new Children(dataDir);
const freshBoard = () => TestBoard.create(api);

const { warehouse, synced, count } = warehouseOf(system.env);
const ledger = new Ledger(mysqlSettings(system.env));
const log = new Log(kafkaSettings(system.env));
const stores = { ledger, log, warehouse, logger: console, signal: new AbortController().signal };

afterAll(async () => {
  await Promise.all([ledger.close(), log.close(), warehouse.close()]);
  await launcher.stop();
  rmSync(dataDir, { recursive: true, force: true });
});

const IN_ROUND = "board_id = {board_id:String} AND round_id = {round_id:String}";
const crowd = (size: number) => Array.from({ length: size }, (_, i) => scoreOf(`p${i}`, i % 97));

async function keyOf(round: TestRound) {
  const [row] = await warehouse.rows<{ round_key: string }>(
    `SELECT round_key FROM current_copies WHERE ${IN_ROUND}`,
    round.names,
  );
  return row!.round_key;
}

async function caughtUp(roundKey: string) {
  const ends = await log.ends("scores");
  await waitFor(async () => {
    expect(await hasReached(ledger, SYNCED_SCORES, ends)).toBe(true);
    expect(await hasTask(ledger, ["sync"], roundKey)).toBe(false);
  });
}

/** Starts some of the sync's work, and stalls it before its first insert into `table`. */
async function stall<Result>(table: string, work: (own: typeof stores) => Promise<Result>) {
  const gate = new EventEmitter();
  const stalling = Object.create(warehouse);
  stalling.insert = async (...args: Parameters<typeof warehouse.insert>) => {
    if (args[0] === table && gate.emit("stalled")) await once(gate, "wake");
    return warehouse.insert(...args);
  };

  const stalled = once(gate, "stalled");
  const done = work({ ...stores, warehouse: stalling });
  await stalled;
  return () => {
    gate.emit("wake");
    return done;
  };
}

async function countsOf(round: TestRound) {
  return Promise.all(
    ["accepted", "standings"].map((view) => count(`${view} WHERE ${IN_ROUND}`, round.names)),
  );
}

test("while analytics hangs or dies, rounds settle and reports say so; then it catches up", async () => {
  const board = await freshBoard();

  const round = await children.whilePaused("analytics", async () => {
    const refusal = api.request("GET", `/v1/reports/${board.id}/participation`);
    // As a copy of the service would meet a ClickHouse server that hangs.
    const desk = new ReportDesk(warehouse, { timeoutMs: 1000, memoryBytes: 1e9 }, { warn() {} });
    const elsewhere = desk.run({}, (scope) => scope.extent()).catch((error) => error.message);
    const round = await play(board, "r", crowd(4000));
    await waitFor(async () => expect((await api.get(round.path)).status).toBe("settled"));

    expect(outcome(await refusal)).toBe("503 unavailable");
    expect(await elsewhere).toMatch(/^ClickHouse cannot answer/);
    expect(outcome(await api.request("GET", "/readyz"))).toBe("200");
    return round;
  });
  // It wakes to a backlog, and dies somewhere in the middle of it.
  await waitFor(async () =>
    expect(await count(`round_copies WHERE ${IN_ROUND}`, round.names)).not.toBe(0),
  );
  await children.kill("analytics");

  await synced(round);
  await caughtUp(await keyOf(round));
  expect(await countsOf(round)).toEqual([4000, 4000]);
});

test("redelivery and two copies at work count nothing twice, and repair a damaged round", async () => {
  const board = await freshBoard();
  const round = await play(board, "r", crowd(500));
  await synced(round);
  const roundKey = await keyOf(round);
  await caughtUp(roundKey);

  const ofRound = `copy_id IN (SELECT copy_id FROM round_copies WHERE ${IN_ROUND})`;
  await warehouse.run(
    `INSERT INTO standing_rows SELECT * FROM standing_rows WHERE position = 7 AND ${ofRound}`,
    round.names,
  );
  await ledger.run(
    "UPDATE log_checkpoint SET next_offset = GREATEST(0, next_offset - 5) WHERE consumer = ?",
    [SYNCED_SCORES.consumer],
  );
  await queueTasks(ledger, "sync", [roundKey]);

  const streams = [new AcceptedStream(stores), new AcceptedStream(stores)];
  await Promise.all(streams.flatMap((stream) => [stream.step(), syncStandings(stores)]));
  await caughtUp(roundKey);
  expect(await countsOf(round)).toEqual([500, 500]);

  const { copyIds } = (
    await warehouse.rows<{ copyIds: number[] }>(
      `SELECT groupUniqArray(copy_id) AS copyIds FROM round_copies WHERE ${IN_ROUND}`,
      round.names,
    )
  )[0]!;
  expect(copyIds.length).toBeGreaterThan(1);
  await waitFor(async () => {
    await sweepOvertakenCopies(stores);
    expect(await count("standing_rows WHERE copy_id IN {copyIds:Array(UInt64)}", { copyIds })).toBe(
      500,
    );
  });
});

test("of two copies that fetched the partitions in opposite orders, one commits", async () => {
  const subscription = { consumer: "opposite-orders", topic: "scores" } as const;
  const partitions = await log.partitions("scores");
  await createCheckpoints(ledger, subscription, partitions, await log.clusterId());
  const consumer = new LedgerConsumer({ ...stores, ...subscription, schema: shardRecordSchema });

  for (let from = 0; from < 5; from++) {
    const forward = partitions.map((partition) => ({ partition, from, to: from + 1, consumed: 0 }));
    const commits = [forward, forward.toReversed()].map((moves) =>
      consumer.commit({ records: [], unusable: [], moves, hasMore: false }, async () => {}),
    );
    expect((await Promise.all(commits)).filter(Boolean)).toHaveLength(1);
  }
  await ledger.run("DELETE FROM log_checkpoint WHERE consumer = ?", [subscription.consumer]);
});

test("an erased player is in no table, also after stalled copies wake or ClickHouse is emptied", async () => {
  const board = await freshBoard();
  const [user, secret] = [uniqueId("erased"), uniqueId("secret")];
  const own = scoreOf(user, 50, { attributes: { secret } });
  const [stood, removed] = await Promise.all(
    ["stood", "removed"].map((id) => play(board, id, [own, ...crowd(20)])),
  );
  const open = await board.openRound("open");
  const wakeStream = await children.whilePaused("analytics", async () => {
    await accept(open, [own]);
    return stall("accepted_rows", (stalling) => new AcceptedStream(stalling).step());
  });
  await synced(removed!);
  await correct(removed!, { remove: [user] });
  await Promise.all([synced(stood!), synced(removed!, 2)]);

  await api.post(`${board.path}/archive`, { before: new Date(), round_id: "stood" });
  await waitFor(async () => expect((await api.get(stood!.path)).archived).toBe(true));

  async function expectErased() {
    for (const table of ["accepted_rows", "standing_rows", "system.mutations"]) {
      const where = "multiSearchAny(formatRow('TSV', *), [{user:String}, {secret:String}])";
      expect(await count(`${table} WHERE ${where}`, { user, secret }), table).toBe(0);
    }
    const [first] = await warehouse.rows<{ user_id: string }>(
      `SELECT user_id, score, attributes FROM standings WHERE ${IN_ROUND} AND rank = 1`,
      stood!.names,
    );
    expect(first).toEqual({
      user_id: expect.stringMatching(/^erased:/),
      score: 50,
      attributes: "",
    });
    expect(await readArchivedHistory(warehouse, { userId: first!.user_id, limit: 9 })).toEqual([]);
    expect(await warehouseRoundsOf(warehouse, user)).toEqual([]);
    expect(await reportOf(board, "segments?attribute=secret")).toMatchObject([
      { value: null, scores: 41 },
    ]);
  }

  await waitFor(async () => expect(await warehouseRoundsOf(warehouse, user)).toHaveLength(3));
  const stored = await findRoundByKey(ledger, await keyOf(stood!));
  const wakeCopy = await stall("standing_rows", (stalling) => copyRounds(stalling, [stored]));
  const { erasure_id } = await api.post("/v1/moderation/erasures", { user_id: user });
  await waitFor(async () =>
    expect((await api.get(`/v1/moderation/erasures/${erasure_id}`)).status).toBe("done"),
  );
  await expectErased();

  // Both hold rows from before the erasure, write them now, and must take them out again.
  await wakeStream();
  expect(await wakeCopy()).toEqual(new Set());
  await expectErased();

  const settings = clickhouseSettings(system.env)!;
  await warehouse.run("DROP DATABASE {name:Identifier} SYNC", { name: settings.prefix });
  await migrateWarehouse(settings);
  await Promise.all([synced(stood!), synced(removed!, 2)]);
  await caughtUp(await keyOf(stood!));
  await expectErased();
  expect(await countsOf(stood!)).toEqual([20, 21]);
});
