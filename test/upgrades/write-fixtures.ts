// `npm run write:fixtures`: plays a little of everything on a new system, and keeps its stores.
// Nothing in it may expire or fall due, because the set is opened years later.
import { openApiDocument } from "@laurel/shared/openapi";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json";
import { api, scoreOf, TestBoard, waitFor, type TestRound } from "../support/index.ts";
import { openStores } from "../support/stores.ts";
import { Receiver } from "../system/round-service/receiver.ts";
import { dumpClickhouse, dumpKafka, dumpMysql, dumpRedis } from "./dump.ts";
import { FIXTURE_PREFIX, writeDocument, writeSet } from "./fixture-set.ts";
import released from "./released.json";

const { ledger, log, ranks, warehouse } = openStores();

const SCORES = [
  scoreOf("ana", 9.5, { subscore: 2, attributes: { city: "Lyon", level: 3 } }),
  scoreOf("bo", 9.5, { subscore: 2 }),
  scoreOf("花🏅", 7, { subscore: 1 }),
  scoreOf("dee", -2.5),
];

async function newBoard(id: string, definition: object) {
  const board = new TestBoard(api, id);
  await api.put(board.path, { hot_days: "forever", rank_ttl_seconds: "forever", ...definition });
  return board;
}

async function play(board: TestBoard, id: string, scores = SCORES) {
  const round = await board.openRound(id);
  await round.post(scores);
  return round;
}

/** Rounds that are archived, corrected and live, with a ban, an erasure and a season. */
async function playArena(receiver: Receiver) {
  const arena = await newBoard("arena", {
    decimals: 1,
    ties: "shared",
    subscore_order: "asc",
    shards: 2,
    rewards: [
      { tier: "gold", top: 1 },
      { tier: "silver", top_percent: 60 },
    ],
  });
  await api.put("/v1/webhooks/payouts", { ...receiver.settings, board_id: "arena" });
  const source = { board_id: "arena", aggregate: "points", points: [25, 18, 15] };
  const season = await (await newBoard("season", { source, shards: 1 })).openRound("all-time");

  const archived = await play(arena, "archived");
  await archived.settle();
  await api.post(`${arena.path}/archive`, { before: new Date().toISOString() });

  const corrected = await play(arena, "corrected", [...SCORES, scoreOf("forgotten", 1)]);
  await corrected.settle();
  await corrected.correct({ scores: [{ user_id: "dee", score: 20 }], hide: ["bo"] });
  await corrected.waitForRevision(2);
  const { erasure_id } = await api.post("/v1/moderation/erasures", { user_id: "forgotten" });

  const live = await play(arena, "live");
  await api.put("/v1/moderation/bans/arena/dee", { reason: "a bot" });

  await waitFor(async () => {
    expect((await api.get(archived.path)).archived).toBe(true);
    expect((await api.get(`/v1/moderation/erasures/${erasure_id}`)).status).toBe("done");
    expect(await live.entryOf("dee")).toBeNull();
  }, 90_000);
  return [season, archived, corrected, live];
}

async function playQuests() {
  const quests = await newBoard("quests", { keep: "sum", ties: "dense", shards: 1 });
  const events = [
    ["ana", 3],
    ["ana", 4],
    ["bo", 7],
    ["dee", 1],
  ] as const;
  const scores = events.map(([user, score]) => scoreOf(user, score, { event_id: `e${score}` }));
  return play(quests, "live", scores);
}

async function pathsOf(rounds: TestRound[]): Promise<string[]> {
  const quests = rounds.at(-1)!;
  // A client may hold a cursor or a receipt across an upgrade.
  const { next_cursor } = await quests.read("/entries?limit=1");
  const { body } = await quests.submit([scoreOf("dee", 1, { event_id: "e1" })]);
  await quests.waitForReceipt(body.receipt);

  return [
    "/v1/boards",
    ...rounds.flatMap(({ path, leaderboardPath }) => [
      path,
      `${leaderboardPath}/top`,
      `${leaderboardPath}/users/ana`,
    ]),
    `${quests.leaderboardPath}/entries?cursor=${next_cursor}&after=${body.receipt}`,
    "/v1/boards/arena/rounds/corrected/revisions",
    "/v1/leaderboards/arena/corrected/rewards",
    "/v1/moderation/bans/arena",
    "/v1/users/ana/history",
    "/v1/webhooks/payouts/deliveries",
    "/v1/reports/arena/participation?by=round",
    "/v1/reports/arena/segments?attribute=city",
    "/v1/reports/arena/audit?round_id=corrected&user_id=dee",
  ];
}

async function answerTo(path: string): Promise<string> {
  const { as_of, ...answer } = await api.get(path);
  return JSON.stringify([path, answer]);
}

test(`writes the fixtures of ${manifest.version}`, async () => {
  if (manifest.version in released) {
    throw new Error(`${manifest.version} is released. Raise the version in package.json first.`);
  }

  const receiver = await Receiver.create();
  await receiver.listen();
  onTestFinished(() => receiver.close());

  await api.put("/v1/profiles", { profiles: [{ user_id: "ana", nickname: "Ana", level: 12 }] });
  await api.delete((await newBoard("deleted", {})).path);
  await newBoard("yearly", {
    schedule: { cron: "0 0 1 7 *" },
    timezone: "Europe/Paris",
    shards: 1,
  });
  const paths = await pathsOf([...(await playArena(receiver)), await playQuests()]);

  await waitFor(async () => {
    expect(await ledger.rows("SELECT kind FROM round_task")).toEqual([]);
    expect(await api.get("/v1/health")).toMatchObject({ lag_records: 0, webhook_backlog: 0 });
  }, 90_000);

  // The log comes last, so that it is never behind a store that was filled from it.
  const set = {
    answers: await Promise.all(paths.map(answerTo)),
    redis: await dumpRedis(ranks),
    mysql: await dumpMysql(ledger),
    clickhouse: await dumpClickhouse(warehouse),
    kafka: await dumpKafka(log),
  };
  const particulars = { prefix: FIXTURE_PREFIX, cluster: await log.clusterId() };
  await writeSet(manifest.version, set, { ...particulars, ...receiver.settings });
  await writeDocument(manifest.version, openApiDocument());
});
