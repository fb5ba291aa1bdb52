// Hot rounds: a query API that holds whatever is read in memory must answer as any other does.
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import {
  api,
  freshRound,
  modelStandings,
  TestBoard,
  uniqueId,
  waitFor,
} from "../../support/index.ts";
import { startOwnService, type OwnService } from "../../support/own-service.ts";
import { openStores } from "../../support/stores.ts";
import { crowd, expectEveryView } from "../../support/views.ts";

const ALWAYS_HOT = { LAUREL_HOT_READS_PER_SECOND: "0.1" };
const stores = openStores();
let hot: OwnService;

beforeAll(async () => {
  hot = await startOwnService("query-api", ALWAYS_HOT);
});
afterAll(() => hot.stop());

async function metric(name, service = hot) {
  const lines = (await service.api.get("/metrics")).split("\n");
  return Number(lines.find((line) => line.startsWith(name))?.split(" ")[1] ?? 0);
}

const readsOf = (kind, service = hot) => metric(`laurel_hot_reads_total{kind="${kind}"}`, service);
const through = (service, round) => new TestBoard(service.api, round.board.id).round(round.id);

/** Gives the round as the hot copy serves it, once that reads it from memory. */
async function heat(round, kind, userId = "anyone") {
  const served = through(hot, round);
  await waitFor(async () => {
    const before = await readsOf(kind);
    await served.entryOf(userId);
    expect(await readsOf(kind)).toBeGreaterThan(before);
  });
  return served;
}

const withCountries = (scores) =>
  scores.map((score, index) => ({ ...score, attributes: { country: index % 3 ? "BR" : "NO" } }));

describe.each([
  { ties: "shared", shards: 8, subscore_order: "asc" },
  { ties: "dense", order: "asc" },
])("a round with %j", (rules) => {
  test("reads the same while it loads, moves, is corrected, settles and is revised", async () => {
    const round = await freshRound({ ...rules, keep: "latest", segments: ["country"] });
    const scores = withCountries(crowd(5000)).map(({ subscore, ...score }) =>
      rules.subscore_order ? { ...score, subscore } : score,
    );
    await round.post(scores.slice(0, 4200));

    const arriving = (async () => {
      for (let first = 4200; first < 5000; first += 100)
        await round.post(scores.slice(first, first + 100));
    })();
    const [served] = await Promise.all([heat(round, "live"), arriving]);

    async function expectViews(kind, counted) {
      await heat(round, kind);
      await expectEveryView(served, modelStandings(counted, rules), rules);
      const inNorway = counted.filter(({ attributes }) => attributes.country === "NO");
      await expectEveryView(served, modelStandings(inNorway, rules), rules, "country:NO");
      expect(await served.entryOf(counted[0].user_id)).toEqual(
        await round.entryOf(counted[0].user_id),
      );
    }

    scores[9] = { ...scores[9], score: 7, version: 1, attributes: { country: "BR" } };
    await round.post([scores[9]]);
    await round.correct({ hide: [scores[0].user_id] });
    await expectViews("live", scores.slice(1));

    await round.settle();
    await waitFor(async () => expect((await served.read("/entries?limit=1")).revision).toBe(1));
    await expectViews("settled", scores.slice(1));

    await round.correct({ hide: [scores[1].user_id] });
    await waitFor(async () => expect((await served.read("/entries?limit=1")).revision).toBe(2));
    await expectViews("settled", scores.slice(2));
  });
});

test("a write shows at once after its receipt, even if its link is lost, and the gap is mended", async () => {
  const round = await freshRound();
  await round.post([{ user_id: "ana", score: 1 }]);
  const served = await heat(round, "live");
  const gaps = await metric('laurel_hot_drops_total{reason="gap"}');
  const { key } = await stores.definitionOf(round);

  // Settlement feeds nobody while the round seems unwanted.
  process.kill(hot.child.identity!.pid, "SIGSTOP");
  try {
    await stores.ranks.use((redis) => redis.del(`${stores.ranks.prefix}:feed:1:${key}:wanted`));
    await round.post([{ user_id: "bo", score: 2 }]);
  } finally {
    process.kill(hot.child.identity!.pid, "SIGCONT");
  }
  const { receipt } = (await round.submit([{ user_id: "bo", score: 3 }])).body;
  const { entry } = await served.read(`/users/bo?after=${encodeURIComponent(receipt)}`);
  expect(entry).toMatchObject({ rank: 1, score: 3 });

  await waitFor(async () =>
    expect(await metric('laurel_hot_drops_total{reason="gap"}')).toBeGreaterThan(gaps),
  );
  await heat(round, "live");
  expect(await served.standings()).toEqual(await round.standings());
});

test("a changed profile shows, and an erased player is gone when the erasure is done", async () => {
  const [userId, live, settled] = [uniqueId("player"), await freshRound(), await freshRound()];
  const rename = (nickname) =>
    api.put("/v1/profiles", { profiles: [{ user_id: userId, nickname }] });
  for (const round of [live, settled]) await round.post([{ user_id: userId, score: 1 }]);
  await Promise.all([rename("Ana"), settled.settle()]);

  const served = [await heat(live, "live"), await heat(settled, "settled")];
  await heat(live, "profiles");
  await rename("Bo");
  await waitFor(async () => expect((await served[0].entryOf(userId)).profile.nickname).toBe("Bo"));

  const { erasure_id } = await api.post("/v1/moderation/erasures", { user_id: userId });
  await waitFor(async () => {
    for (const round of served) await round.entryOf(userId);
    expect((await api.get(`/v1/moderation/erasures/${erasure_id}`)).status).toBe("done");
  }, 120_000);

  for (const round of served) expect(await round.entryOf(userId)).toBeNull();
  await heat(settled, "settled");
  expect(await served[1].standings()).toEqual(await settled.standings());

  await live.post([{ user_id: userId, score: 2 }]);
  await waitFor(async () =>
    expect(await served[0].entryOf(userId)).toMatchObject({ profile: null }),
  );
});

test("a round that does not fit is read from the stores, by each of two processes", async () => {
  const settings = { ...ALWAYS_HOT, LAUREL_HOT_MB: "0.1", LAUREL_QUERY_PROCESSES: "2" };
  const small = await startOwnService("query-api", settings);
  onTestFinished(() => small.stop());

  const round = await freshRound();
  const scores = crowd(50).map(({ subscore: _, ...score }) => score);
  await round.post(scores);

  // Connections at the same time reach both, and one scrape counts both.
  await waitFor(async () => {
    await Promise.all(scores.map(() => through(small, round).read("/entries?fields=rank")));
    expect(await metric('laurel_hot_drops_total{reason="unfit"}', small)).toBe(2);
  });
  await expectEveryView(through(small, round), modelStandings(scores));
  expect(await readsOf("live", small)).toBe(0);
});
