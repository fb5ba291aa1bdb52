import { packScore, shardMessage } from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { expect, test } from "vitest";
import {
  api,
  freshBoard,
  freshRound,
  laurel,
  moment,
  outcome,
  scoreOf,
  uniqueId,
  waitFor,
} from "../../support/index.ts";
import { makeKey } from "../../support/keys.ts";
import { openStores } from "../../support/stores.ts";
import { erase } from "../repair/site.ts";

const stores = openStores();
const VOIDS = "/v1/moderation/voids";
const RANGE = { reason: "doubled", from: moment(5), to: moment(20) };

const on = (build, user, score, seconds) =>
  scoreOf(user, score, {
    finished_at: moment(seconds),
    attributes: { build },
    event_id: `${seconds}`,
  });
const shows = (round, expected) =>
  waitFor(async () =>
    expect((await round.standings()).map((s) => `${s.user_id} ${s.score}`)).toEqual(expected),
  );
const causesOf = async (round) => (await api.get(`${round.path}/revisions`)).items[0].causes;

async function carryOut(request) {
  const { id } = await api.post(VOIDS, { ...RANGE, ...request });
  return waitFor(async () => {
    const found = await api.get(`${VOIDS}/${id}`);
    expect(found.status).toBe("done");
    return found;
  });
}

async function seasonOf(board) {
  const season = await freshBoard({ source: { board_id: board.id, aggregate: "sum" } });
  return season.openRound("season", { starts_at: moment(0) });
}

async function expectVerified(board) {
  const { exitCode, stdout } = await laurel(["verify", "--board", board.id, "--wait", "20"]);
  expect(exitCode, stdout).toBe(0);
}

test.concurrent(
  "a void brings back the next best, stays in force, and is named by revisions",
  async () => {
    const board = await freshBoard();
    const season = await seasonOf(board);
    const [settled, open] = [await board.openRound("settled"), await board.openRound("open")];
    const bugged = on("bad", "a", 120, 10);
    for (const round of [settled, open]) {
      await round.post([
        on("good", "a", 50, 0),
        bugged,
        on("good", "b", 60, 10),
        on("bad", "c", 80, 10),
      ]);
    }
    await open.correct({ scores: [{ user_id: "c", score: 7 }] });
    await settled.settle();
    await season.settle();

    const request = { id: uniqueId(), board_id: board.id, where: { build: "bad" } };
    const counts = { rounds: 2, players: 2, scores: 4, skipped_rounds: [] };
    expect(await carryOut({ ...request, dry_run: true })).toMatchObject({
      ...counts,
      dry_run: true,
    });
    await shows(settled, ["a 120", "c 80", "b 60"]);
    expect(await carryOut(request)).toMatchObject({ ...counts, dry_run: false });
    const again = await api.post(VOIDS, { ...RANGE, ...request, where: { build: "good" } });
    expect(again).toMatchObject({ repeated: true, where: { build: "bad" } });

    // From a gateway that checked it before the void, and then stalled.
    const definition = await stores.definitionOf(open);
    const late = {
      userId: "a",
      score: 999,
      finishedAt: Date.parse(moment(11)),
      attributes: '{"build":"bad"}',
    };
    const scores = [packScore({ ...late, subscore: 0, version: 0, eventId: null, banStamp: 0 })];
    const shard = shardOf("a", definition.rules.shards);
    await stores.log.append([shardMessage(definition, shard, { type: "scores", scores })]);

    const later = await board.openRound("later");
    expect((await later.submit([bugged])).body.accepted).toBe(1);
    for (const round of [open, later]) await round.post([bugged, on("bad", "a", 51, 20)]);
    await shows(open, ["b 60", "a 51", "c 7"]);
    await shows(later, ["a 51"]);
    for (const round of [settled, season]) await shows(round, ["b 60", "a 50"]);

    const cause = {
      kind: "void",
      id: request.id,
      reason: "doubled",
      round_id: "settled",
      revision: 2,
    };
    expect(await causesOf(settled)).toMatchObject([cause]);
    expect(await causesOf(season)).toMatchObject([{ kind: "source", round_id: "settled" }, cause]);

    const limited = await makeKey(api, "moderator", { boards: [season.board.id] });
    const [latest] = await limited.api.list(`${season.path}/revisions`);
    expect(latest.causes).toMatchObject([{ kind: "source" }]);
    await expectVerified(board);
  },
);

test.concurrent(
  "a void reaches a pseudonym's sum, skips an archived round, and forgets an erased id",
  async () => {
    const board = await freshBoard({ keep: "sum" });
    const [gone, named, absent] = [uniqueId(), uniqueId(), uniqueId()];
    const [archived, round] = [await board.openRound("archived"), await board.openRound("kept")];
    await archived.post([on("bad", "a", 1, 10)]);
    await round.post(
      [gone, named, "a"].flatMap((id) => [on("good", id, 3, 0), on("bad", id, 40, 10)]),
    );
    await Promise.all([archived.settle(), round.settle()]);
    await api.post(`${board.path}/archive`, { before: moment(7200), round_id: "archived" });

    const narrow = await carryOut({ board_id: board.id, user_ids: [named, absent] });
    expect(narrow).toMatchObject({ players: 1, scores: 1, skipped_rounds: ["archived"] });
    await round.waitForRevision(2);
    await Promise.all([gone, named, absent].map((id) => erase(api, id)));
    expect((await api.get(`${VOIDS}/${narrow.id}`)).user_ids).toEqual([]);
    const held = await stores.ledger.rows("SELECT definition FROM round_void WHERE void_id = ?", [
      narrow.id,
    ]);
    expect(held.map(({ definition }) => definition.userIds)).toEqual([[], [], [], []]);

    expect(await carryOut({ board_id: board.id })).toMatchObject({ players: 2, scores: 2 });
    await round.waitForRevision(3);
    const standings = await round.standings();
    expect(standings.map(({ score }) => score)).toEqual([3, 3, 3]);
    expect(standings.filter(({ user_id }) => user_id.startsWith("erased:"))).toHaveLength(2);
    await expectVerified(board);
  },
);

test.concurrent("a bad void or ban names its fault", async () => {
  const board = await freshBoard();
  const season = await freshBoard({ source: { board_id: board.id, aggregate: "sum" } });
  const refusal = async (more) => {
    const reply = await api.request("POST", VOIDS, {
      body: { ...RANGE, board_id: board.id, ...more },
    });
    return reply.body.errors?.[0].path ?? outcome(reply);
  };

  expect(await refusal({ reason: undefined })).toBe("reason");
  expect(await refusal({ to: moment(7200) })).toBe("to");
  expect(await refusal({ to: moment(5) })).toBe("to");
  expect(await refusal({ user_ids: [] })).toBe("user_ids");
  expect(await refusal({ where: {} })).toBe("where");
  expect(await refusal({ board_id: season.id })).toBe("409 derived_board");
  expect(await api.list(`${VOIDS}?board_id=${board.id}`)).toEqual([]);

  const body = { expires_at: moment(0) };
  const ban = await api.request("PUT", `/v1/moderation/bans/${board.id}/a`, { body });
  expect(ban.body.errors[0].path).toBe("expires_at");
});

test.concurrent(
  "a ban reaches back, and lifting it undoes neither a hide nor a ban on all boards",
  async () => {
    const board = await freshBoard();
    const cheat = uniqueId();
    const [before, plain, hidden, open] = await Promise.all(
      ["before", "plain", "hidden", "open"].map((id) =>
        board.openRound(id, { starts_at: moment(0) }),
      ),
    );
    for (const round of [before, plain, hidden, open])
      await round.post([scoreOf(cheat, 9), scoreOf("b", 7)]);
    await hidden.correct({ hide: [cheat] });
    await api.post(`${before.path}/close`, { ends_at: moment(10) });
    await Promise.all([before.waitForRevision(1), plain.settle(), hidden.settle()]);

    const bans = (boardId) => `/v1/moderation/bans/${boardId}`;
    await api.put(`${bans(board.id)}/${cheat}`, { since: moment(10), reason: "bot" });
    await api.put(`${bans("*")}/${cheat}`);
    for (const round of [plain, open]) await shows(round, ["b 7"]);
    expect(await causesOf(plain)).toMatchObject([{ kind: "ban", user_id: cheat, reason: "bot" }]);
    expect(await api.list(bans(board.id))).toMatchObject([{ since: moment(10), expires_at: null }]);

    const covered = await board.openRound("covered");
    await covered.post([scoreOf(cheat, 9)]);
    await covered.correct({ hide: [cheat] });
    const user = await api.get(`/v1/users/${cheat}`);
    expect(user.hidden.map(({ round_id }) => round_id).sort()).toEqual(["covered", "hidden"]);

    await api.delete(`${bans(board.id)}/${cheat}`);
    await shows(plain, [`${cheat} 9`, "b 7"]);
    for (const round of [hidden, open]) await shows(round, ["b 7"]);
    expect((await api.get(before.path)).revision).toBe(1);

    await api.delete(`${bans("*")}/${cheat}`);
    await shows(open, [`${cheat} 9`, "b 7"]);
    await erase(api, cheat);
    expect(await causesOf(plain)).toMatchObject([{ kind: "unban", user_id: null }]);
    await expectVerified(board);
  },
);

test.concurrent("an approval passes neither a void nor a ban that reaches back", async () => {
  const round = await freshRound({ review: { seconds: null } });
  await round.post([on("bad", "a", 9, 10), on("good", "b", 7, 0), on("good", "c", 5, 0)]);
  await round.settle();
  const approve = async (revision) =>
    outcome(await api.request("POST", `${round.path}/approve`, { body: { revision } }));

  await api.post(VOIDS, { ...RANGE, board_id: round.board.id });
  expect(await approve(1)).toBe("409 conflict");
  await round.waitForRevision(2);

  await api.put(`/v1/moderation/bans/${round.board.id}/b`, { since: moment(0) });
  expect(await approve(2)).toBe("409 conflict");
  await waitFor(() => api.post(`${round.path}/approve`, { revision: 3 }));
  await shows(round, ["c 5"]);
});

test.concurrent("an erasure reaches the ban that revised an archived season", async () => {
  const [round, cheat] = [await freshRound(), uniqueId()];
  const season = await seasonOf(round.board);
  await round.post([scoreOf(cheat, 9), scoreOf("b", 7)]);
  await round.settle();
  await season.settle();
  await api.put(`/v1/moderation/bans/${season.board.id}/${cheat}`, { since: moment(0) });
  await season.waitForRevision(2);

  const { key } = await stores.definitionOf(season);
  await api.post(`${season.board.path}/archive`, { before: moment(7200), round_id: season.id });
  await waitFor(async () => expect(await stores.countRows("round_score", key)).toBe(0));

  await erase(api, cheat);
  expect(await causesOf(season)).toMatchObject([{ kind: "ban", user_id: null }]);
});

test.concurrent("a ban that expires revises nothing", async () => {
  const settled = await freshRound();
  const open = await settled.board.openRound("open");
  for (const round of [settled, open]) await round.post([scoreOf("a", 9), scoreOf("b", 7)]);
  await settled.settle();

  const path = `/v1/moderation/bans/${settled.board.id}`;
  await api.put(`${path}/a`, { since: moment(0), expires_at: new Date(Date.now() + 4000) });
  await shows(settled, ["b 7"]);
  await waitFor(async () => expect(await api.list(path)).toEqual([]));
  await shows(open, ["a 9", "b 7"]);
  expect((await api.get(settled.path)).revision).toBe(2);
});

test.concurrent("a revision lists what its corrections changed, not what they asked", async () => {
  const round = await freshRound();
  await round.post([scoreOf("a", 9), scoreOf("b", 7)]);
  await round.settle();
  await round.correct({ id: "typo", remove: ["A"] });
  await round.correct({ id: "right", remove: ["a", "nobody"], restore: ["b"] });

  const [latest] = await api.list(`${round.path}/revisions`);
  expect(latest.corrections).toMatchObject([
    { id: "typo", removed: 0 },
    { id: "right", removed: 1, restored: 0 },
  ]);
  expect(latest.causes).toMatchObject([{ kind: "correction", id: "right" }]);
});

test.concurrent(
  "a preview says what the correction then does, in an open and a settled round",
  async () => {
    const rewards = [
      { tier: "gold", top: 2 },
      { tier: "local", top: 1, segment: "build" },
      { tier: "half", top_percent: 50 },
    ];
    const round = await freshRound({ rewards, ties: "dense", segments: ["build"] });
    await round.post(Array.from({ length: 12 }, (_, n) => on(`b${n % 3}`, `p${n}`, n >> 1, 0)));
    const places = async () => {
      const entries = await api.list(`${round.leaderboardPath}/entries`);
      return new Map(
        entries.map(({ user_id, rank, score, tier }) => [user_id, { rank, score, tier }]),
      );
    };

    async function expectAsPreviewed(lists, unknown) {
      const preview = await api.post(`${round.leaderboardPath}/preview`, lists);
      const before = await places();
      await round.correct(lists);
      const after = await places();

      const tierIn = (all, id) => all.get(id)?.tier ?? null;
      const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
        (id) => tierIn(before, id) !== tierIn(after, id),
      );
      expect(preview).toMatchObject({ unknown, tiers_changed: changed.length });
      expect(preview.players.map(({ user_id }) => user_id)).toEqual(
        expect.arrayContaining(changed),
      );
      for (const line of preview.players) {
        expect([line.before, line.after]).toEqual(
          [before, after].map((all) => all.get(line.user_id) ?? null),
        );
      }
    }

    await expectAsPreviewed(
      { hide: ["p11"], remove: ["p10"], scores: [{ user_id: "p0", score: 3 }] },
      [],
    );
    await round.settle();
    await expectAsPreviewed({ restore: ["p11"], scores: [{ user_id: "p1O", score: 99 }] }, ["p1O"]);

    const dryRun = await laurel([
      "correct",
      round.board.id,
      round.id,
      "--hide",
      "typo",
      "--reason",
      "x",
      "--dry-run",
    ]);
    expect(dryRun.stdout).toContain('check the id: "typo"');
    const other = await api.post(`${round.leaderboardPath}/preview`, {
      rewards: [{ tier: "gold", top: 100 }],
    });
    expect(other.tiers_changed).toBe(10);
  },
);

test.concurrent("hiding a member is previewed as what it does to their team", async () => {
  const round = await freshRound();
  const source = { board_id: round.board.id, aggregate: "sum", team: "build" };
  const teams = await (await freshBoard({ source })).openRound("season", { starts_at: moment(0) });
  await round.post([on("red", "a", 9, 0), on("red", "b", 1, 0), on("blue", "c", 5, 0)]);
  await round.settle();
  await teams.settle();

  const { players, unknown } = await api.post(`${teams.leaderboardPath}/preview`, {
    hide: ["a", "typo"],
  });
  expect(unknown).toEqual(["typo"]);
  expect(players.at(-1)).toMatchObject({
    user_id: "build:red",
    before: { rank: 1, score: 10 },
    after: { rank: 2, score: 1 },
  });

  await teams.correct({ hide: ["a", "typo"] });
  await shows(teams, ["build:blue 5", "build:red 1"]);
  expect((await api.list(`${teams.path}/revisions`))[0].corrections).toMatchObject([{ hidden: 1 }]);
});

test.concurrent("laurel void counts first, and needs a yes", async () => {
  const round = await freshRound();
  await round.post([on("good", "a", 50, 0), on("bad", "a", 120, 10)]);
  const range = ["--from", RANGE.from, "--to", RANGE.to, "--reason", "doubled"];
  const command = ["void", round.board.id, ...range, "--where", "build=bad", "--id", uniqueId()];

  const asked = await laurel(command);
  expect(asked).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--yes") });
  expect(asked.stdout).toContain("would void 1 score of 1 player in 1 round");

  expect((await laurel([...command, "--yes"])).stdout).toContain("took 1 score");
  await shows(round, ["a 50"]);
});
