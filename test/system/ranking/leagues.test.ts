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
import { openStores } from "../../support/stores.ts";

const stores = openStores();

const LEAGUE = { divisions: ["bronze", "silver", "gold"], cohort_size: 4, promote: 1, relegate: 1 };

/** Each player scores less than the one before. */
const play = (round, userIds, best = 100) =>
  round.post(userIds.map((userId, index) => scoreOf(userId, best - index)));

const cohortOf = (round, userId) => round.read(`/users/${encodeURIComponent(userId)}/cohort`);
const linesOf = ({ items }) => items.map((item) => `${item.rank} ${item.user_id} ${item.outcome}`);

function assign(board, divisions) {
  const players = Object.entries(divisions).map(([user_id, division]) => ({ user_id, division }));
  return api.request("PUT", `/v1/moderation/divisions/${board.id}`, { body: { players } });
}

function seesDivisions(round, expected) {
  return waitFor(async () => {
    const userIds = Object.keys(expected);
    const pages = await Promise.all(userIds.map((userId) => cohortOf(round, userId)));
    expect(Object.fromEntries(userIds.map((id, at) => [id, pages[at].division]))).toEqual(expected);
  }, 20_000);
}

test.concurrent(
  "cohorts fill in the log's order, and each has its own zones and rewards",
  async () => {
    const rewards = [
      { tier: "silver cup", top: 1, division: "silver" },
      { tier: "cup", top: 1 },
    ];
    const board = await freshBoard({ league: LEAGUE, ties: "shared", rewards });
    expect(outcome(await assign(board, { x: "silver", y: "silver" }))).toBe("202");
    const round = await board.openRound();
    expect(outcome(await assign(board, { z: "silver", w: "silver" }))).toBe("202");

    const scores = { a: 1, x: 5, b: 9, c: 9, y: 7, d: 3, e: 2, z: 6, w: 4 };
    await round.post(Object.entries(scores).map(([userId, score]) => scoreOf(userId, score)));
    await round.correct({ hide: ["d"] });
    await play(round, ["f"], 0);

    const expected = {
      "bronze-1": ["1 b promote", "1 c stay", "3 a stay"],
      "bronze-2": ["1 e promote", "2 f stay"],
      "silver-1": ["1 y promote", "2 z stay", "3 x stay", "4 w relegate"],
    };
    const cohorts = async () => {
      const pages = await Promise.all(["d", "e", "x"].map((userId) => cohortOf(round, userId)));
      return Object.fromEntries(pages.map((page) => [page.cohort_id, linesOf(page)]));
    };
    expect(await cohorts()).toEqual(expected);
    expect((await cohortOf(round, "e")).items.map(({ tier }) => tier)).toEqual(["cup", null]);
    const preview = await api.post(`${round.leaderboardPath}/preview`, { remove: ["y"] });
    expect(preview.players.map(({ user_id, after }) => [user_id, after?.tier])).toEqual([
      ["y", undefined],
      ["z", "silver cup"],
    ]);
    const columns = "/export?fields=user_id,division,cohort_id,cohort_rank,outcome";
    const live = await round.read(columns);
    expect(live).toContain("\nw,silver,silver-1,4,relegate\n");

    await round.settle();
    expect(await cohorts()).toEqual(expected);
    expect(await round.read(columns)).toBe(live);
    expect((await laurel(["export", board.id, round.id])).stdout).toMatch(
      /^rank,.*,division,cohort_id,cohort_rank,outcome,attributes\n/,
    );
    expect(
      (await round.read("/rewards")).items.map((each) => `${each.user_id} ${each.tier}`),
    ).toEqual(["b cup", "c cup", "y silver cup", "e cup"]);
    expect((await round.read("/divisions")).items).toEqual([
      { division: "bronze", players: 6, cohorts: 2 },
      { division: "silver", players: 4, cohorts: 1 },
      { division: "gold", players: 0, cohorts: 0 },
    ]);
  },
);

test.concurrent(
  "a week waits for the one before, whose revision moves only the unplaced",
  async () => {
    const board = await freshBoard({
      league: { ...LEAGUE, promote: 2, idle_rounds: 2 },
      shards: 1,
    });
    const endsAt = new Date(Date.now() + 1000).toISOString();
    const first = await board.openRound("w1", { ends_at: endsAt });
    await play(first, ["a", "b", "c", "d"]);

    await api.patch(board.path, { shards: 3 });
    const second = await board.openRound("w2", { starts_at: endsAt });
    await waitFor(() => play(second, ["a", "d"]));
    expect(await cohortOf(second, "a")).toMatchObject({
      division: null,
      cohort_id: null,
      items: [],
    });
    expect((await second.read("/entries")).total).toBe(2);

    await api.post(`${second.path}/close`);
    await first.settle();
    await second.waitForRevision(1);
    await seesDivisions(second, { a: "silver", b: "silver", c: "bronze", d: "bronze" });

    const third = await board.openRound("w3");
    await seesDivisions(third, { a: "gold", b: "silver", c: "bronze", d: "silver" });
    await first.correct({ remove: ["a", "b"], scores: [{ user_id: "d", score: 0 }] });
    await seesDivisions(third, { a: "gold", b: "bronze", c: "silver", d: "silver" });
    expect((await api.get(second.path)).revision).toBe(1);

    await third.settle();
    await seesDivisions(await board.openRound("w4"), { a: "gold", c: "bronze", d: "silver" });
  },
);

test.concurrent(
  "an archived week gives the next its divisions, and none of an erased player",
  async () => {
    const [early, late, absent] = [uniqueId(), uniqueId(), uniqueId()];
    const board = await freshBoard({ league: { ...LEAGUE, promote: 3 }, rank_ttl_seconds: 0 });
    await assign(board, { [absent]: "gold" });
    const first = await board.openRound("w1");
    await play(first, [early, late, "c", "d"]);
    await first.settle();

    const erase = async (user_id) => {
      const { erasure_id } = await api.post("/v1/moderation/erasures", { user_id });
      const path = `/v1/moderation/erasures/${erasure_id}`;
      await waitFor(async () => expect((await api.get(path)).status).toBe("done"));
    };
    await api.post(`${board.path}/archive`, { before: moment(7200) });
    await waitFor(async () => expect((await api.get(first.path)).archived).toBe(true));
    await Promise.all([erase(early), erase(absent)]);

    const second = await board.openRound("w2");
    await seesDivisions(second, { [early]: "bronze", [absent]: "bronze", [late]: "silver" });
    await erase(late);
    await seesDivisions(second, { [late]: "bronze", c: "silver", d: "bronze" });

    const { key } = await stores.definitionOf(first);
    await waitFor(async () => expect(await stores.countRows("round_score", key)).toBe(0));
    expect(linesOf(await cohortOf(first, "d")).map((line) => line.replace(/:\w+/, ""))).toEqual([
      "1 erased promote",
      "2 erased promote",
      "3 c promote",
      "4 d stay",
    ]);
    const left = "SELECT 1 FROM league_assignment WHERE user_id = ?";
    expect(await stores.ledger.rows(left, [absent])).toEqual([]);
  },
);

test.concurrent("a derived league places a fold's players by a hash, not by score", async () => {
  const source = await freshBoard();
  const league = { ...LEAGUE, cohort_size: 20 };
  const board = await freshBoard({ source: { board_id: source.id, aggregate: "sum" }, league });
  const week = await board.openRound("week");
  const userIds = Array.from({ length: 50 }, (_, index) => `p${index}`);
  const match = await source.openRound();
  await play(match, userIds);
  await match.settle();
  await week.settle();

  const rows = (await week.read("/export?fields=cohort_id")).trim().split("\n").slice(1);
  const sizes = [1, 2, 3].map((number) => rows.filter((id) => id === `bronze-${number}`).length);
  expect(sizes).toEqual([20, 20, 10]);
  expect(new Set(rows.slice(0, 20)).size).toBeGreaterThan(1);
});

test.concurrent(
  "bad leagues, rounds and divisions are refused by cause, and change nothing",
  async () => {
    const board = await freshBoard({ league: LEAGUE });
    const before = await api.get(board.path);
    const refusal = async (method, path, body) => {
      const reply = await api.request(method, path, { body });
      return `${reply.status} ${reply.body.detail}`;
    };
    const patch = (body) => refusal("PATCH", board.path, body);
    const change = (more) => patch({ league: { ...LEAGUE, ...more } });

    expect(before).toMatchObject({ league: LEAGUE, shards: 1 });
    expect(await change({ divisions: [] })).toMatch(/^400 league.divisions: .*at least one/);
    expect(await change({ divisions: ["a", "a"] })).toMatch(/^400 league.divisions.1: .*earlier/);
    expect(await change({ promote: 4 })).toMatch(/^400 league.promote: .*cohort_size of 4/);
    expect(await change({ cohort_size: 201 })).toMatch(/^400 league.cohort_size/);
    expect(await change({ divisions: ["wood", ...LEAGUE.divisions] })).toMatch(/^409 .*at the top/);
    expect(await patch({ league: null })).toMatch(/^409 .*stays a league/);
    expect(await patch({ rewards: [{ tier: "t", top: 1, division: "wood" }] })).toMatch(
      /^400 rewards.0.division: is not a division/,
    );
    expect(await api.get(board.path)).toEqual(before);

    const round = await board.openRound("w1", { starts_at: moment(0) });
    expect(await refusal("PUT", `${board.path}/rounds/w2`, {})).toMatch(/^409 .*overlap.*"w1"/);
    const past = { starts_at: moment(-20), ends_at: moment(-10) };
    expect(await refusal("PUT", `${board.path}/rounds/w0`, past)).toMatch(/^409 .*in order/);
    expect(await patch({ schedule: { every_seconds: 60 } })).toMatch(/^409 .*"w1"/);

    const { status, body } = await assign(board, { a: "gold", b: "wood" });
    expect([status, body.errors[0].path]).toEqual([400, "players.1.division"]);
    await seesDivisions(round, { a: "bronze" });

    const plain = await freshRound();
    expect(outcome(await assign(plain.board, { a: "gold" }))).toBe("409 conflict");
    expect(await refusal("GET", `${plain.leaderboardPath}/users/a/cohort`)).toMatch(
      /^400 .*league/,
    );
  },
);

test.concurrent(
  "a league of teams places teams, also one that a restored member brings in",
  async () => {
    const source = await freshBoard();
    const board = await freshBoard({
      source: { board_id: source.id, aggregate: "sum", team: "clan" },
      league: { ...LEAGUE, cohort_size: 3 },
    });
    const [week, match] = [await board.openRound("w1"), await source.openRound()];
    await week.correct({ hide: ["cy"] });
    const clans = { ana: "red", al: "red", bo: "blue", cy: "green" };
    await match.post(
      Object.entries(clans).map(([id, clan], index) =>
        scoreOf(id, index + 3, { attributes: { clan } }),
      ),
    );
    await match.settle();
    await week.settle();
    expect(linesOf(await cohortOf(week, "clan:red"))).toEqual([
      "1 clan:red promote",
      "2 clan:blue stay",
    ]);

    await week.correct({ restore: ["cy"] });
    await week.waitForRevision(2);
    expect((await cohortOf(week, "clan:green")).total).toBe(3);
    await seesDivisions(await board.openRound("w2"), {
      "clan:red": "silver",
      "clan:green": "bronze",
    });
    expect((await laurel(["verify", "--board", board.id])).stdout).toBe("The stores agree.\n");
  },
);
