import { expect, test } from "vitest";
import {
  api,
  freshBoard,
  freshRound,
  modelStandings,
  moment,
  outcome,
  scoreOf,
  uniqueId,
  waitFor,
} from "../../support/index.ts";
import { openStores } from "../../support/stores.ts";
import { playerToken } from "../../support/tokens.ts";
import { crowd, expectEveryView } from "../../support/views.ts";
import { erase } from "../repair/site.ts";

const stores = openStores();

const REWARDS = [
  { tier: "world", top: 3 },
  { tier: "national", top_percent: 10, segment: "country" },
  { tier: "finisher", top_percent: 60 },
];
// Most are in one country, so that its members take more than one row in MySQL.
const COUNTRIES = [...Array(12).fill("BR"), 12, "12", "a:b 'c'", "", "x".repeat(65)];

const tagged = (user, score, attributes, seconds = 0) =>
  scoreOf(user, score, { attributes, finished_at: moment(seconds) });
const brief = ({ items }) => items.map(({ rank, user_id }) => `${rank} ${user_id}`);
const from = (scores, country) => scores.filter((s) => String(s.attributes.country) === country);
const ask = (round, route, key?) => api.request("GET", round.leaderboardPath + route, { key });

async function archive(round) {
  await api.post(`${round.board.path}/archive`, { before: moment(7200), round_id: round.id });
  const { key } = await stores.definitionOf(round);
  await waitFor(async () => expect(await stores.countRows("round_group", key)).toBe(0));
}

/** Each player's tier under `REWARDS`, in board order. */
function modelTiers(scores, rules) {
  const isInShare = (standings, user, percent) => {
    const own = standings.find(({ user_id }) => user_id === user);
    const ahead = own && standings.findIndex(({ rank }) => rank === own.rank);
    return ahead < Math.ceil((standings.length * percent) / 100);
  };
  const world = modelStandings(scores, rules);
  const nations = ["BR", "12", "a:b 'c'"].map((name) => modelStandings(from(scores, name), rules));

  return world.map(({ user_id, rank }) => {
    if (rank <= 3) return { user_id, tier: "world" };
    if (nations.some((each) => isInShare(each, user_id, 10))) return { user_id, tier: "national" };
    return { user_id, tier: isInShare(world, user_id, 60) ? "finisher" : null };
  });
}

async function expectSegments(round, scores, rules) {
  const list = (route) => api.list(round.leaderboardPath + route);
  const inSegment = (name) => modelStandings(from(scores, name), rules);
  const [brazil, twelve, odd] = ["BR", "12", "a:b 'c'"].map(inSegment);

  await expectEveryView(round, brazil, rules, "country:BR");
  expect(await list("/entries?segment=country:a:b 'c'")).toMatchObject(odd);
  for (const unused of ["NO", "", "x".repeat(65)]) {
    const page = await round.read(`/entries?segment=country:${unused}`);
    expect(page).toMatchObject({ total: 0, items: [], next_cursor: null });
  }

  const sizes = await list("/segments?attribute=country&limit=2");
  expect(sizes[0]).toEqual({ value: "BR", total: brazil.length });
  expect(sizes.map(({ total }) => total)).toEqual(
    [brazil, twelve, odd].map(({ length }) => length).sort((a, b) => b - a),
  );

  const { user_id, rank } = twelve.at(-1);
  const own = `/users/${encodeURIComponent(user_id)}`;
  const { segments } = (await round.read(own)).entry;
  expect(segments.country).toEqual({ value: "12", rank, total: twelve.length });
  expect((await round.read(`${own}?segment=country:12`)).entry.segments).toEqual(segments);
  expect((await round.read(`${own}?segment=country:BR`)).entry).toBeNull();

  const tiers = modelTiers(scores, rules);
  const isTwelve = (entry) => twelve.some(({ user_id }) => user_id === entry.user_id);
  expect(await list("/entries?limit=1000&fields=user_id,tier")).toEqual(tiers);
  expect(await list("/entries?fields=user_id,tier&segment=country:12")).toEqual(
    tiers.filter(isTwelve),
  );
  if ((await round.read("/entries?limit=1")).status !== "settled") return;

  const holders = (await list("/rewards?limit=150")).filter(({ tier }) => tier !== null);
  expect(holders).toMatchObject(tiers.filter(({ tier }) => tier !== null));
}

test.concurrent.for([
  { ties: "earliest", rank_ttl_seconds: "forever" },
  { ties: "shared", rank_ttl_seconds: 1, subscore_order: "asc", shards: 3 },
  { ties: "dense", rank_ttl_seconds: "forever", order: "asc" },
])("a segment is a plain sort of its players, live, settled and archived: %j", async (rules) => {
  const segments = ["platform", "country"];
  const round = await freshRound({ ...rules, keep: "latest", segments, rewards: REWARDS });
  const spread = (scores, step) =>
    scores.map((score, index) => ({
      ...score,
      attributes: { country: COUNTRIES[(index * step) % COUNTRIES.length] },
    }));

  const first = spread(crowd(800), 1);
  const moved = spread(first.slice(0, 300), 5).map((score) => ({ ...score, version: 1 }));
  const [hidden, removed, corrected, ...others] = [...moved, ...first.slice(300)];
  for (const batch of [first, moved, first]) await round.post(batch);

  const { user_id, score, subscore, finished_at } = corrected;
  const correction = { user_id, score, subscore, finished_at, attributes: { country: 12 } };
  await round.correct({ hide: [hidden.user_id], scores: [correction] });
  await expectSegments(round, [removed, correction, ...others], rules);

  await round.settle();
  await round.correct({ remove: [removed.user_id] });
  await expectSegments(round, [correction, ...others], rules);

  await archive(round);
  await expectSegments(round, [correction, ...others], rules);
});

test.concurrent("a revision takes a national prize from the player who is overtaken", async () => {
  const rewards = [{ tier: "national", top: 1, segment: "country" }];
  const round = await freshRound({ segments: ["country"], rewards });
  await round.post([
    tagged("a", 9, { country: "BR" }),
    tagged("b", 8, {}),
    tagged("c", 7, { country: "NO" }),
    tagged("d", 6, { country: "NO" }),
  ]);
  await round.settle();
  await round.correct({ scores: [{ user_id: "b", score: 8, attributes: { country: "NO" } }] });

  expect(await api.list(`${round.leaderboardPath}/rewards?limit=1`)).toEqual([
    { user_id: "a", rank: 1, tier: "national" },
    { user_id: "b", rank: 2, tier: "national" },
    { user_id: "c", rank: null, tier: null },
  ]);
});

test.concurrent("a round keeps its segments, and a tier pays nobody in one without", async () => {
  const round = await freshRound();
  const rewards = [{ tier: "national", top: 1, segment: "country" }];
  const warned = await api.patch(round.board.path, { rewards });
  const saved = await api.patch(round.board.path, { segments: ["country"] });
  await round.post([tagged("a", 1, { country: "BR" })]);
  await round.settle();

  expect([warned.warnings, saved.warnings]).toMatchObject([[{ code: "no_such_segment" }], []]);
  expect((await round.read("/rewards")).items).toEqual([]);
  expect((await ask(round, "/top?segment=country:BR")).body.detail).toMatch(/not segmented/);
});

test.concurrent("an erased player's place keeps its segments, and no other attribute", async () => {
  const leaver = uniqueId("leaver");
  const round = await freshRound({ segments: ["country"], rank_ttl_seconds: 1 });
  const source = { board_id: round.board.id, aggregate: "sum" };
  const seasons = await freshBoard({ source, segments: ["platform"] });
  const season = await seasons.openRound("all", { starts_at: moment(0) });
  const attributes = { country: "BR", platform: "pc", city: "Natal" };
  await round.post([tagged(leaver, 9, attributes), tagged("b", 8, attributes), scoreOf("c", 1)]);
  await round.settle();
  await season.settle();
  // The season keeps its own segments, whatever its board has by now.
  await api.patch(seasons.path, { segments: ["city"] });

  await erase(api, leaver);
  await round.correct({ remove: ["c"] });
  await season.waitForRevision(2);
  await archive(round);

  const kept = { country: "BR", platform: "pc" };
  for (const [read, segment] of [
    [round, "country:BR"],
    [season, "platform:pc"],
  ]) {
    const { items } = await read.read(`/entries?segment=${segment}&fields=user_id,attributes`);
    expect(items).toEqual([
      { user_id: expect.stringMatching(/^erased:/), attributes: kept },
      { user_id: "b", attributes },
    ]);
  }
});

test.concurrent("a stream follows one segment, and settles with its total", async () => {
  const round = await freshRound({ segments: ["country"], visibility: "public" });
  await round.post([tagged("a", 9, { country: "NO" }), tagged("b", 8, { country: "BR" })]);
  const response = await fetch(`${api.url}${round.leaderboardPath}/stream?segment=country:BR`);
  await round.settle();

  const events = [...(await response.text()).matchAll(/data: (.*)/g)].map(([, d]) => JSON.parse(d));
  expect(brief(events[0])).toEqual(["1 b"]);
  expect(events.at(-1)).toMatchObject({ status: "settled", total: 1 });
});

test.concurrent("everyone sees public attributes, and a key that names them sees all", async () => {
  const round = await freshRound({ visibility: "public", public_attributes: ["ghost"] });
  const [all, open] = [{ ghost: "replay-7", city: "Lyon" }, { ghost: "replay-7" }];
  await round.post([tagged("a", 2, all), tagged("b", 1, { city: "Oslo" })]);
  const token = await playerToken({ sub: "a" });
  const shown = async (route, key?) => {
    const { items, entry } = (await ask(round, route, key)).body;
    return (items ?? [entry]).map(({ attributes }) => attributes);
  };

  for (const step of [() => {}, () => round.settle()]) {
    await step();
    await waitFor(async () => expect(await shown("/top?fields=attributes")).toEqual([open, null]));
    expect(await shown("/entries")).toEqual([open, null]);
    expect(await shown("/entries?fields=attributes", token)).toEqual([open, null]);
    expect(await shown("/users/a/around?fields=attributes")).toEqual([all, { city: "Oslo" }]);
    expect([await shown("/users/a", null), await shown("/users/a", token)]).toEqual([
      [open],
      [all],
    ]);
  }

  await api.patch(round.board.path, { public_attributes: null });
  await waitFor(async () => expect(await shown("/top", null)).toEqual([undefined, undefined]));
  for (const [route, key] of [["/top"], ["/stream"], ["/entries", token]]) {
    const { body } = await ask(round, `${route}?fields=rank,attributes`, key);
    expect(body).toMatchObject({ code: "invalid_request", errors: [{ path: "fields" }] });
  }
});

test.concurrent("previous_rank is the rank in the round that ended last before", async () => {
  const board = await freshBoard({ segments: ["country"] });
  const play = async (id, order, endsAt?) => {
    const round = await board.openRound(id, { starts_at: moment(0) });
    const country = (user) => (user === "a" ? "NO" : "BR");
    await round.post([...order].map((user, at) => tagged(user, -at, { country: country(user) })));
    if (endsAt) await api.post(`${round.path}/close`, { ends_at: moment(endsAt) });
    if (endsAt) await round.waitForRevision(1);
    return round;
  };
  const second = await play("second", "abc", 20);
  const first = await play("first", "cb", 10);
  const open = await play("open", "dcba");
  const ranksIn = async (round, route) =>
    (await round.read(`${route}fields=previous_rank`)).items.map((item) => item.previous_rank);

  expect(await ranksIn(first, "/entries?")).toEqual([null, null]);
  expect(await ranksIn(second, "/top?")).toEqual([null, 2, 1]);
  expect(await ranksIn(open, "/top?")).toEqual([null, 3, 2, 1]);
  expect(await ranksIn(open, "/top?segment=country:BR&")).toEqual([null, 2, 1]);
  expect((await open.read("/top")).items[1]).not.toHaveProperty("previous_rank");
  expect(await second.read("/export?fields=user_id,previous_rank")).toBe(
    "user_id,previous_rank\na,\nb,2\nc,1\n",
  );
});

test.concurrent("bad segments get a 400 that names the cause", async () => {
  const round = await freshRound({ segments: ["country"] });
  await round.post([tagged("a", 2, { country: "BR" }), tagged("b", 1, { country: "BR" })]);
  const { next_cursor } = await round.read("/entries?limit=1&segment=country:BR");

  for (const [segments, cause] of [
    [["a", "b", "c", "d", "e"], /at most 4/],
    [["a", "a"], /once/],
    [["a:b"], /no colon/],
    [[""], /must name an attribute/],
  ]) {
    const reply = await api.request("PATCH", round.board.path, { body: { segments } });
    expect([outcome(reply), reply.body.detail]).toEqual([
      "400 invalid_request",
      expect.stringMatching(cause),
    ]);
  }
  for (const [route, cause] of [
    ["/top?segment=BR", /a colon/],
    ["/export?segment=city:Lyon", /"city".*"country"/],
    ["/segments?attribute=city", /"city"/],
    [`/entries?cursor=${next_cursor}`, /another segment/],
    ["/rewards?segment=country:BR", /segment/],
  ]) {
    const reply = await ask(round, route);
    expect([outcome(reply), reply.body.detail]).toEqual([
      "400 invalid_request",
      expect.stringMatching(cause),
    ]);
  }
});
