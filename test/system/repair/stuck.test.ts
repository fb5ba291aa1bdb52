// States that settlement must get out of by itself, or else report. The tests share one site.
import { APPLIED_SCORES, queueTasks, readShards } from "@laurel/shared/ledger";
import { packScore, shardMessage } from "@laurel/shared/log";
import { upTo } from "@laurel/shared/runtime";
import { afterAll, beforeAll, expect, test } from "vitest";
import { moment, runCommand, scoreOf, TestBoard, waitFor } from "../../support/index.ts";
import { erase, startErasure, startSite, type Site } from "./site.ts";

let site: Site;
beforeAll(async () => void (site = await startSite()));
afterAll(() => site?.remove());

async function roundWithSeason(scores) {
  const board = await TestBoard.create(site.api, { shards: 1 });
  const source = { board_id: board.id, aggregate: "sum" };
  const season = await (
    await TestBoard.create(site.api, { source, shards: 1 })
  ).openRound("season");
  const round = await board.openRound("round");

  await round.post(scores);
  await round.settle();
  await waitFor(async () => expect(await season.standings()).toHaveLength(scores.length));
  return { round, season };
}

const keyOf = async (round) => (await site.definitionOf(round)).key;
const namesIn = async (round) => (await round.standings()).map(({ user_id }) => user_id);
const rowsOf = (userId) =>
  site.ledger.rows("SELECT 1 FROM round_score WHERE user_id = ?", [userId]);

async function stuckRounds(board) {
  const { rounds_stuck } = await site.api.get("/v1/health");
  return rounds_stuck.filter(({ board_id }) => board_id === board.id);
}

async function scoreRecords() {
  const records = [];
  for await (const messages of site.log.scan("scores")) {
    records.push(...messages.map(({ value }) => JSON.parse(String(value))));
  }
  return records;
}

test.concurrent(
  "a season that is archived while its fold is cut short revises, and then archives",
  async () => {
    const fair = upTo(100).map((number) => `fair-${100 + number}`);
    const { round, season } = await roundWithSeason(["cheat", ...fair].map((id) => scoreOf(id, 1)));
    await season.settle();
    const [sourceKey, seasonKey] = [await keyOf(round), await keyOf(season)];

    // While the season's shard is locked, a sender of two chunks, the first large, waits before it logs the end.
    await site.ledger.transaction(async (sql) => {
      await sql.rows("SELECT 1 FROM round_shard WHERE round_key = ? FOR UPDATE", [seasonKey]);
      const attributes = { note: "x".repeat(1000) };
      const change = { scores: fair.map((id) => scoreOf(id, 2, { attributes })), hide: ["cheat"] };
      await site.api.post("/v1/corrections", { ...round.names, reason: "a test", ...change });
      await waitFor(async () => {
        await sql.rows("SELECT 1");
        const half = { source: sourceKey, version: 2, withdraw: ["cheat"] };
        expect(await scoreRecords()).toContainEqual(expect.objectContaining(half));
      });
      await site.installation.killAll("settlement");
    });
    const folded = (await scoreRecords()).filter(
      ({ source, version }) => source === sourceKey && version === 2,
    );
    expect(folded.map(({ type }) => type)).not.toContain("fold-end");

    await site.api.post(`${season.board.path}/archive`, { before: moment(7200) });
    await site.installation.start("settlement");

    await waitFor(async () =>
      expect(await site.api.get(season.path)).toMatchObject({ archived: true, revision: 2 }),
    );
    expect(await namesIn(season)).toEqual(fair);
  },
);

test.concurrent(
  "a round that cannot be rebuilt is reported, and holds up only its own players' erasures",
  async () => {
    const { api, ledger } = site;
    const board = await TestBoard.create(api, { shards: 1 });
    const [wrong, sound] = [await board.openRound("wrong"), await board.openRound("sound")];
    await wrong.post([scoreOf("in-wrong", 2), scoreOf("other", 1)]);
    await sound.post([scoreOf("in-sound", 1)]);
    const { digest } = await wrong.settle();

    // As in a backup from before it settled, with a score that has gone bad.
    const roundKey = await keyOf(wrong);
    await ledger.transaction(async (sql) => {
      await sql.run("UPDATE round_score SET score = 0 WHERE round_key = ? AND user_id = 'other'", [
        roundKey,
      ]);
      for (const table of ["round_result", "round_draft", "round_standing", "user_score_history"]) {
        await sql.run("DELETE FROM ?? WHERE round_key = ?", [table, roundKey]);
      }
      await queueTasks(sql, "settle", [roundKey]);
    });

    const blocked = await startErasure(api, "in-wrong");
    expect(await erase(api, "in-sound")).toMatchObject({ rounds: 1 });
    expect(await blocked.read()).toMatchObject({ status: "pending" });

    await waitFor(async () =>
      expect(await stuckRounds(board)).toMatchObject([
        { round_id: "wrong", reason: "scores_differ" },
      ]),
    );
    const env = { LAUREL_URL: api.url, LAUREL_API_KEY: site.installation.env.LAUREL_ADMIN_KEYS };
    expect((await runCommand(["status"], { env })).stdout).toMatch(
      /wrong is stuck\. .*laurel replay/,
    );

    await site.succeed("replay", "--board", board.id);
    await blocked.done();
    expect(await stuckRounds(board)).toEqual([]);
    expect(await api.get(wrong.path)).toMatchObject({ revision: 1, digest });
    expect(await namesIn(wrong)).toEqual([expect.stringMatching(/^erased:/), "other"]);
  },
);

test.concurrent("a season is reported while ClickHouse lacks a round that it counts", async () => {
  const { api, ledger } = site;
  const board = await TestBoard.create(api, { shards: 1 });
  const round = await board.openRound("archived");
  await round.post([scoreOf("ana", 1)]);
  await round.settle();
  await api.post(`${board.path}/archive`, { before: moment(7200) });
  await waitFor(async () => expect(await api.get(round.path)).toMatchObject({ archived: true }));

  // What the sync leaves when it finds an archived round missing.
  const roundKey = await keyOf(round);
  await ledger.run("DELETE FROM warehouse_round WHERE round_key = ?", [roundKey]);
  const seasons = await TestBoard.create(api, { source: { board_id: board.id, aggregate: "sum" } });
  const season = await seasons.openRound("season", { starts_at: moment(0) });
  await api.post(`${season.path}/close`);
  await waitFor(async () =>
    expect(await stuckRounds(seasons)).toMatchObject([{ reason: "source_lost" }]),
  );

  await queueTasks(ledger, "sync", [roundKey]);
  expect(await season.waitForRevision(1)).toMatchObject({ total: 1 });
  await waitFor(async () => expect(await stuckRounds(seasons)).toEqual([]));
});

test("an erasure that another copy takes over still waits for a fold in flight", async () => {
  const { api, ledger, installation } = site;
  const { round, season } = await roundWithSeason([scoreOf("leaver", 9), scoreOf("stayer", 1)]);
  const [source, target] = [await site.definitionOf(round), await site.definitionOf(season)];

  // The task of a fold that a slow copy is sending. No other copy takes it up before it is due.
  await waitFor(async () =>
    expect(await ledger.rows("SELECT 1 FROM round_task WHERE kind = 'fold'")).toEqual([]),
  );
  await ledger.run("INSERT INTO round_task VALUES ('fold', ?, 0, NOW(3) + INTERVAL 1 HOUR)", [
    source.key,
  ]);
  const erasure = await startErasure(api, "leaver");
  await waitFor(async () => expect(await namesIn(round)).not.toContain("leaver"));

  await installation.killAll("settlement");
  await installation.start("settlement");
  // A later erasure that gets to its end shows that the new copy has been through them all.
  await erase(api, "nobody");
  expect(await erasure.read()).toMatchObject({ status: "pending" });

  const rest = { subscore: 0, attributes: null, version: 0, eventId: null, banStamp: 0 };
  const scores = [packScore({ userId: "leaver", score: 9, finishedAt: 1, ...rest })];
  const fold = { source: source.key, version: 2 };
  await site.log.append([
    shardMessage(target, 0, { type: "fold", ...fold, scores, withdraw: [] }),
    shardMessage(target, 0, { type: "fold-end", ...fold }),
  ]);
  await ledger.run("DELETE FROM round_task WHERE kind = 'fold' AND round_key = ?", [source.key]);

  expect(await erasure.done()).toMatchObject({ rounds: 2 });
  expect(await rowsOf("leaver")).toEqual([]);
  expect(await ledger.rows("SELECT 1 FROM erasure_step")).toEqual([]);
});

test("records that are read again after a checkpoint went back change nothing", async () => {
  const { api, ledger } = site;
  const round = await (await TestBoard.create(api, { shards: 1 })).openRound();
  const definition = await site.definitionOf(round);
  await round.post([scoreOf("returner", 9)]);
  await site.log.append([
    shardMessage(definition, 0, { type: "erase", userId: "returner", pseudonym: null }),
  ]);
  await round.correct({ scores: [{ user_id: "returner", score: 5 }] });

  // On Vitess a crash can commit a batch's rows, and not its checkpoint.
  await rewindSettlement();
  await round.post([scoreOf("later", 1)]);

  const stored = await ledger.rows(
    "SELECT user_id, score FROM round_score WHERE round_key = ? ORDER BY 1",
    [definition.key],
  );
  expect(stored).toEqual([
    { user_id: "later", score: 1 },
    { user_id: "returner", score: 5 },
  ]);
  expect(await ledger.rows("SELECT 1 FROM dead_letter")).toEqual([]);
});

function rewindSettlement() {
  const { consumer, topic } = APPLIED_SCORES;
  const statement = "UPDATE log_checkpoint SET next_offset = 0 WHERE consumer = ? AND topic = ?";
  return site.ledger.run(statement, [consumer, topic]);
}

test("a frozen round is reported with its season, and its players can still be erased", async () => {
  const { api, kafka } = site;
  const board = await TestBoard.create(api, { shards: 1 });
  const seasons = await TestBoard.create(api, { source: { board_id: board.id, aggregate: "sum" } });
  const round = await board.openRound("cut");
  await round.post([scoreOf("frozen-in", 1)]);
  await waitFor(async () => expect(await warehouseRowsOf("frozen-in")).toHaveLength(1));

  const partitions = await kafka.fetchTopicOffsets(site.topic("scores"));
  await kafka.deleteTopicRecords({ topic: site.topic("scores"), partitions });
  await rewindSettlement();
  await site.laurel("replay", "--accept-expired", "--wait", "0");
  expect(await readShards(site.ledger, await keyOf(round))).toMatchObject([{ frozen: 1 }]);

  expect(await erase(api, "frozen-in")).toMatchObject({ rounds: 1 });
  expect([await rowsOf("frozen-in"), await warehouseRowsOf("frozen-in")]).toEqual([[], []]);

  await api.post(`${round.path}/close`);
  const season = await seasons.openRound("season", { starts_at: moment(-7200) });
  await api.post(`${season.path}/close`);
  await waitFor(async () => {
    expect(await stuckRounds(board)).toMatchObject([{ round_id: "cut", reason: "scores_lost" }]);
    expect(await stuckRounds(seasons)).toMatchObject([
      { round_id: "season", reason: "source_lost" },
    ]);
  });
});

function warehouseRowsOf(userId) {
  return site.warehouse.rows("SELECT 1 FROM accepted WHERE user_id = {userId:String}", { userId });
}
