// The wiring of the rules that decide who is paid. The rules themselves have tests without servers.
import { expect, test } from "vitest";
import {
  api,
  freshBoard,
  freshRound,
  moment,
  outcome,
  scoreOf,
  uniqueId,
  waitFor,
} from "../../support/index.ts";

test.concurrent("grace takes a late delivery, and no late play", async () => {
  const board = await freshBoard({ finish_window: "round", grace_seconds: 600 });
  const round = await board.openRound("r", { starts_at: moment(0), ends_at: moment(60) });
  await api.patch(board.path, { finish_window: "any" });

  await round.post([scoreOf("in-time", 10)]);
  for (const finished_at of [moment(-1), moment(60), undefined]) {
    const reply = await round.submit([scoreOf("outside", 99, { finished_at })]);
    expect(outcome(reply)).toBe("400 invalid_request");
  }
  await round.correct({ scores: [scoreOf("appealed", 5, { finished_at: moment(61) })] });

  expect((await round.standings()).map(({ user_id }) => user_id)).toEqual(["in-time", "appealed"]);
  expect((await api.get(round.path)).rules).toMatchObject({ finish_window: "round" });
});

test.concurrent(
  "a result worth nothing does not lose a tie, in whichever order it comes",
  async () => {
    const round = await freshRound({ keep: "sum" });
    const event = (user, score, at) =>
      scoreOf(user, score, { event_id: `e${at}`, finished_at: moment(at), attributes: { at } });

    for (const score of [event("zoe", 0, 9), event("zoe", 100, 1), event("zoe", 0, 5)]) {
      await round.post([score, event("bo", 100, 2)]);
    }

    expect(await round.entryOf("zoe")).toMatchObject({
      rank: 1,
      finished_at: moment(1),
      attributes: { at: 9 },
    });
  },
);

test.concurrent("a board is warned of until its rules are mended", async () => {
  const race = await freshBoard({ order: "asc" });
  const [path, source] = [`/v1/boards/${uniqueId()}`, { board_id: race.id, aggregate: "sum" }];

  const careless = await api.put(path, { source });
  const mended = await api.put(path, { ...careless, source: { ...source, min_rounds: 2 } });

  expect(careless.warnings).toMatchObject([{ code: "absence_wins" }]);
  expect(mended.warnings).toEqual([]);
  expect((await api.put(`${path}/rounds/r`, {})).rules).toMatchObject({ min_rounds: 2 });
});

test.concurrent("rewards repeat their prizes to keys alone, and page past the erased", async () => {
  const prize = { sku: "golden-hat" };
  const round = await freshRound({
    visibility: "public",
    rewards: [
      { tier: "gold", top: 2, prize },
      { tier: "finisher", score: 4 },
    ],
  });
  const leavers = [uniqueId(), uniqueId(), uniqueId()];
  const players = [leavers[0], "amy", leavers[1], "bo", "cheat", leavers[2], "last"];
  await round.post(players.map((id, index) => scoreOf(id, 9 - index)));
  await round.settle();
  await round.correct({ hide: ["cheat"] });
  await round.waitForRevision(2);

  for (const user_id of leavers) await api.post("/v1/moderation/erasures", { user_id });

  const payees = [
    { user_id: "amy", rank: 2, tier: "gold", prize },
    { user_id: "bo", rank: 4, tier: "finisher" },
    { user_id: "cheat", rank: null, tier: null },
  ];
  for (const limit of [1, 2, 3]) {
    await waitFor(async () =>
      expect(await api.list(`${round.leaderboardPath}/rewards?limit=${limit}`)).toEqual(payees),
    );
  }
  expect((await round.read("/rewards?limit=3")).next_cursor).toBeNull();

  const reads = ["top", "users/amy", "rewards"].map((route) => `${round.leaderboardPath}/${route}`);
  for (const path of [round.board.path, round.path, ...reads]) {
    const { body } = await api.request("GET", path, { key: null });
    expect(JSON.stringify(body), path).not.toContain(prize.sku);
  }
});
