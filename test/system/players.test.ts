import { findRoundByKey } from "@laurel/shared/ledger";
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
} from "../support/index.ts";
import { openStores } from "../support/stores.ts";

const stores = openStores();

const pathOf = (userId) => `/v1/users/${encodeURIComponent(userId)}`;

async function search(nickname, limit = 50) {
  const found = await api.list(`/v1/users?${new URLSearchParams({ nickname, limit })}`);
  return found.map(({ profile }) => profile.nickname);
}

async function exportOf(userId) {
  // These tests ask for more exports at once than a service takes.
  const text = await waitFor(() => api.get(`${pathOf(userId)}/export`));
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

async function archive(round) {
  await api.post(`${round.board.path}/archive`, { before: moment(7200), round_id: round.id });
  const { key } = await stores.definitionOf(round);
  await waitFor(async () => expect(await stores.countRows("round_score", key)).toBe(0));
}

test.concurrent("a search takes the start of a nickname as text, in any case", async () => {
  const tag = uniqueId("n");
  const names = [
    "ana",
    "Ana",
    "ANA",
    "Anatole",
    "Ána",
    "ΟΔΥΣ",
    "Işık",
    '"q\\',
    "100%",
    "1_0",
    "😀",
  ];
  const longest = "😀".repeat(Math.floor((128 - tag.length) / 2));
  const profiles = [...names, longest].map((name, index) => ({
    user_id: `${tag}-${index}`,
    nickname: tag + name,
  }));
  await api.put("/v1/profiles", { profiles: [...profiles, { user_id: tag, level: 1 }] });
  const found = async (start, limit) =>
    (await search(tag.toUpperCase() + start, limit)).map((name) => name.slice(tag.length));

  await waitFor(async () => expect(await found("")).toHaveLength(profiles.length));
  expect(await found("aN", 2)).toEqual(["ana", "Ana", "ANA", "Anatole"]);
  for (const [start, expected] of [
    ["á", ["Ána"]],
    ["οδυς", ["ΟΔΥΣ"]],
    ["IŞIK", ["Işık"]],
    ['"Q\\', ['"q\\']],
    ["1_", ["1_0"]],
    ["%", []],
    ["ana ", []],
    ["😀", ["😀", longest]],
  ]) {
    expect(await found(start), start).toEqual(expected);
  }

  await api.put("/v1/profiles", { profiles: [{ user_id: `${tag}-3`, nickname: `${tag}Bo` }] });
  await waitFor(async () => expect(await found("b")).toEqual(["Bo"]));
  expect(await found("anat")).toEqual([]);

  for (const query of ["", "nickname=", "nickname=a&limit=51", "nickname=a&cursor=x"]) {
    expect(outcome(await api.request("GET", `/v1/users?${query}`))).toBe("400 invalid_request");
  }
});

test.concurrent("a profile that is not JSON is stored, and has no nickname", async () => {
  const userId = uniqueId();
  const undone = stores.ledger.transaction(async (sql) => {
    for (const profile of ["{", "[1]", '{"nickname":{}}', `{"nickname":"${"a".repeat(999)}"}`]) {
      await sql.run("REPLACE INTO profile (user_id, profile) VALUES (?, ?)", [userId, profile]);
    }
    throw new Error("all were stored");
  });
  await expect(undone).rejects.toThrow("all were stored");
});

test.concurrent(
  "an export holds what was planted in live, settled and archived rounds",
  async () => {
    const user_id = `${uniqueId()}/ü%`;
    const rewards = [{ tier: "gold", top: 1, prize: { coins: 777 } }];
    const [board, sums] = [
      await freshBoard({ decimals: 1, rewards }),
      await freshRound({ keep: "sum" }),
    ];
    const rounds = {};
    await api.put("/v1/profiles", { profiles: [{ user_id, nickname: "Planted", level: 3 }] });

    // In each round a score that counts, and one that does not.
    const names = ["live", "settled", "archived", "hidden", "restored"];
    await Promise.all(
      names.map(async (name, index) => {
        const round = (rounds[name] = await board.openRound(name));
        await round.post([
          scoreOf(user_id, 10.5 + index, { attributes: { best: name } }),
          scoreOf(user_id, 1, { attributes: { worse: name } }),
          scoreOf("somebody-else", 2, { attributes: { theirs: true } }),
        ]);
        if (name === "live") return round.correct({ hide: [user_id], reason: "being looked at" });

        await round.settle();
        if (name === "settled") {
          return round.correct({
            id: "fix-1",
            scores: [scoreOf(user_id, 99.9)],
            reason: "recount",
          });
        }
        if (name !== "archived") await round.correct({ hide: [user_id] });
        if (name === "restored") await round.correct({ restore: [user_id] });
        await archive(round);
      }),
    );
    const lifted = await freshBoard();
    const banPath = ({ id }) => `/v1/moderation/bans/${id}/${encodeURIComponent(user_id)}`;
    await api.put(banPath(lifted), { reason: "a mistake" });
    await api.delete(banPath(lifted));
    await api.put(banPath(sums.board), { reason: "aim bot" });

    // Nothing waits for this one: the export has to.
    await sums.submit([scoreOf(user_id, 4242, { event_id: "match-1" })]);
    const lines = await exportOf(user_id);
    const expectLine = (type, fields) =>
      expect(lines).toContainEqual(expect.objectContaining({ type, ...fields }));

    expect(lines[0]).toMatchObject({ type: "export", user_id, analytics: true });
    expect(JSON.stringify(lines)).not.toMatch(/somebody-else|theirs/);
    expect(lines.filter(({ type }) => type === "score")).toHaveLength(2 * names.length + 1);
    names.forEach((round_id, index) => {
      expectLine("score", { round_id, score: 10.5 + index, attributes: { best: round_id } });
      expectLine("score", { round_id, score: 1, attributes: { worse: round_id } });
    });

    expectLine("profile", { nickname: "Planted", level: 3 });
    expectLine("ban", { board_id: sums.board.id, banned: true, reason: "aim bot" });
    expectLine("ban", { board_id: lifted.id, banned: false });
    expectLine("audit", { board_id: lifted.id, detail: { reason: "a mistake" } });
    expectLine("entry", { round_id: "live", status: "open", score: 10.5, hidden: true });
    expectLine("term", { ...sums.names, event_id: "match-1", score: 4242 });
    expectLine("correction", { round_id: "live", action: "hide", reason: "being looked at" });
    expectLine("correction", { round_id: "hidden", action: "hide" });
    expectLine("correction", { action: "replace", correction_id: "fix-1", score: 99.9 });
    expectLine("result", { round_id: "settled", revision: 2, rank: 1, total: 2, score: 99.9 });
    expectLine("result", { round_id: "archived", score: 12.5, attributes: { best: "archived" } });
    expectLine("reward", { round_id: "settled", tier: "gold", prize: { coins: 777 } });
    expectLine("reward", { round_id: "archived", tier: "gold", prize: { coins: 777 } });
    expectLine("reward", { round_id: "hidden", revision: 2, tier: null });

    const user = await api.get(pathOf(user_id));
    expect(user).toMatchObject({
      profile: { nickname: "Planted" },
      bans: [{ board_id: sums.board.id, reason: "aim bot" }],
    });
    expect(user.hidden.map(({ round_id }) => round_id).sort()).toEqual(["hidden", "live"]);
  },
);

test.concurrent(
  "an export holds the player's team, from live and archived team rounds",
  async () => {
    const [source, user_id] = [await freshBoard(), uniqueId()];
    const clans = await freshBoard({
      source: { board_id: source.id, aggregate: "sum", team: "clan" },
    });
    const expectTeam = async (round, team, score) =>
      expect(await exportOf(user_id)).toContainEqual(
        expect.objectContaining({ type: "team", ...round.names, team, score }),
      );

    const season = await clans.openRound();
    const round = await source.openRound();
    await round.post([scoreOf(user_id, 31, { attributes: { clan: "red" } })]);
    await round.settle();
    await waitFor(async () => expect(await season.standings()).toHaveLength(1));
    await expectTeam(season, "clan:red", 31);

    await season.settle();
    await archive(season);
    await expectTeam(season, "clan:red", 31);
  },
);

test.concurrent("an export holds the player's cohorts and divisions", async () => {
  const league = {
    divisions: ["bronze", "silver", "gold"],
    cohort_size: 2,
    promote: 1,
    relegate: 1,
  };
  const [board, user_id] = [await freshBoard({ league }), uniqueId()];
  const assign = (division) =>
    api.put(`/v1/moderation/divisions/${board.id}`, { players: [{ user_id, division }] });
  const expectLines = (type, expected) =>
    waitFor(async () => {
      const lines = await exportOf(user_id);
      expect(lines.filter((line) => line.type === type)).toMatchObject(expected);
    });

  await assign("silver");
  await expectLines("division", [{ board_id: board.id, division: "silver", assigned: true }]);

  const round = await board.openRound();
  const cohort = { ...round.names, division: "silver", cohort_id: "silver-1" };
  await round.post([scoreOf(user_id, 5)]);
  await expectLines("cohort", [{ ...cohort, outcome: null }]);

  await assign("gold");
  await round.settle();
  await expectLines("cohort", [{ ...cohort, cohort_rank: 1, outcome: "promote" }]);

  // With no round after it, its rows stay in MySQL.
  await api.post(`${board.path}/archive`, { before: moment(7200) });
  const { key } = await stores.definitionOf(round);
  await waitFor(async () => {
    expect((await findRoundByKey(stores.ledger, key)).result.archived).toBe(true);
  });
  const divisions = (await exportOf(user_id)).filter(({ type }) => type === "division");
  expect(divisions).toContainEqual(expect.objectContaining({ ...round.names, division: "gold" }));
  await expectLines("cohort", [{ ...cohort, cohort_rank: 1, outcome: "promote" }]);
});

test.concurrent("an export holds the player's voids, and a ban on all boards", async () => {
  const [round, user_id] = [await freshRound(), uniqueId()];
  await round.post([scoreOf(user_id, 9, { attributes: { build: 2 } }), scoreOf(user_id, 4)]);

  const [hit, missed, named] = [uniqueId(), uniqueId(), uniqueId()];
  for (const particulars of [
    { id: hit, where: { build: 2 } },
    { id: missed, where: { build: 3 } },
    { id: named, where: { build: 3 }, user_ids: [user_id, "somebody-else"] },
  ]) {
    const span = { from: moment(-1), to: moment(1) };
    await api.post("/v1/moderation/voids", {
      board_id: round.board.id,
      reason: "a bug",
      ...span,
      ...particulars,
    });
  }
  const expires_at = moment(86_400);
  await api.put(`/v1/moderation/bans/*/${user_id}`, { expires_at });

  const lines = await exportOf(user_id);
  const ofType = (type) => lines.filter((line) => line.type === type);
  expect(ofType("score")).toMatchObject([
    { score: 9, void_id: hit },
    { score: 4, void_id: null },
  ]);
  expect(ofType("void").map(({ void_id }) => void_id)).toEqual([hit, named]);
  expect(ofType("ban")).toMatchObject([{ board_id: "*", banned: true, expires_at }]);
  expect(JSON.stringify(lines)).not.toContain("somebody-else");
});

test.concurrent("a player is known by a score alone, and a stranger is not", async () => {
  const [round, userId] = [await freshRound(), uniqueId()];
  expect(outcome(await api.request("GET", pathOf(userId)))).toBe("404 not_found");
  expect(await exportOf(userId)).toMatchObject([{ type: "export" }]);

  await round.post([scoreOf(userId, 1)]);
  const known = { user_id: userId, profile: null, bans: [], hidden: [] };
  expect(await api.get(pathOf(userId))).toEqual(known);
});

test.concurrent("the commands find, show and export a player", async () => {
  const user_id = uniqueId();
  await api.put("/v1/profiles", { profiles: [{ user_id, nickname: `${user_id}\u202eOwl` }] });

  const exported = await laurel(["players", "export", user_id]);
  const [found, shown, nobody] = await Promise.all([
    laurel(["players", "find", user_id.toUpperCase()]),
    laurel(["players", "show", user_id]),
    laurel(["players", "export", uniqueId()]),
  ]);

  expect(exported).toMatchObject({ stdout: expect.stringContaining("Owl"), stderr: "" });
  expect(found.stdout).toContain(`${user_id}  ${user_id}\\u202eOwl`);
  expect(shown.stdout).toMatch(/\\u202eOwl\n\nNot banned/);
  expect(nobody.stderr).toContain("Laurel holds nothing of");
});
