import { expect, test } from "vitest";
import { api, freshBoard, outcome, system, uniqueId } from "../../support/index.ts";

const send = (method, path, body?, key?) => api.request(method, path, { body, key });

test.concurrent("a board is made with defaults, replaced whole, patched and deleted", async () => {
  const id = uniqueId();
  const path = `/v1/boards/${id}`;

  const made = await send("PUT", path, { ties: "shared" });
  expect(made.status).toBe(201);
  expect(made.body).toMatchObject({
    board_id: id,
    title: id,
    ties: "shared",
    shards: 4,
    schedule: null,
  });

  const replaced = await send("PUT", path, { title: "Arena" });
  expect([replaced.status, replaced.body]).toEqual([
    200,
    { ...made.body, title: "Arena", ties: "earliest" },
  ]);

  expect(await api.patch(path, { ties: "dense" })).toMatchObject({ title: "Arena", shards: 1 });
  expect(await api.patch(path, { title: null })).toMatchObject({ title: id, ties: "dense" });
  expect((await api.list("/v1/boards?limit=7")).filter((b) => b.board_id === id)).toHaveLength(1);

  expect(outcome(await send("DELETE", path))).toBe("204");
  for (const method of ["GET", "DELETE"])
    expect(outcome(await send(method, path))).toBe("404 board_not_found");
  expect(outcome(await send("PATCH", path, {}))).toBe("404 board_not_found");
});

test.concurrent("what GET gives, PUT takes back unchanged", async () => {
  const source = await freshBoard({
    title: `'); -- \\ ? 🎮`,
    order: "asc",
    decimals: 3,
    subscore_order: "desc",
    schedule: { cron: "0 0 * * 1" },
    timezone: "Asia/Tokyo",
    score_range: { max: 99.125 },
    rewards: [
      { tier: "record", score: 9.125, prize: { coins: [1, null] } },
      { tier: "gold", top: 1 },
      { tier: "silver", top_percent: 12.5 },
    ],
    hot_days: "forever",
    finish_window: "round",
    score_format: "duration",
  });
  const derive = (more) => freshBoard({ source: { board_id: source.id, ...more } });
  const best = await derive({ aggregate: "best" });
  const points = await derive({ aggregate: "points", points: [3, 1], best_of: 4, min_rounds: 2 });

  for (const { path } of [source, best, points]) {
    const board = await api.get(path);
    expect(await api.put(path, board)).toEqual({ ...board, warnings: [] });
  }
  expect(await api.get(best.path)).toMatchObject({ order: "asc", decimals: 3, keep: "best" });
  expect(await api.get(points.path)).toMatchObject({ order: "desc", decimals: 0, keep: "sum" });
});

test.concurrent("order, decimals and source never change", async () => {
  const [board, other] = [await freshBoard({ order: "asc" }), await freshBoard()];
  const before = await api.get(board.path);
  const source = { board_id: other.id, aggregate: "sum" };

  for (const change of [{ order: "desc" }, { decimals: 2 }, { source }]) {
    expect(outcome(await send("PATCH", board.path, { ...change, title: "No" }))).toBe(
      "409 conflict",
    );
  }
  expect(outcome(await send("PUT", board.path, {}))).toBe("409 conflict");
  expect(await api.get(board.path)).toEqual(before);
});

test.concurrent("bad settings are refused by name, and make no board", async () => {
  const plain = await freshBoard();
  const derived = await freshBoard({ source: { board_id: plain.id, aggregate: "sum" } });
  const path = `/v1/boards/${uniqueId()}`;

  for (const [body, field] of [
    [{ ties: "dense", shards: 2 }, "shards"],
    [{ schedule: { every_seconds: 11 } }, "schedule.every_seconds"],
    [{ schedule: { cron: "0 0 31 2 *" } }, "schedule.cron"],
    [{ schedule: { cron: "*/5 * * * * *" } }, "schedule.cron"],
    [{ timezone: "Mars/Olympus" }, "timezone"],
    [{ source: { board_id: derived.id, aggregate: "sum" } }, "source.board_id"],
    [{ source: { board_id: plain.id, aggregate: "sum" }, decimals: 2 }, "decimals"],
  ]) {
    const reply = await send("PUT", path, body);
    expect([outcome(reply), reply.body.errors[0].path]).toEqual(["400 invalid_request", field]);
  }

  const orphan = await send("PUT", path, { source: { board_id: uniqueId(), aggregate: "sum" } });
  expect(outcome(orphan)).toBe("404 board_not_found");
  expect(outcome(await send("GET", path))).toBe("404 board_not_found");
  expect(outcome(await send("GET", "/v1/boards?cursor=nonsense"))).toBe("400 invalid_request");
});

test.concurrent(
  "a source outlives its derived boards, and a board made again has no rounds",
  async () => {
    const source = await freshBoard();
    const round = await source.openRound();
    const derived = await freshBoard({ source: { board_id: source.id, aggregate: "sum" } });

    expect(outcome(await send("DELETE", source.path))).toBe("409 conflict");
    await api.delete(derived.path);
    await api.delete(source.path);

    expect(outcome(await send("PUT", source.path, { order: "asc" }))).toBe("201");
    expect(outcome(await send("GET", round.path))).toBe("404 round_not_found");
    expect(outcome(await send("PUT", round.path, {}))).toBe("201");
  },
);

test.concurrent(
  "only a public board's rounds are open to strangers, and only admins write",
  async () => {
    const [shown, hidden] = [await freshBoard({ visibility: "public" }), await freshBoard()];

    const open = await send("GET", `${shown.path}/rounds`, undefined, null);
    expect([open.status, open.headers.get("cache-control")]).toEqual([200, "public, max-age=1"]);

    for (const path of [`${hidden.path}/rounds`, `/v1/boards/${uniqueId()}/rounds`, shown.path]) {
      expect(outcome(await send("GET", path, undefined, null))).toBe("401 unauthorized");
    }
    expect(outcome(await send("PUT", shown.path, {}, system.ingestKey))).toBe("403 forbidden");
  },
);
