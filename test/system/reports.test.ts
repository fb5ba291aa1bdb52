import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runReadOnly } from "@laurel/analytics-sync/analyst";
import { participationByDay } from "@laurel/analytics-sync/reports/participation";
import { retention } from "@laurel/analytics-sync/reports/retention";
import { Scope } from "@laurel/analytics-sync/reports/scope";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readArchivedHistory } from "../../services/query-api/src/history/sources.ts";
import { accept, correct, play, reportOf, warehouseOf } from "../support/analytics.ts";
import { api, freshBoard, laurel, modelStandings, moment, outcome } from "../support/index.ts";
import { scoreOf, system, uniqueId, waitFor, type TestBoard } from "../support/index.ts";
import * as recount from "../support/recount.ts";

const { roughly } = recount;
const { warehouse, synced, count } = warehouseOf(system.env);
afterAll(() => warehouse.close());

// 23:30 UTC is the next morning in Tokyo. The last day is too late for the bit mask of retention.
const DAYS_PLAYED = [0, 0, 1, 2, 7, 8, 30, 70];
const startOf = (i: number) => Date.UTC(2024, 0, 1 + DAYS_PLAYED[i]!, 23, 30 + 2 * i);
const CITIES = ["Lyon", "=SUM(A1)", 'a,"b"\n', "O'Hare\\", "東京", 12, "12", true];

const entrants = fc.uniqueArray(
  fc.record({
    player: fc.integer({ min: 0, max: 79 }),
    cents: fc.integer({ min: -500, max: 5000 }),
    city: fc.option(fc.constantFrom(...CITIES), { nil: undefined }),
  }),
  { selector: ({ player }) => player, minLength: 45, maxLength: 60 },
);

/** Eight rounds of ordinary players, one who always wins clearly, and two who do so once. */
async function playSeason(order: "asc" | "desc") {
  const board = await freshBoard({ order, decimals: 2, timezone: "Asia/Tokyo" });
  const far = order === "asc" ? -90 : 140;
  const samples = fc.sample(entrants, { numRuns: DAYS_PLAYED.length, unbiased: true });

  const rounds = samples.map(async (sample, i) => {
    const scores = [
      ...sample.map(({ player, cents, city }) =>
        scoreOf(`p${player}`, cents / 100, { attributes: city === undefined ? {} : { city } }),
      ),
      scoreOf("champion", far + (i % 3)),
      scoreOf("cheat", i === 4 ? far * 1.25 : i),
      ...(i === 2 ? [scoreOf("stranger", far * 1.125)] : []),
    ];
    await synced(await play(board, `r${i}`, scores, new Date(startOf(i)).toISOString()));

    const day = new Date(startOf(i)).toLocaleDateString("sv", { timeZone: "Asia/Tokyo" });
    return modelStandings(scores, { order }).map(({ user_id, rank }) => {
      return {
        ...scores.find((score) => score.user_id === user_id)!,
        rank,
        day,
        round_id: `r${i}`,
      };
    });
  });
  return { board, results: (await Promise.all(rounds)).flat() };
}

const seasons = { asc: playSeason("asc"), desc: playSeason("desc") };

describe.concurrent.each(["asc", "desc"] as const)("on a board of order %s", (order) => {
  let board: TestBoard;
  let results: recount.Result[];
  beforeAll(async () => void ({ board, results } = await seasons[order]));

  test("participation equals a recount, page by page", async () => {
    expect(await reportOf(board, "participation?limit=2")).toEqual(
      recount.participation(results, "day"),
    );
    expect(await reportOf(board, "participation?by=round&limit=3")).toEqual(
      recount.participation(results, "round_id"),
    );
    for (const [by, field] of [
      ["day", "day"],
      ["round", "round_id"],
    ] as const) {
      expect(await reportOf(board, `participation?by=${by}&first=newest&limit=3`)).toEqual(
        recount.participation(results, field).reverse(),
      );
    }
  });

  test("a range leaves out its start and takes its end", async () => {
    const [from, to] = [1, 3].map((i) => new Date(startOf(i) + 60_000).toISOString());
    const periods = async (scope: string) =>
      (await reportOf(board, `participation?by=round&${scope}`)).map((item) => item.period);

    expect(await periods(`from=${from}&to=${to}`)).toEqual(["r2", "r3"]);
    expect(await periods("round_id=last_settled")).toEqual(["r7"]);
  });

  test.for(["within", "apart"])(
    "the distribution equals a recount, with extremes %s",
    async (extremes) => {
      const { items, percentiles } = await api.get(
        `/v1/reports/${board.id}/distribution?buckets=40&extremes=${extremes}`,
      );
      const within = (from: number, to: number) =>
        results.filter(({ score }) => from <= score && score < to).length;

      expect(items).toHaveLength(40);
      expect(within(items[0].from, items.at(-1).to)).toBe(results.length);
      for (const { from, to, scores } of items) expect(scores).toBe(within(from, to));
      for (const percent of [10, 50, 90, 99]) {
        expect(percentiles[`p${percent}`]).toBeCloseTo(recount.percentile(results, percent), 6);
      }
    },
  );

  test("segments equal a recount, also by day", async () => {
    const items = await reportOf(board, "segments?attribute=city&limit=4");
    const expected = recount.segments(results, "city", order);
    expect(new Set(roughly(items))).toEqual(new Set(roughly(expected)));
    expect(items.map((item) => item.players)).toEqual(
      expected.map((item) => item.players).sort((a, b) => b - a),
    );

    const byDay = [...new Set(results.map(({ day }) => day))].flatMap((period) => {
      const ofDay = results.filter(({ day }) => day === period);
      return recount.segments(ofDay, "city", order).map((item) => ({ period, ...item }));
    });
    const daily = await reportOf(board, "segments?attribute=city&by=day");
    expect(new Set(roughly(daily))).toEqual(new Set(roughly(byDay)));
  });

  test("retention equals a recount, over a short range and a long one", async () => {
    const to = new Date(startOf(7)).toISOString();
    const earlier = results.filter(({ round_id }) => round_id !== "r7");

    expect(await reportOf(board, "retention")).toEqual(recount.retention(results));
    expect(await reportOf(board, `retention?to=${to}`)).toEqual(recount.retention(earlier));
  });

  test("retention takes nobody for new who played before the range", async () => {
    // The first of these cuts a day in two.
    for (const [after, upTo] of [
      [0, 6],
      [1, 7],
      [2, 5],
    ] as const) {
      const [from, to] = [after, upTo].map((i) => new Date(startOf(i) + 60_000).toISOString());
      const some = results.filter(
        ({ round_id }) => round_id > `r${after}` && round_id <= `r${upTo}`,
      );

      expect(await reportOf(board, `retention?from=${from}&to=${to}`)).toEqual(
        recount.retention(some, results),
      );
    }
  });

  test("counting the players in several ranges changes nothing", async () => {
    const [{ incarnation }] = await warehouse.rows(
      "SELECT incarnation FROM current_copies WHERE board_id = {id:String}",
      { id: board.id },
    );
    const caps = { timeoutMs: 60_000, memoryBytes: 2 ** 30, resultsPerRange: 150 };
    const scope = new Scope(warehouse, { incarnation, order, decimals: 2 }, caps);
    const all = { offset: 0, limit: 100 };

    expect(await participationByDay(scope, all)).toEqual(recount.participation(results, "day"));
    expect(await retention(scope, all)).toEqual(recount.retention(results));
  });

  test("outliers are the cheat and the stranger, but not the champion", async () => {
    const items = await reportOf(board, "outliers");
    expect(items.map((item) => item.user_id).sort()).toEqual(["cheat", "stranger"]);
    expect(roughly(items)).toEqual(roughly(recount.outliers(results, order)));

    const [inOneRound] = await reportOf(board, "outliers?round_id=r4");
    expect(inOneRound).toMatchObject({ user_id: "cheat", player_mean: 1.5 });
  });
});

test.concurrent("outliers are every planted cheat, and no honest player", async () => {
  const board = await freshBoard();
  const honest = (round: number) =>
    Array.from({ length: 100 }, (_, n) => scoreOf(`p${n}`, 900 + ((n * 37 + round * 53) % 200)));
  const cheats = (round: number) => ({
    twice: round >= 4 ? 999_999 : 1000 + round,
    "twice, quietly": round >= 4 ? 1500 : 1000 - round,
    "beside a greater cheat": round === 5 ? 5000 : 1000,
    ...(round >= 2 && { "in all its rounds": 50_000 }),
  });

  const rounds = [0, 1, 2, 3, 4, 5].map(async (round) => {
    const planted = Object.entries(cheats(round)).map(([id, score]) => scoreOf(id, score));
    await synced(await play(board, `r${round}`, [...honest(round), ...planted]));
  });
  await Promise.all(rounds);

  const found = (await reportOf(board, "outliers")).map(
    (item) => `${item.user_id} ${item.round_id}`,
  );
  expect(found.sort()).toEqual([
    "beside a greater cheat r5",
    ...[2, 3, 4, 5].map((round) => `in all its rounds r${round}`),
    ...["twice r4", "twice r5", "twice, quietly r4", "twice, quietly r5"],
  ]);
});

test.concurrent("where most players tie, only a cheat stands out or is set apart", async () => {
  const board = await freshBoard();
  const scores = (count: number, score: (n: number) => number) => [
    scoreOf("cheat", 999_999),
    ...Array.from({ length: count }, (_, n) => scoreOf(`p${n}`, score(n))),
  ];
  const rounds = await Promise.all([
    play(
      board,
      "equal",
      scores(20, () => 1000),
    ),
    play(
      board,
      "idle",
      scores(100, (n) => (n < 80 ? 0 : 10 * n)),
    ),
  ]);

  for (const round of rounds) {
    await synced(round);
    expect(await reportOf(board, `outliers?round_id=${round.id}`)).toMatchObject([
      { user_id: "cheat" },
    ]);

    const buckets = await reportOf(board, `distribution?extremes=apart&round_id=${round.id}`);
    expect(buckets.at(-1)).toMatchObject({ to: 1_000_000, scores: 1 });
    expect(buckets.at(-1).from).toBeLessThan(5000);
  }
});

test.concurrent("CSV quotes text and disarms formulas, but leaves numbers alone", async () => {
  const board = await freshBoard();
  const cities = ["=SUM(A1)", 'a,"b"\n', false];
  const scores = cities.map((city, i) => scoreOf(`p${i}`, -i, { attributes: { city } }));
  await synced(await play(board, "r", scores));

  expect(await api.get(`/v1/reports/${board.id}/segments?attribute=city&format=csv`)).toBe(
    "value,players,scores,mean,median,best\n" +
      `'=SUM(A1),1,1,0,0,0\n"a,""b""\n",1,1,-1,-1,-1\nfalse,1,1,-2,-2,-2\n`,
  );
  const attribute = encodeURIComponent("city') OR 1 = 1 --\\");
  expect(await reportOf(board, `segments?attribute=${attribute}`)).toMatchObject([
    { value: null, players: 3 },
  ]);
});

test.concurrent("empty rounds and the widest scores give sound reports", async () => {
  const board = await freshBoard();
  const limit = Number.MAX_SAFE_INTEGER;
  const widest = [scoreOf("a", limit), scoreOf("b", -limit)];
  const rounds = await Promise.all([play(board, "empty", []), play(board, "wide", widest)]);
  for (const round of rounds) await synced(round);

  for (const report of ["distribution?", "segments?attribute=a&", "retention?", "outliers?"]) {
    expect(await reportOf(board, `${report}round_id=empty`)).toEqual([]);
  }
  expect(await reportOf(board, "participation?round_id=empty")).toMatchObject([{ players: 0 }]);
  expect(await reportOf(board, "distribution?buckets=2")).toMatchObject([
    { from: -limit, scores: 1 },
    { scores: 1 },
  ]);
  expect(await reportOf(board, "segments?attribute=a")).toMatchObject([{ mean: 0, best: limit }]);
});

test.concurrent("a report that cannot be made says why", async () => {
  const board = await freshBoard();
  await board.openRound("open");
  const ask = async (path: string, key?: string) =>
    outcome(await api.request("GET", `/v1/reports/${path}`, { key }));

  expect(await ask(`${uniqueId()}/retention`)).toBe("404 board_not_found");
  expect(await ask(`${board.id}/retention?round_id=other`)).toBe("404 round_not_found");
  expect(await ask(`${board.id}/retention?round_id=open`)).toBe("409 round_not_settled");
  expect(await ask(`${board.id}/retention?cursor=x`)).toBe("400 invalid_request");
  expect(await ask(`${board.id}/audit?round_id=open&user_id=a`, system.readKey)).toBe(
    "403 forbidden",
  );
});

test.concurrent(
  "the audit lists all that was accepted, and a repeated correction once",
  async () => {
    const board = await freshBoard({ decimals: 1 });
    const round = await board.openRound();
    const user = "it's \\N";
    const kinds = async () =>
      reportOf(board, `audit?round_id=${round.id}&user_id=${encodeURIComponent(user)}&limit=4`);

    await accept(round, [scoreOf(user, 9.5, { attributes: { map: "ice" } }), scoreOf("other", 1)]);
    await accept(round, [scoreOf(user, 2)]);
    for (const id of ["t-1", "t-1"]) {
      await correct(round, { id, reason: "speed hack", scores: [{ user_id: user, score: 3 }] });
    }
    for (const action of ["hide", "restore", "remove"]) await correct(round, { [action]: [user] });
    await api.put(`/v1/moderation/bans/${board.id}/${encodeURIComponent(user)}`, {
      reason: "again",
    });

    await waitFor(async () =>
      expect(await kinds()).toMatchObject([
        { kind: "score", score: 9.5, finished_at: moment(0), attributes: { map: "ice" } },
        { kind: "score", score: 2, attributes: null, correction_id: null },
        { kind: "replace", score: 3, correction_id: "t-1", reason: "speed hack" },
        { kind: "hide", score: null },
        { kind: "restore" },
        { kind: "remove" },
        { kind: "ban", reason: "again" },
      ]),
    );
  },
);

test.concurrent("a revision replaces the one before, and a deleted board's rows go", async () => {
  const board = await freshBoard();
  const [kept, removed] = [uniqueId(), uniqueId()];
  const round = await play(board, "r", [scoreOf(kept, 1), scoreOf(removed, 2)]);
  await synced(round);

  await correct(round, { remove: [removed], scores: [{ user_id: kept, score: 7 }] });
  await synced(round, 2);
  expect(await reportOf(board, "segments?attribute=a")).toMatchObject([{ scores: 1, best: 7 }]);
  expect(await readArchivedHistory(warehouse, { userId: removed, limit: 9 })).toEqual([]);
  expect(await readArchivedHistory(warehouse, { userId: kept, limit: 9 })).toMatchObject([
    { score: 7, rank: 1 },
  ]);

  await api.delete(board.path);
  await api.put(board.path);
  expect(await reportOf(board, "participation")).toEqual([]);
  await waitFor(async () => {
    expect(await count("standing_rows WHERE user_id = {kept:String}", { kept })).toBe(0);
    expect(await count("accepted_rows WHERE user_id = {kept:String}", { kept })).toBe(0);
    expect(await count("round_copies WHERE board_id = {id:String}", { id: board.id })).toBe(0);
  });
});

test.concurrent("each worked query in the manual finds rows", async () => {
  const { board } = await seasons.desc;
  const fixed = await board.openRound("fixed");
  await correct(fixed, { remove: ["p1"] });
  const manual = readFileSync(join(import.meta.dirname, "../../docs/queries.md"), "utf8");
  const queries = [...manual.matchAll(/```sql\n(.*?)```/gs)].map((match) => match[1]!);

  expect(queries.length).toBeGreaterThan(5);
  for (const query of queries) {
    const sql = query.replaceAll("'arena'", `'${board.id}'`);
    const run = () => runReadOnly(warehouse, sql, { format: "JSONEachRow", timeoutMs: 10_000 });
    await waitFor(async () => expect(await run(), query).not.toBe(""), 10_000);
  }
});

test.concurrent("`laurel report` draws a histogram, and `laurel sql` only reads", async () => {
  const { board, results } = await seasons.desc;
  const file = join(tmpdir(), uniqueId());

  const drawn = await laurel(["report", board.id, "distribution", "--buckets", "5"]);
  expect(drawn.stdout).toMatch(/from +to +scores\n.*\d+ +█+\n[^]*p50/);

  const query = `SELECT count() AS n, '=1' AS text FROM standings WHERE board_id = '${board.id}';`;
  const counted = await laurel(["sql", query, "--format", "csv"]);
  expect(counted.stdout).toBe(`n,text\n${results.length},'=1\n`);

  const refused = await laurel(["sql", `SELECT 1 INTO OUTFILE '${file}'`]);
  expect([refused.exitCode, existsSync(file)]).toEqual([1, false]);
  expect(refused.stderr).toContain("INTO OUTFILE");
});
