import { randomInt } from "node:crypto";
import { decodeRecord, shardRecordSchema } from "@laurel/shared/log";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  api,
  children,
  freshBoard,
  modelDigest,
  modelStandings,
  moment,
  scoreOf,
  waitFor,
} from "../../support/index.ts";
import { openStores } from "../../support/stores.ts";

const stores = openStores();
const POINTS = [10, 6, 2.5];

/** Each run plays other stories. Give a failure's seed as SEED to play its story first. */
const FIRST_SEED = Number(process.env.SEED ?? randomInt(2 ** 31));
const STORIES = 8;
/** A failure is reported with the smallest story that was found in this time. */
const SHRINK_MS = 240_000;

async function seasonOf(board, aggregate, { limits = {}, ...more } = {}) {
  const points = aggregate === "points" ? POINTS : null;
  const source = { board_id: board.id, aggregate, points, ...limits };
  const seasons = await freshBoard({ source, decimals: points && 1, ...more });
  return seasons.openRound("season", { starts_at: moment(0) });
}

/** A season by plain addition over what its rounds show. */
async function recount(rounds, aggregate, { best_of, min_rounds = 1 }) {
  const pages = await Promise.all(
    rounds.map((round) => api.list(`${round.leaderboardPath}/entries?limit=1000`)),
  );
  const results = pages
    .flat()
    .map((entry) =>
      aggregate === "points" ? { ...entry, score: POINTS[entry.rank - 1] ?? 0 } : entry,
    )
    .sort((a, b) => b.score - a.score || a.finished_at.localeCompare(b.finished_at));

  const totals = [...new Set(results.map((result) => result.user_id))].flatMap((user_id) => {
    const own = results.filter((result) => result.user_id === user_id);
    if (own.length < min_rounds) return [];

    const terms = own.slice(0, aggregate === "best" ? 1 : best_of);
    const timesOf = (some) => some.map((term) => term.finished_at).sort();
    const finished_at = timesOf(terms.filter((term) => term.score)).at(-1) ?? timesOf(terms)[0];
    return { user_id, score: terms.reduce((sum, term) => sum + term.score, 0), finished_at };
  });
  return modelStandings(totals);
}

/** Logs every record of these rounds once more, in reverse: the worst that retries could do to a fold. */
async function redeliver(rounds, from) {
  const keys = await Promise.all(
    rounds.map(async (round) => (await stores.definitionOf(round)).key),
  );
  const messages = [];
  for await (const page of stores.log.scan("scores", from)) {
    for (const { partition, key, value } of page.filter((m) =>
      keys.includes(String(m.key).slice(0, 16)),
    )) {
      if (decodeRecord(shardRecordSchema, value).record.type !== "seal")
        messages.unshift({ topic: "scores", partition, key: String(key), value });
    }
  }
  expect(messages.length).toBeGreaterThan(0);
  await stores.log.append(messages);
}

const user = fc.constantFrom("a", "b", "c", "d", "e");
const score = fc.record({
  user_id: user,
  score: fc.oneof(fc.integer({ min: -2, max: 2 }), fc.nat(20)),
  finished_at: fc.nat(3).map(moment),
});
const correction = fc.oneof(
  score.map((replacement) => ({ scores: [replacement] })),
  fc
    .tuple(fc.constantFrom("remove", "hide", "restore"), user)
    .map(([kind, id]) => ({ [kind]: [id] })),
);
const count = fc.integer({ min: 1, max: 3 });
const limits = fc.record({ best_of: count, min_rounds: count }, { requiredKeys: [] });
const story = fc.record({
  limits: fc.record({
    sum: limits,
    points: limits,
    best: fc.record({ min_rounds: count }, { requiredKeys: [] }),
  }),
  rounds: fc.array(fc.array(score, { minLength: 1 }), { minLength: 2, maxLength: 3 }),
  beforeSeasonEnds: fc.array(fc.tuple(fc.nat(), correction), { maxLength: 3 }),
  afterSeasonEnds: fc.array(fc.tuple(fc.nat(), correction), { minLength: 1, maxLength: 3 }),
});

async function playStory({ limits, rounds: results, beforeSeasonEnds, afterSeasonEnds }) {
  const logStart = await stores.log.ends("scores");
  const board = await freshBoard({ ties: "shared", shards: 2 });
  const seasons = {
    sum: await seasonOf(board, "sum", { shards: 3, limits: limits.sum }),
    best: await seasonOf(board, "best", { limits: limits.best }),
  };
  const rounds = await Promise.all(results.map((_, index) => board.openRound(`r${index}`)));
  const correct = async (corrections) => {
    for (const [pick, change] of corrections) await rounds[pick % rounds.length].correct(change);
  };

  await Promise.all(
    rounds.map((round, index) => round.post(results[index]).then(() => round.settle())),
  );
  await correct(beforeSeasonEnds);
  seasons.points = await seasonOf(board, "points", { shards: 1, limits: limits.points });
  await Promise.all([seasons.sum.settle(), seasons.points.settle()]);
  await correct(afterSeasonEnds);
  await redeliver([...rounds, ...Object.values(seasons)], logStart);
  await seasons.best.settle();

  await waitFor(async () => {
    for (const [aggregate, season] of Object.entries(seasons)) {
      const expected = await recount(rounds, aggregate, limits[aggregate]);
      expect(await season.standings(), aggregate).toEqual(expected);
    }
  }, 20_000);
}

// A story mostly waits for rounds to settle, so each is a property of its own, and they run at once.
test.concurrent.for(Array.from({ length: STORIES }, (_, index) => index))(
  "after any rounds, corrections and redeliveries, a season equals a recount: story %i",
  { timeout: SHRINK_MS + 120_000 },
  (index) =>
    fc.assert(fc.asyncProperty(story, playStory), {
      seed: FIRST_SEED + index,
      numRuns: 1,
      unbiased: true,
      interruptAfterTimeLimit: SHRINK_MS,
      markInterruptAsFailure: true,
    }),
);

test.concurrent(
  "a season waits for the rounds that count, and drops those after its end",
  async () => {
    const board = await freshBoard({ grace_seconds: 600 });
    const season = await seasonOf(board, "sum");
    const slow = await board.openRound("slow", { starts_at: moment(0), ends_at: moment(10) });
    const after = await board.openRound("after");
    await Promise.all([
      slow.post([scoreOf("a", 1)]),
      after.post([scoreOf("a", 10), scoreOf("b", 5)]),
    ]);
    await after.settle();
    await waitFor(async () => expect(await season.standings()).toHaveLength(2));

    await api.post(`${season.path}/close`, { ends_at: moment(10) });
    await waitFor(async () => expect(await season.standings()).toEqual([]));
    await slow.settle();

    expect(await season.waitForRevision(1)).toMatchObject({
      revision: 1,
      digest: modelDigest(modelStandings([scoreOf("a", 1)])),
    });
  },
);

test("killing settlement in the middle of a fold changes no total", async () => {
  const board = await freshBoard();
  const round = await board.openRound();
  const scores = Array.from({ length: 40_000 }, (_, index) => scoreOf(`p${index}`, index % 977));
  await round.post(scores);
  const { digest } = await round.settle();

  const season = await seasonOf(board, "sum");
  let folded = 0;
  while (folded === 0) folded = (await season.read("/entries?limit=1")).total;
  await children.kill("settlement");

  expect(folded).toBeLessThan(scores.length);
  expect(await season.settle()).toMatchObject({ revision: 1, total: scores.length, digest });
});
