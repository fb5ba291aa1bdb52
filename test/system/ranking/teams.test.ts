import { expect, test } from "vitest";
import {
  api,
  freshBoard,
  laurel,
  moment,
  outcome,
  scoreOf,
  uniqueId,
  waitFor,
} from "../../support/index.ts";
import { openStores } from "../../support/stores.ts";

const stores = openStores();
const WAIT_MS = 30_000;

const of = (clan, userId, score) => scoreOf(userId, score, { attributes: { clan, city: "Lyon" } });
const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();

async function seasonOf(board, source, plan = {}) {
  const seasons = await freshBoard({ source: { board_id: board.id, aggregate: "sum", ...source } });
  return seasons.openRound("season", { starts_at: moment(0), ...plan });
}

/** Waits for a table such as "clan:red 9, clan:blue 4". */
function becomes(season, table) {
  const read = async () => (await season.standings()).map((e) => `${e.user_id} ${e.score}`);
  return waitFor(async () => expect((await read()).join(", ")).toBe(table), WAIT_MS);
}

/** One at a time, so that the cursor is used. A member who does not count is in brackets. */
async function membersOf(season, team) {
  const members = await api.list(`${season.leaderboardPath}/users/${team}/members?limit=1`);
  return members.map(({ user_id, score, counts }) => {
    const text = `${user_id.replace(/^erased:.*/, "erased")} ${score}`;
    return counts ? text : `(${text})`;
  });
}

async function erase(user_id) {
  const { erasure_id } = await api.post("/v1/moderation/erasures", { user_id });
  const read = () => api.get(`/v1/moderation/erasures/${erasure_id}`);
  await waitFor(async () => expect((await read()).status).toBe("done"), 90_000);
}

async function tablesNaming(userId) {
  const found = [];
  for (const table of ["round_score", "round_score_event", "round_team_member"]) {
    const rows = await stores.ledger.rows("SELECT 1 FROM ?? WHERE user_id = ?", [table, userId]);
    if (rows.length > 0) found.push(table);
  }
  return found;
}

test.concurrent("a team follows its members' moves, corrections and bans", async () => {
  const board = await freshBoard();
  await api.put(`/v1/moderation/bans/${board.id}/clan:pirates`);
  const [best, all] = await Promise.all([
    seasonOf(board, { team: "clan", best_members: 2 }),
    seasonOf(board, { team: "clan" }),
  ]);
  const [first, second] = await Promise.all([board.openRound("r1"), board.openRound("r2")]);
  await first.post([of("red", "a", 9), of("red", "b", 5), of("red", "c", 4), scoreOf("d", 50)]);
  await second.post([of(12, "a", 3), of("12", "d", 1), of("red", "c", 2), of("pirates", "e", 7)]);
  await Promise.all([first.settle(), second.settle()]);

  await becomes(best, "clan:red 15, clan:12 4");
  await becomes(all, "clan:red 20, clan:12 4");
  expect(await membersOf(best, "clan:red")).toEqual(["a 9", "c 6", "(b 5)"]);
  expect(await membersOf(best, "clan:pirates")).toEqual([]);
  expect((await best.entryOf("clan:red")).attributes).toEqual({ clan: "red" });

  await first.correct({ scores: [of(12, "b", 6), of("", "c", 4)] });
  await becomes(best, "clan:red 11, clan:12 9");

  await api.put(`/v1/moderation/bans/${board.id}/a`);
  await becomes(all, "clan:12 7, clan:red 2");
  await api.delete(`/v1/moderation/bans/${board.id}/a`);
  await becomes(all, "clan:red 11, clan:12 10");

  await all.settle();
  await all.correct({ hide: ["b", "clan:red"] });
  await all.waitForRevision(2);
  await becomes(all, "clan:12 4");
  expect(outcome(await api.request("GET", `${first.leaderboardPath}/users/a/members`))).toBe(
    "400 invalid_request",
  );
});

test.concurrent("a team is in the segment of its member who finished last", async () => {
  const board = await freshBoard();
  const source = { board_id: board.id, aggregate: "sum", team: "clan" };
  const season = await (await freshBoard({ source, segments: ["country"] })).openRound();
  const round = await board.openRound();
  const from = (country, seconds, { attributes, ...score }) => {
    return { ...score, finished_at: moment(seconds), attributes: { ...attributes, country } };
  };
  await round.post([
    from("BR", 1, of("red", "a", 9)),
    from("NO", 2, of("red", "b", 1)),
    from("BR", 3, of("blue", "c", 5)),
  ]);
  await round.settle();
  await becomes(season, "clan:red 10, clan:blue 5");

  const { items } = await season.read("/entries?segment=country:BR&fields=rank,attributes");
  expect(items).toEqual([{ rank: 1, attributes: { clan: "blue", country: "BR" } }]);

  const redIn = (country) =>
    api.list(`${season.leaderboardPath}/users/clan:red/members?limit=1&segment=country:${country}`);
  expect(await redIn("NO")).toMatchObject([{ user_id: "a" }, { user_id: "b" }]);
  expect(await redIn("BR")).toEqual([]);
});

test.concurrent("an erasure leaves settled and archived teams their totals", async () => {
  const [board, leaver] = [await freshBoard(), uniqueId("leaver")];
  const [open, settled, archived] = await Promise.all(
    [true, false, false].map((live) => seasonOf(board, { team: "clan", live })),
  );
  const [round, solo, running] = await Promise.all([
    board.openRound("r1"),
    board.openRound("solo"),
    board.openRound("r2", { ends_at: inMinutes(60) }),
  ]);
  await round.post([of("red", leaver, 9), of("red", "b", 5)]);
  await running.post([of("blue", leaver, 2), of("blue", "b", 1)]);
  await solo.post([scoreOf(leaver, 1)]);
  await Promise.all([round.settle(), solo.settle()]);
  await solo.correct({ scores: [scoreOf(leaver, 2)] });
  await solo.waitForRevision(2);
  await Promise.all([settled.settle(), archived.settle()]);
  await becomes(open, "clan:red 14, clan:blue 3");

  await api.post(`${archived.board.path}/archive`, { before: moment(7200) });
  const { key } = await stores.definitionOf(archived);
  await waitFor(async () => expect(await stores.countRows("round_score_event", key)).toBe(0));
  await erase(leaver);

  expect(await tablesNaming(leaver)).toEqual([]);
  await becomes(open, "clan:red 5, clan:blue 1");
  for (const season of [settled, archived]) {
    expect(await membersOf(season, "clan:red")).toEqual(["erased 9", "b 5"]);
    expect((await api.get(season.path)).revision).toBe(1);
  }

  // The source no longer knows the pseudonym's team, and a revision must not lose it.
  await round.correct({ scores: [{ user_id: "b", score: 6 }] });
  await becomes(settled, "clan:red 15");

  const { stdout, stderr } = await laurel(["verify", "--board", settled.board.id]);
  expect(stdout, stderr).toContain("The stores agree.");
});

test.concurrent("a live season follows a round, and settling replaces what it gave", async () => {
  const board = await freshBoard({ shards: 3 });
  const round = await board.openRound("r1", { ends_at: inMinutes(60) });
  const endless = await board.openRound("endless");
  const early = await seasonOf(board, { live: true });

  await Promise.all([
    round.post([scoreOf("a", 9), scoreOf("b", 5), scoreOf("c", 1)]),
    endless.post([scoreOf("a", 100)]),
  ]);
  await becomes(early, "a 9, b 5, c 1");
  await round.correct({ hide: ["c"], scores: [scoreOf("a", 2)] });
  const late = await seasonOf(board, { live: true, aggregate: "best" });
  for (const season of [early, late]) await becomes(season, "b 5, a 2");

  await api.post(`${round.path}/close`);
  await round.correct({ remove: ["b"] });
  await round.waitForRevision(1);
  await endless.settle();
  await becomes(early, "a 102");
  await becomes(late, "a 100");

  const { key } = await stores.definitionOf(round);
  await waitFor(async () => expect(await stores.countRows("round_live_change", key)).toBe(0));
});

test.concurrent("a live season counts a round only while that ends within it", async () => {
  const board = await freshBoard();
  const season = await seasonOf(board, { live: true }, { ends_at: inMinutes(90) });
  const round = await board.openRound("r1", { ends_at: inMinutes(60) });
  await round.post([scoreOf("a", 9)]);
  await becomes(season, "a 9");

  await api.patch(round.path, { ends_at: inMinutes(120) });
  await becomes(season, "");
  await api.patch(round.path, { ends_at: inMinutes(30) });
  await becomes(season, "a 9");

  expect(await season.settle()).toMatchObject({ revision: 1, total: 0 });
});

test.concurrent("replay mends a member, a team, and the terms of a live round", async () => {
  const board = await freshBoard();
  const season = await seasonOf(board, { team: "clan", live: true });
  const round = await board.openRound("r1", { ends_at: inMinutes(60) });
  await round.post([of("red", "a", 9), of("red", "b", 5), of("blue", "c", 1)]);
  await becomes(season, "clan:red 14, clan:blue 1");

  const [{ key }, source] = await Promise.all([season, round].map(stores.definitionOf));
  const harm = (statement, roundKey = key) => stores.ledger.run(statement, [roundKey]);
  await waitFor(async () => expect(await stores.countRows("round_task", source.key)).toBe(0));
  await harm("DELETE FROM round_team_member WHERE round_key = ? AND user_id = 'b'");
  await harm("UPDATE round_score SET score = 70 WHERE round_key = ? AND user_id = 'clan:blue'");
  await harm("UPDATE round_score SET score = 10 WHERE round_key = ? AND user_id = 'a'", source.key);

  const { stdout, stderr } = await laurel(["replay", "--board", season.board.id]);
  expect(stdout + stderr).toContain(`members' totals differ from their terms for "b"`);
  expect(stdout + stderr).toContain(`teams' totals differ from their members for "clan:blue"`);
  expect(stdout + stderr).toContain(`totals count round "r1" wrongly for "a"`);
  expect(stdout).toContain("The stores agree.");
  await becomes(season, "clan:red 15, clan:blue 1");
});

test.concurrent("teams play in a league, where their members take no seats", async () => {
  const board = await freshBoard();
  const league = { divisions: ["low", "high"], cohort_size: 2, promote: 1, relegate: 1 };
  const source = { board_id: board.id, aggregate: "sum", team: "clan" };
  const clans = await freshBoard({ source, league });
  const week = await clans.openRound("week-1");
  const cohortOf = async (round, team) => {
    const { division, items } = await round.read(`/users/${team}/cohort`);
    return [division, ...items.map(({ user_id, outcome }) => `${user_id} ${outcome}`)];
  };

  const round = await board.openRound();
  await round.post([of("red", "a", 9), of("red", "b", 5), of("blue", "c", 1)]);
  await round.settle();
  await week.settle();
  expect(await cohortOf(week, "clan:red")).toEqual(["low", "clan:red promote", "clan:blue stay"]);

  const next = await clans.openRound("week-2");
  await waitFor(async () => expect(await cohortOf(next, "clan:red")).toEqual(["high"]), WAIT_MS);
});
