import { expect, test } from "vitest";
import {
  api,
  freshRound,
  laurel,
  runCommand,
  scoreOf,
  system,
  TestBoard,
  uniqueId,
  waitFor,
} from "../../support/index.ts";

async function output(...args: string[]) {
  const { exitCode, stdout, stderr } = await laurel(args);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: "" });
  return stdout;
}

test.concurrent("a round from creation to a corrected payout", async () => {
  const board = new TestBoard(api, uniqueId());
  await output("boards", "create", board.id, "--reward", "gold=1", "--reward", "silver=50%");
  await output("open", board.id, "final");
  await board.round("final").post([scoreOf("ana", 40), scoreOf("bo", 30), scoreOf("a=b", 20)]);

  expect(await output("close", board.id, "current")).toContain("settled with 3 players");
  const ruling = ["--hide", "ana", "--set", "a=b=35", "--reason", "speed hack", "--id", "t-1"];
  expect(await output("correct", board.id, "final", ...ruling)).toContain("revision 2");

  const [boards, rounds, revisions, rewards, clash] = await Promise.all([
    output("boards"),
    output("rounds", board.id),
    output("revisions", board.id, "final"),
    output("rewards", board.id, "last_settled", "--json"),
    laurel(["boards", "create", board.id, "--ties", "dense"]),
  ]);
  expect(boards).toContain(board.id);
  expect(rounds).toMatch(/final +settled .* 2 +2\n/);
  expect(revisions).toContain("1 replaced, 1 hidden: speed hack (t-1)");
  expect(
    rewards
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { user_id: "a=b", rank: 1, tier: "gold" },
    { user_id: "ana", rank: null, tier: null },
    { user_id: "bo", rank: null, tier: null },
  ]);
  expect(clash).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("other rules") });
});

test.concurrent("top finds the local system, and prints a nickname harmlessly", async () => {
  const round = await freshRound({ decimals: 2 });
  const userId = uniqueId();
  await api.put("/v1/profiles", { profiles: [{ user_id: userId, nickname: "花\u202eevil" }] });
  await round.post([scoreOf(userId, 7.25), scoreOf("bo", 7)]);

  const table = await waitFor(async () => {
    const { stdout } = await runCommand(["top", round.board.id, "--data-dir", system.dataDir]);
    expect(stdout).toContain("花\\u202eevil");
    return stdout;
  });
  expect(table).toMatch(/2 +bo +7\.00/);
});

test.concurrent("a ban is listed and lifted, and an erasure needs a yes", async () => {
  const round = await freshRound();
  const userId = uniqueId("a/b ");
  await round.post([scoreOf(userId, 5)]);

  await output("ban", round.board.id, userId, "--reason", "bot");
  await waitFor(async () => expect(await round.entryOf(userId)).toBeNull());
  expect(await output("bans", round.board.id)).toMatch(new RegExp(`${userId} .* bot`));

  await output("unban", round.board.id, userId);
  expect((await laurel(["erase", userId])).stderr).toContain("--yes");
  await waitFor(async () => expect(await round.entryOf(userId)).toMatchObject({ rank: 1 }));

  expect(await output("erase", userId, "--yes")).toContain("Erased");
  expect(await round.entryOf(userId)).toBeNull();
});

test.concurrent("archive returns once the round has left MySQL", async () => {
  const round = await freshRound();
  await round.post([scoreOf("ana", 5)]);
  await round.settle();

  const report = await output("archive", "--before", "now", "--board", round.board.id);

  expect(report).toContain("Archived 1 round");
  expect(await api.get(round.path)).toMatchObject({ archived: true });
  expect(await output("top", round.board.id)).toMatch(/1 +ana +5/);
});

test.concurrent("a board is made with segments, and read by one", async () => {
  const board = new TestBoard(api, uniqueId());
  await output("boards", "create", board.id, "--segments", "country", "--reward", "cup=1@country");
  const round = await board.openRound();
  const from = (country) => ({ attributes: { country } });
  await round.post([scoreOf("ana", 5, from("NO")), scoreOf("bo", 4, from("BR"))]);

  const [top, list] = await Promise.all([
    output("top", board.id, "--segment", "country:BR"),
    output("top", board.id, "--segments-by", "country"),
  ]);
  expect(top).toMatch(/country:BR · 1 player\n[^]*1 +bo +4 +cup/);
  expect(list).toMatch(/country:BR +1\ncountry:NO +1/);
});

test.concurrent("a mistake gets its cause, and no stack trace", async () => {
  const [noBoard, badKey, notRunning, noWarehouse] = await Promise.all([
    laurel(["top", "no-such-board"]),
    laurel(["boards"], { env: { LAUREL_API_KEY: "not-the-key" } }),
    runCommand(["boards", "--data-dir", `${system.dataDir}/nothing-here`]),
    runCommand(["sql", "SELECT 1"], { env: { LAUREL_URL: `${system.url}/elsewhere` } }),
  ]);

  expect(noBoard.stderr).toContain("no-such-board");
  expect(badKey.stderr).toContain("LAUREL_API_KEY");
  expect(notRunning.stderr).toContain("laurel up");
  expect(noWarehouse.stderr).toContain("not to LAUREL_URL");
  for (const { exitCode, stderr } of [noBoard, badKey, notRunning, noWarehouse]) {
    expect(exitCode).toBe(1);
    expect(stderr).not.toMatch(/\n\s+at /);
  }
});
