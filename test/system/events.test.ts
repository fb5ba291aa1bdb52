import { Laurel } from "@laurel/client";
import { describe, expect, test } from "vitest";
import {
  api,
  freshBoard,
  freshRound,
  laurel,
  outcome,
  scoreOf,
  system,
  TestBoard,
  uniqueId,
  waitFor,
} from "../support/index.ts";
import { Receiver } from "./round-service/receiver.ts";

const DAY_MS = 86_400_000;
const inDays = (days: number) => new Date(Date.now() + days * DAY_MS).toISOString();
const rewards = [{ tier: "gold", top: 1, prize: "cup" }];
const sdk = new Laurel({ url: system.url, key: system.adminKey });

async function attempt(method: string, path: string, body?: object, headers = {}) {
  return outcome(await api.request(method, path, { body, headers }));
}

async function output(...args: string[]) {
  const { exitCode, stdout, stderr } = await laurel(args);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: "" });
  return stdout;
}

describe.concurrent("a match", () => {
  test("reaches all of its boards or none", async () => {
    const yearly = await freshBoard({ schedule: { cron: "@yearly" } });
    const [cup, paused] = await Promise.all([freshRound(), freshRound({ paused: true })]);
    const match = (user_id: string, round: typeof cup) =>
      [{ board_id: yearly.id }, round.names].map((where) => ({ ...where, user_id, score: 7 }));

    await expect(sdk.scores.postResults(match("bo", paused))).rejects.toMatchObject({
      code: "board_paused",
      errors: [{ path: "scores.1" }],
    });
    const { receipts } = await sdk.scores.postResults(match("ana", cup));

    expect(receipts.map(({ board_id }) => board_id)).toEqual([yearly.id, cup.board.id]);
    for (const { board_id, round_id, receipt } of receipts) {
      const page = await sdk.leaderboard(board_id, round_id).entries({ after: receipt });
      expect(page.items).toMatchObject([{ user_id: "ana", score: 7 }]);
    }

    expect(await output("resume", paused.board.id)).toContain("is taking scores");
    const posted = await output(
      "post",
      "cy",
      `${yearly.id}=1`,
      `${paused.board.id}/${paused.id}=2`,
    );
    expect(posted).toContain("Accepted 2 scores");
    await waitFor(async () => expect(await paused.entryOf("cy")).toMatchObject({ score: 2 }));
  });
});

describe.concurrent("an event", () => {
  test("keeps within its dates as they move", async () => {
    const board = new TestBoard(api, uniqueId());
    const [starts_at, ends_at] = ["2090-01-10T18:00:00.000Z", "2090-01-11T06:00:00.000Z"];
    const times = async (status: string) =>
      (await api.list(`${board.path}/rounds?status=${status}`)).map((r) => [
        r.starts_at,
        r.ends_at,
      ]);

    const dates = ["--starts-at", starts_at, "--ends-at", ends_at];
    expect(await output("boards", "create", board.id, "--every", "1d", ...dates)).toContain(
      "starts at 2090-01-10 18:00:00 UTC",
    );
    const midnight = "2090-01-11T00:00:00.000Z";
    expect(await times("scheduled")).toEqual([
      [midnight, ends_at],
      [starts_at, midnight],
    ]);

    const running = { cron: "@yearly", starts_at: inDays(-0.0001), ends_at: inDays(0.002) };
    await api.patch(board.path, { schedule: running });
    expect(await times("open")).toEqual([[running.starts_at, running.ends_at]]);

    const later = inDays(0.003);
    await output("boards", "change", board.id, "--ends-at", later);
    expect(await times("open")).toEqual([[running.starts_at, later]]);
    expect(await times("scheduled")).toEqual([]);
  });

  test("made by hand is moved, cancelled, and made again", async () => {
    const board = await freshBoard();
    const round = await board.openRound("final", { starts_at: inDays(7), ends_at: inDays(8) });

    const moved = await sdk.rounds.move(board.id, "final", { ends_at: inDays(9) });
    expect(await api.patch(round.path, moved)).toEqual(moved);
    expect(await output("cancel", board.id, "final")).toContain("is cancelled");
    expect(await attempt("GET", round.path)).toBe("404 round_not_found");

    await board.openRound("final", { starts_at: inDays(7) });
    expect(await output("move", board.id, "final", "--starts-at", "now")).toContain(
      "until it is closed",
    );
    await waitFor(() => round.post([scoreOf("ana", 1)]));
    expect(await attempt("DELETE", round.path)).toBe("409 conflict");
  });

  test("is safe from a slip and from another editor", async () => {
    const board = await freshBoard({ protected: true });
    const { etag } = await sdk.boards.getTagged(board.id);

    // nginx makes the tag of a compressed answer weak.
    const weak = { "if-match": `W/${etag.replace("W/", "")}` };
    expect(await attempt("PUT", board.path, { title: "Mine" }, weak)).toBe("200");
    await expect(
      sdk.boards.patch(board.id, { title: "Theirs" }, { ifMatch: etag }),
    ).rejects.toMatchObject({ status: 412, code: "changed" });
    expect(await attempt("DELETE", board.path)).toBe("409 conflict");

    expect(await api.patch(board.path, { protected: null })).toMatchObject({ title: "Mine" });
    expect(await attempt("DELETE", board.path)).toBe("204");
    expect(await attempt("PUT", board.path, {}, { "if-match": "*" })).toBe("412 changed");
  });
});

describe.concurrent("review", () => {
  test("pays only the revision that is approved", async ({ onTestFinished }) => {
    const round = await freshRound({ rewards, review: { seconds: null }, visibility: "public" });
    const { board } = round;
    const receiver = await Receiver.create();
    const webhook = `/v1/webhooks/${board.id}`;
    await receiver.listen();
    const events = ["round.settled", "round.in_review"];
    await api.put(webhook, { ...receiver.settings, board_id: board.id, events });
    onTestFinished(() => api.delete(webhook).finally(() => receiver.close()));

    await round.post([scoreOf("cheat", 99), scoreOf("kim", 7)]);
    expect(await round.read("/rewards?preview=true")).toEqual({
      revision: 0,
      items: [{ user_id: "cheat", rank: 1, tier: "gold", prize: "cup" }],
      next_cursor: null,
    });

    expect(await round.settle()).toMatchObject({ held: true, approved_revision: 0, rewards });
    const forPlayers = (await api.request("GET", round.path, { key: null })).body;
    expect([forPlayers.title, forPlayers.rewards]).toEqual([board.id, [{ tier: "gold", top: 1 }]]);
    expect(await attempt("GET", `${round.leaderboardPath}/rewards`)).toBe("409 round_not_approved");
    expect(await api.post(`${board.path}/archive`, { before: inDays(1) })).toEqual({ rounds: 0 });

    // A correction's 202 is enough to overtake a revision.
    await api.post("/v1/corrections", { ...round.names, reason: "aim bot", remove: ["cheat"] });
    expect(await attempt("POST", `${round.path}/approve`, { revision: 1 })).toBe("409 conflict");
    await round.waitForRevision(2);

    // A hold stays as it was made.
    await api.patch(board.path, { review: null });
    expect(await output("reviews", board.id)).toMatch(/round-1 +2 .*never/);

    expect(await output("approve", board.id, round.id, "--revision", "2")).toContain("is approved");
    expect(await api.post(`${round.path}/approve`, { revision: 2 })).toMatchObject({ held: false });
    expect((await round.read("/rewards")).items).toMatchObject([
      { user_id: "kim", tier: "gold" },
      { user_id: "cheat", tier: null },
    ]);
    expect(await api.list(`/v1/reviews?board_id=${board.id}`)).toEqual([]);

    const heard = () =>
      receiver
        .events()
        .map(({ type, data }) => `${type} ${data.revision} ${data.approved_revision}`);
    const expected = ["round.in_review 1 0", "round.in_review 2 0", "round.settled 2 2"];
    await waitFor(() => expect(heard().sort()).toEqual(expected));
    expect(await api.list(`${webhook}/deliveries`)).toHaveLength(3);
    expect(await api.post(`${board.path}/archive`, { before: inDays(1) })).toEqual({ rounds: 1 });
  });

  test("a season is not approved ahead of its source's correction", async () => {
    const round = await freshRound({ shards: 1 });
    const source = { board_id: round.board.id, aggregate: "sum" };
    const season = await freshRound({ source, shards: 1, rewards, review: { seconds: null } });
    await round.post([scoreOf("cheat", 99), scoreOf("kim", 7)]);
    await round.settle();
    await season.settle();

    await api.post("/v1/corrections", { ...round.names, reason: "aim bot", remove: ["cheat"] });
    expect(await attempt("POST", `${season.path}/approve`, { revision: 1 })).toBe("409 conflict");

    await season.waitForRevision(2);
    await waitFor(() => api.post(`${season.path}/approve`, { revision: 2 }));
    expect((await season.read("/rewards")).items[0]).toMatchObject({ user_id: "kim" });
  });

  test("a preview of an open round pages to the list that it then settles with", async () => {
    const round = await freshRound({
      segments: ["country"],
      rewards: [...rewards, { tier: "national", top: 1, segment: "country" }],
    });
    // The last country's only player is beyond the first page that the server reads.
    const countryOf = (n: number) => (n === 0 ? "IS" : ["BR", "FR"][n % 2]);
    await round.post(
      Array.from({ length: 1100 }, (_, n) =>
        scoreOf(`p${n}`, n, { attributes: { country: countryOf(n) } }),
      ),
    );

    const preview = await api.list(`${round.leaderboardPath}/rewards?limit=2&preview=true`);
    expect(preview.map(({ user_id }) => user_id)).toEqual(["p1099", "p1098", "p0"]);
    await round.settle();
    expect((await round.read("/rewards")).items).toEqual(preview);
  });

  test("ends by itself when its time is up, and not before", async () => {
    const round = await freshRound({ rewards, review: { seconds: 2 } });
    await round.post([scoreOf("kim", 7)]);
    const { settled_at } = await round.settle();

    const { items } = await waitFor(() => round.read("/rewards"));
    expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(settled_at) + 2000);
    expect(items).toMatchObject([{ user_id: "kim" }]);
    expect(await api.get(round.path)).toMatchObject({ approved_revision: 1, approves_at: null });
  });
});
