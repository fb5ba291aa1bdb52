import { Redis } from "ioredis";
import { expect, test } from "vitest";
import { workbook } from "../../../packages/cli/src/import/testing/workbook.ts";
import {
  api,
  freshBoard,
  freshRound,
  laurel,
  scoreOf,
  system,
  TestBoard,
  uniqueId,
  waitFor,
} from "../../support/index.ts";

function importInto(boardId: string, input: string | Uint8Array, ...options: string[]) {
  return laurel(["import", "-", "--board", boardId, ...options], { input });
}

async function brief(round) {
  const items = await api.list(`${round.leaderboardPath}/entries?limit=1000`);
  return items.map(({ rank, user_id, score }) => [rank, user_id, score]);
}

test.concurrent(
  "a sheet of many rounds is created, ranked and settled, and only once",
  async () => {
    const board = new TestBoard(api, uniqueId());
    const heats = Array.from(
      { length: 20 },
      (_, heat) => `h${heat};a;1,5;Lyon\nh${heat};b;1,5;\nh${heat};c;1;`,
    );
    const sheet = `Spring cup\n\nRound;User ID;Score;City\n${heats.join("\n")}`;
    const options = ["--create", "--ties", "shared", "--decimals", "1", "--close"];

    const first = await importInto(board.id, sheet, ...options);
    const rounds = await api.list(`${board.path}/rounds`);
    const [again, changed] = await Promise.all([
      importInto(board.id, sheet, ...options),
      importInto(board.id, `${sheet}\nnew;a;1;\nh3;c;2;`),
    ]);

    expect(first.stdout).toContain("Imported 60 scores into 20 rounds");
    expect(first.stdout).toContain('Kept as attributes: "city".');
    expect(rounds).toMatchObject(heats.map(() => ({ status: "settled", total: 3, notify: false })));
    expect(await brief(board.round("h7"))).toEqual([
      [1, "a", 1.5],
      [1, "b", 1.5],
      [3, "c", 1],
    ]);
    expect((await board.round("h7").entryOf("a")).attributes).toEqual({ city: "Lyon" });
    expect(again).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("already closed") });
    expect(changed).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/h3 is closed.*"c" has 2/),
    });
    expect(await api.list(`${board.path}/rounds`)).toEqual(rounds);
  },
);

test.concurrent("one bad row at the end stops everything before it starts", async () => {
  const boardId = uniqueId();
  const rows = Array.from({ length: 6000 }, (_, index) => `p${index},${index % 100}`);
  const file = `user_id,score\n${rows.join("\n")}\nlast,101`;
  const rules = ["--rules", '{"score_range":{"min":0,"max":100}}'];

  const [bad, unasked] = await Promise.all([
    importInto(boardId, file, "--round", "r1", "--create", ...rules),
    importInto(boardId, "user_id,score\na,1", "--round", "r1"),
  ]);

  expect(bad).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/line 6002: .*maximum of 100/),
  });
  expect(unasked).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--create") });
  expect((await api.request("GET", `/v1/boards/${boardId}`)).status).toBe(404);
});

test.concurrent("amounts with no event id count once, however the file is saved", async () => {
  const board = await freshBoard({ keep: "sum" });
  const file = `user_id,score\n${"a,1\n".repeat(6000)}b,-2\n`;

  await importInto(board.id, file, "--round", "r1");
  const again = await importInto(board.id, file.replaceAll(",", ";"), "--round", "r1");
  await importInto(board.id, "user_id,score\na,1", "--round", "r1");

  expect(again.exitCode).toBe(0);
  expect(await brief(board.round("r1"))).toEqual([
    [1, "a", 6001],
    [2, "b", -2],
  ]);
});

test.concurrent.each(["csv", "ndjson"])("an export as %s comes back the same", async (format) => {
  const rules = { decimals: 3, subscore_order: "asc", rewards: [{ tier: "gold", top: 1 }] };
  const round = await freshRound(rules);
  const ids = [
    "=1+1",
    "'=x",
    "'tis",
    " a",
    "a\u00a0",
    "a",
    'say "hi", ok',
    "007",
    "-5",
    "花子",
    "1E+10",
    "Total",
  ];
  const attributesOf = (index) =>
    index % 2
      ? null
      : { "Home City": "007", empty: "", "=x": 'a,"b"\n', on: true, big: 1e21, index };
  await round.post(
    ids.map((id, index) =>
      scoreOf(id, (5001 - 1000 * index) / 1000, {
        subscore: -index,
        attributes: attributesOf(index),
      }),
    ),
  );
  const exported = async (roundId) =>
    (await laurel(["export", round.board.id, roundId, "--format", format])).stdout;

  const live = await exported(round.id);
  const imported = await importInto(round.board.id, live, "--round", "copy", "--close");
  await laurel(["close", round.board.id, round.id]);
  const copy = round.board.round("copy");
  const [original, copied] = await api.list(`${round.board.path}/rounds`);

  expect(imported.stderr).toBe("");
  expect(live).toContain(format === "csv" ? ",'=1+1," : '"=1+1"');
  expect(await exported("copy")).toBe(live);
  expect(copied).toMatchObject({ status: "settled", digest: original.digest });
  expect((await copy.entryOf("=1+1")).attributes).toEqual(attributesOf(0));
  expect((await copy.entryOf("a")).attributes).toBeNull();
  expect(await round.read(`/export?format=${format}`)).not.toContain("attributes");
});

test.concurrent("a workbook of times makes a board that ranks and shows times", async () => {
  const boardId = uniqueId();
  const time = (seconds) => [seconds / 86_400, "mm:ss.00"];
  const rows = [
    ["Final"],
    ["Pos", "Name", "Time"],
    [1, "zed", 59.99],
    [2, "bo", time(83.4)],
    ["", "cy", "DNF"],
  ];
  const options = "--round r1 --create --map user_id=Name --map score=Time".split(" ");

  const imported = await importInto(boardId, workbook({ Results: rows }), ...options);
  const [{ stdout }, corrected] = await Promise.all([
    laurel(["top", boardId]),
    laurel(["correct", boardId, "r1", "--set", "bo=1:23", "--reason", "timing"]),
  ]);

  expect(imported.stdout).toContain("Left out 1 row with no result: 1 DNF.");
  expect(corrected).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("in seconds") });
  expect(stdout).toMatch(/1 +zed +59\.99 .*\n +2 +bo +1:23\.40 /);
});

test.concurrent("dated history counts on its own days, and in its own seasons", async () => {
  // With no grace, a round that was made with its end would take no scores.
  const board = await freshBoard({
    finish_window: "round",
    grace_seconds: 0,
    timezone: "Asia/Tokyo",
  });
  const season = new TestBoard(api, uniqueId());
  await laurel([
    "boards",
    "create",
    season.id,
    "--source",
    board.id,
    "--points",
    "12.5,9",
    "--decimals",
    "1",
  ]);
  const file = [
    "round,user_id,score,finished_at",
    "old,ana,9,1960-07-18",
    "dec,ana,5,2024-12-31 23:00\ndec,bo,4,2024-12-31 23:59:59",
    "jan,bo,7,2025-01-01\nmay,bo,1,2025-05-17 08:00\nmay,ana,2,2025-05-17 08:05",
  ].join("\n");

  const undated = await importInto(board.id, file);
  const dated = await importInto(board.id, file, "--dated");
  const year = ["--starts-at", "2025-01-01T00:00+09:00", "--ends-at", "2026-01-01T00:00+09:00"];
  await laurel(["open", season.id, "2025", ...year]);
  await laurel(["close", season.id, "2025"]);

  expect(undated).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--dated") });
  expect(dated.stdout).toContain("Closed and settled 4 rounds.");
  expect(await brief(season.round("2025"))).toEqual([
    [1, "bo", 21.5],
    [2, "ana", 12.5],
  ]);
  await waitFor(async () => {
    expect(await api.list(`/v1/reports/${board.id}/participation?by=day`)).toMatchObject([
      { period: "1960-07-18", players: 1 },
      { period: "2024-12-31", players: 2 },
      { period: "2025-01-01", players: 1 },
      { period: "2025-05-17", players: 2 },
    ]);
  });
});

test.concurrent(
  "a new board takes the season and prize options, and warns of a mistake",
  async () => {
    const { id } = await freshBoard({ order: "asc", score_format: "duration" });
    const seasonId = uniqueId();
    const options = "--best-of 3 --reward gold=score:90 --prize gold=500".split(" ");

    const { stderr } = await laurel(["boards", "create", seasonId, "--source", id, ...options]);

    expect(stderr).toMatch(/^Warning: .*min_rounds/);
    expect((await api.request("GET", `/v1/boards/${seasonId}`)).body).toMatchObject({
      source: { best_of: 3 },
      rewards: [{ tier: "gold", score: 90, prize: 500 }],
    });
  },
);

test.concurrent(
  "a sorted set moves in, and moving it in again brings totals up to date",
  async () => {
    const board = await freshBoard({ keep: "sum" });
    const url = system.env.LAUREL_REDIS_URL;
    const key = uniqueId("old-game");
    const redis = new Redis(url);
    const run = (name) =>
      laurel(["import", url, "--key", name, "--board", board.id, "--round", "r1"]);

    try {
      await redis.zadd(
        key,
        ...Array.from({ length: 3000 }, (_, index) => [index, `p${index}`]).flat(),
      );
      await run(key);
      await redis.zincrby(key, 5000, "p1");
      const [, missing] = await Promise.all([run(key), run("no-such-key")]);

      const standings = await brief(board.round("r1"));
      expect(standings).toHaveLength(3000);
      expect(standings.slice(0, 2)).toEqual([
        [1, "p1", 5001],
        [2, "p2999", 2999],
      ]);
      expect(missing.stderr).toContain('no key "no-such-key"');
    } finally {
      await redis.del(key);
      redis.disconnect();
    }
  },
);
