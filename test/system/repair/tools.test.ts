// The tests share one site and run in order: each leaves its stores in agreement.
import { definitionMessage, shardMessage } from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { shardKeys } from "@laurel/shared/rank-store";
import { afterAll, beforeAll, expect, test } from "vitest";
import { moment, scoreOf, TestBoard, waitFor, type TestRound } from "../../support/index.ts";
import { answersOf, erase, startSite, type Site } from "./site.ts";

const SETTLED = ["standing", "history", "copy", "accepted", "revised", "archived", "top", "old"];
const OPEN = ["score", "lookup", "order", "ghost", "wiped"];

const QUIET = { notify: false };

let site: Site;
let board: TestBoard;
const rounds: Record<string, TestRound> = {};
const keys: Record<string, string> = {};
const everyAnswer = () => answersOf(Object.values(rounds));
const weeks: TestRound[] = [];
const everyCohort = () => Promise.all(weeks.map((week) => week.read("/export")));

function scores(count: number) {
  const names = ["leaver", "cheat", "é'🏆\\", ...Array.from({ length: count }, (_, i) => `p${i}`)];
  return names.map((id, i) =>
    scoreOf(id, id === "leaver" ? 20 : i % 7, { event_id: "m1", attributes: { level: i } }),
  );
}

beforeAll(async () => {
  site = await startSite();
  const { api, kafka } = site;
  // Kafka compacts these topics while the other tests run.
  const config = {
    "segment.ms": "100",
    "min.cleanable.dirty.ratio": "0",
    "cleanup.policy": "compact",
  };
  const configEntries = Object.entries(config).map(([name, value]) => ({ name, value }));
  const topics = [site.topic("definitions"), site.topic("profiles")];
  const resources = topics.map((name) => ({ type: 2, name, configEntries }));
  // A writer checks a topic once, and would refuse one with these settings.
  await site.log.checkTopics(["definitions"]);
  await kafka.alterConfigs({ validateOnly: false, resources });

  const rewards = [{ tier: "gold", top: 3 }];
  board = await TestBoard.create(api, { keep: "sum", shards: 2, rewards });
  const seasons = await TestBoard.create(api, { source: { board_id: board.id, aggregate: "sum" } });
  const dense = await TestBoard.create(api, { ties: "dense", keep: "latest" });
  rounds.season = await seasons.openRound("season", { starts_at: moment(0) });
  rounds.dense = await dense.openRound("dense");
  for (const id of [...SETTLED, ...OPEN]) rounds[id] = await board.openRound(id);
  for (const [id, round] of Object.entries(rounds)) keys[id] = (await site.definitionOf(round)).key;

  const played = ["dense", ...SETTLED, ...OPEN];
  await Promise.all(played.map((id) => rounds[id]!.post(scores(id === "archived" ? 150 : 10))));
  const profiles = ["leaver", "p1"].map((user_id) => ({ user_id, nickname: `Nick ${user_id}` }));
  await api.put("/v1/profiles", { profiles });
  await Promise.all(SETTLED.map((id) => rounds[id]!.settle()));

  for (const round_id of ["archived", "top", "old"]) {
    await api.post(`${board.path}/archive`, { before: moment(7200), round_id });
  }
  await api.put(`/v1/moderation/bans/${board.id}/cheat`, { reason: "a test" });
  await rounds.revised!.correct({ scores: [{ user_id: "p1", score: 50 }], hide: ["p2"] });
  await rounds.score!.correct({ remove: ["p3"] });
  await erase(api, "leaver");
  await api.put("/v1/profiles", { profiles: profiles.slice(1) });
  await waitFor(async () => {
    expect(await site.ledger.rows("SELECT kind FROM round_task WHERE kind <> 'tidy'")).toEqual([]);
  });
});

afterAll(() => site?.remove());

test("verify finds nothing after bans, an erasure and archiving, while scores pour in", async () => {
  const busy = await (await TestBoard.create(site.api, { keep: "sum", shards: 3 })).openRound();
  let isDone = false;
  const posting = (async () => {
    for (let match = 0; !isDone; match++) {
      const batch = Array.from({ length: 50 }, (_, i) => `p${(match * 7 + i) % 300}`);
      await busy.submit(batch.map((id) => scoreOf(id, match, { event_id: `m${match % 9}` })));
    }
  })();

  const output = await site.succeed("verify").finally(() => (isDone = true));
  await posting;
  await site.api.delete(busy.board.path);

  expect(output).toBe("The stores agree.\n");
  expect((await site.laurel("verify", "--board", "typo")).stderr).toMatch(/no board "typo"/);
});

test("verify names each wrong entry of the ranking store, and rebuild cures it", async () => {
  const keysOf = async (id: string) => {
    const round = await site.definitionOf(rounds[id]!);
    return shardKeys(site.ranks.prefix, round, shardOf("p1", round.rules.shards));
  };
  const [lookup, order, ghost, wiped, dense] = await Promise.all(
    ["lookup", "order", "ghost", "wiped", "dense"].map(keysOf),
  );
  const before = await everyAnswer();

  await site.ranks.use(async (redis) => {
    const value = (await redis.hget(lookup![1]!, "p1"))!;
    await redis.hset(lookup![1]!, "p1", `\x01${value.slice(1)}`);
    await redis.zincrby(order![0]!, 1, `${value.slice(0, 16)}p1`);
    await redis.zadd(ghost![0]!, 0, `${value.slice(0, 16)}ghost`);
    await redis.hset(ghost![1]!, "ghost", value);
    await redis.hincrby(ghost![2]!, "size", 1);
    await redis.unlink(wiped![1]!);
    await redis.hincrby(dense![4]!, (await redis.hkeys(dense![4]!))[0]!, 1);
  });

  expect((await site.differences()).sort()).toEqual([
    "Redis dense: the distinct scores are wrong => laurel rebuild",
    'Redis ghost: "ghost" should hold no rank => laurel rebuild',
    'Redis lookup: the player lookup is wrong for "p1" => laurel rebuild',
    'Redis order: the ordered set is wrong for "p1" => laurel rebuild',
    `Redis wiped: shard ${shardOf("p1", 2)} is broken => laurel rebuild`,
  ]);
  expect(await site.succeed("rebuild")).toBe("Refilled 15 rounds.\n");
  expect(await site.differences()).toEqual([]);
  expect(await everyAnswer()).toEqual(before);
});

test("verify names a wrong row in each table, and replay cures it without a revision", async () => {
  const { ledger, warehouse } = site;
  const before = await everyAnswer();
  const raise = (table: string, id: string, more = "") =>
    ledger.run(`UPDATE ?? SET score = score + 1 WHERE round_key = ? AND user_id = 'p3' ${more}`, [
      table,
      keys[id],
    ]);
  const alter = (statement: string, parameters: Record<string, unknown>) =>
    warehouse.run(`ALTER TABLE ${statement}`, parameters, { settings: { mutations_sync: "1" } });
  const alterCopy = async (id: string, change: string, position: number) => {
    const held = await warehouse.heldRevision(await site.definitionOf(rounds[id]!));
    const where = "WHERE copy_id = {copyId:UInt64} AND position = {position:UInt32}";
    await alter(`standing_rows ${change} ${where}`, { copyId: held!.copyId, position });
  };

  await ledger.run("UPDATE round_score SET score = 99 WHERE round_key = ? AND user_id = 'p1'", [
    keys.score,
  ]);
  await ledger.run("DELETE FROM round_score_event WHERE round_key = ? AND user_id = 'p3'", [
    keys.order,
  ]);
  await raise("round_standing", "standing");
  await raise("user_score_history", "history");
  await raise("round_score", "season");
  await raise("round_standing", "top");
  await ledger.run("UPDATE profile SET profile = '{}'");
  await ledger.run("DELETE FROM ban");
  await ledger.run(
    "UPDATE board SET definition = JSON_SET(definition, '$.title', 'x') WHERE live_id = ?",
    [board.id],
  );
  await alterCopy("copy", "UPDATE subscore = 1", 2);
  await alterCopy("archived", "DELETE", 120);
  // As in a backup of ClickHouse from before the erasure.
  await alterCopy("old", "UPDATE user_id = 'leaver'", 1);
  await alter("accepted_rows UPDATE score = 77 WHERE round_key = {key:String} AND user_id = 'p3'", {
    key: keys.accepted,
  });

  const [found, dryRun, scoped] = await Promise.all([
    site.differences(),
    site.laurel("replay", "--dry-run"),
    site.differences("--board", rounds.season!.board.id, "--round", "season"),
  ]);
  const season = 'MySQL season: scores differ from the log for "p3"';
  expect
    .soft(found.sort())
    .toEqual(
      [
        "ClickHouse accepted: its 12 accepted rows differ from the log's 12",
        "ClickHouse archived: the standings of archived revision 1 are missing or wrong",
        `ClickHouse copy: standings differ from MySQL's for "p3"`,
        "ClickHouse old: the standings of archived revision 1 are missing or wrong",
        `MySQL -: bans differ from the log: "${board.id}/cheat"`,
        `MySQL -: boards, rounds and webhooks differ from the log: "${board.id}"`,
        'MySQL -: profiles differ from the log: "p1"',
        'MySQL history: history differs from the scores for "p3"',
        'MySQL order: scores differ from the log for "p3"',
        'MySQL score: scores differ from the log for "p1"',
        season,
        'MySQL standing: standings differ from the scores for "p3"',
        'MySQL top: the Top 100 differs from ClickHouse for "p3"',
      ].map((line) => `${line} => laurel replay`),
    );
  expect.soft(scoped).toContain(`${season} => laurel replay`);
  expect.soft(scoped.filter((line) => !line.startsWith("MySQL season:"))).toEqual([]);
  expect.soft(dryRun.stdout).toContain("Found 13 differences. Nothing was changed.");

  // Reading the log again for the accepted rows repeats the erasure, which cures "old" on the way.
  expect(await site.succeed("replay")).toContain("Mended 12 differences. The stores agree.");
  expect(await everyAnswer()).toEqual(before);
  const traces =
    "SELECT 1 FROM standings WHERE user_id = 'leaver' UNION ALL SELECT 1 FROM accepted WHERE user_id = 'leaver'";
  expect(await warehouse.rows(traces)).toEqual([]);
});

test("verify finds wrong rewards and a withdrawal that was never logged, and replay cures them", async () => {
  const { api, ledger } = site;
  const prizes = await TestBoard.create(api, { shards: 1, rewards: [{ tier: "gold", top: 1 }] });
  const seasons = await TestBoard.create(api, {
    source: { board_id: prizes.id, aggregate: "sum" },
  });
  const season = await seasons.openRound("cup");
  const played = [await prizes.openRound("holders", QUIET), await prizes.openRound("lost", QUIET)];
  for (const round of played) await round.post([scoreOf("first", 2), scoreOf("second", 1)]);
  await Promise.all(played.map((round) => round.settle()));
  await waitFor(async () => expect((await season.entryOf("first"))?.score).toBe(4));

  const [holders, lost, target] = await Promise.all([...played, season].map(site.definitionOf));
  // The end of the next fold is logged without the rest, so the season keeps the first revision.
  const end = { type: "fold-end", source: holders.key, version: 2 };
  await site.log.append([0, 1, 2, 3].map((shard) => shardMessage(target, shard, end)));
  await Promise.all(played.map((round) => round.correct({ hide: ["first"] })));
  await waitFor(async () => expect((await season.entryOf("first"))?.score).toBe(2));
  const rewards = () =>
    Promise.all(played.map((round) => api.list(`${round.leaderboardPath}/rewards`)));
  const before = await rewards();

  await ledger.run("DELETE FROM round_reward_holder WHERE round_key = ? AND user_id = 'second'", [
    holders.key,
  ]);
  await ledger.run("UPDATE round_lost_reward SET user_id = 'ghost' WHERE round_key = ?", [
    lost.key,
  ]);

  const found = await Promise.all(
    [prizes, seasons].map(({ id }) => site.differences("--board", id)),
  );
  expect(found.flat()).toEqual(
    [
      `MySQL -: reward holders differ from the log: "${prizes.id}/holders/second"`,
      'MySQL lost: lost rewards differ from the standings for "first", "ghost"',
      'MySQL cup: totals count round "holders" for "first", who should not count there',
    ].map((line) => `${line} => laurel replay`),
  );

  expect(await site.succeed("replay")).toContain("Mended 3 differences. The stores agree.");
  await waitFor(async () => expect(await rewards()).toEqual(before));
  expect(await season.standings()).toMatchObject([{ user_id: "second", score: 2 }]);
});

test("verify finds wrong segments in each store, and the tools cure them", async () => {
  const { api, ledger, ranks } = site;
  const rewards = [{ tier: "national", top: 1, segment: "country" }];
  const nations = await TestBoard.create(api, { ties: "dense", segments: ["country"], rewards });
  const ids = ["sizes", "ties", "order", "members", "paid"];
  const played = await Promise.all(ids.map((id) => nations.openRound(id, QUIET)));
  const posted = ["BR", "BR", "NO"].map((country, i) =>
    scoreOf(`p${i}`, i, { attributes: { country } }),
  );
  await Promise.all(played.map((round) => round.post(posted)));
  await Promise.all(played.slice(3).map((round) => round.settle()));

  const answers = () =>
    Promise.all([
      ...played.map((round) => api.list(`${round.leaderboardPath}/entries?segment=country:BR`)),
      api.list(`${played[4].leaderboardPath}/rewards`),
    ]);
  const before = await answers();
  const [sizes, ties, order, members, paid] = await Promise.all(played.map(site.definitionOf));
  const keysOf = (round) => shardKeys(ranks.prefix, round, 0).slice(5);

  await ranks.use(async (redis) => {
    await redis.zincrby(keysOf(sizes)[1], 1, "BR");
    await redis.hincrby(keysOf(ties)[3], (await redis.hkeys(keysOf(ties)[3]))[0], 1);
    await redis.zincrby(
      keysOf(order)[0],
      1,
      (await redis.zrange(keysOf(order)[0], 0, -1)).find((key) => key.endsWith("p1")),
    );
  });
  await ledger.run("UPDATE round_group SET positions = '1,2' WHERE round_key = ?", [members.key]);
  await ledger.run("UPDATE round_reward_position SET positions = '1,3' WHERE round_key = ?", [
    paid.key,
  ]);

  expect((await site.differences("--board", nations.id)).sort()).toEqual([
    "MySQL members: the groups' members differ from the scores => laurel replay",
    "MySQL paid: the list of who holds a tier differs from the standings => laurel replay",
    'Redis order: the ordered set is wrong for "p1" => laurel rebuild',
    "Redis sizes: the groups of shard 0 are wrong => laurel rebuild",
    "Redis ties: the groups of shard 0 are wrong => laurel rebuild",
  ]);
  await site.succeed("rebuild", "--board", nations.id);
  expect(await site.succeed("replay", "--board", nations.id)).toContain("The stores agree.");
  await waitFor(async () => expect(await answers()).toEqual(before));
});

test("a result that was published from a wrong row is cured by a new revision", async () => {
  const round = rounds.revised!;
  await site.ledger.run(
    "UPDATE round_score SET score = 99 WHERE round_key = ? AND user_id = 'p4'",
    [keys.revised],
  );
  await round.correct({ restore: ["p2"] });
  expect((await round.standings())[0]).toMatchObject({ user_id: "p4", score: 99 });

  const output = await site.succeed("replay", "--board", board.id, "--round", round.id);

  expect(output).toContain("the scores do not give the digest of revision 3");
  expect((await round.waitForRevision(4)).revision).toBe(4);
  expect((await round.standings())[0]).toMatchObject({ user_id: "p1", score: 50 });
});

test("replay mends a revision and a result that cannot be read", async () => {
  const before = await everyAnswer();
  const damage =
    "UPDATE ?? SET definition = JSON_REMOVE(definition, '$.total') WHERE round_key = ?";
  await site.ledger.run(damage, ["round_revision", keys.standing]);
  await site.ledger.run(damage, ["round_result", keys.history]);

  expect(await site.succeed("replay", "--board", board.id)).toContain("Mended 2 differences");
  expect(await everyAnswer()).toEqual(before);
});

test("replay leaves a shard alone if MySQL has had records that the log lacks", async () => {
  const { ledger } = site;
  const [roundKey, scope] = [keys.ghost, ["--board", board.id, "--round", "ghost"]];
  const where = "WHERE round_key = ? AND shard = 0";
  await ledger.run(`UPDATE round_shard SET applied_offset = applied_offset + 1 ${where}`, [
    roundKey,
  ]);
  await ledger.run(
    "INSERT INTO round_score (round_key, shard, user_id, listed, hidden) VALUES (?)",
    [[roundKey, 0, "only-here", false, true]],
  );

  const { exitCode, stdout } = await site.laurel("replay", ...scope);
  const kept = await ledger.run(`DELETE FROM round_score ${where} AND user_id = 'only-here'`, [
    roundKey,
  ]);
  await ledger.run(`UPDATE round_shard SET applied_offset = applied_offset - 1 ${where}`, [
    roundKey,
  ]);

  expect(stdout).toContain("the log lacks the last record that shard 0 has had");
  expect([exitCode, kept]).toEqual([1, 1]);
});

test("dead letters are counted and listed, and retried only if they can now be used", async () => {
  const round = rounds.lookup!;
  const scores = [["late", 500, Date.now(), null, 0, 0, "m9", 0]];
  const message = shardMessage(await site.definitionOf(round), shardOf("late", 2), {
    type: "scores",
    scores,
  });
  const partition = 1 - message.partition;
  const offsets = await site.log.append([
    { ...message, partition, value: "\x1b[2J not JSON" },
    { ...message, partition },
  ]);
  const [garbled, misplaced] = offsets.map((offset) => `scores:${partition}:${offset}`);

  expect(await site.differences()).toEqual([
    `Kafka -: 2 dead letters: "${garbled}", "${misplaced}" => laurel dead-letters`,
  ]);
  expect(await site.succeed("dead-letters")).toMatch(
    /not JSON\n.* lookup +it is on the wrong partition/,
  );

  const retry = await site.laurel("dead-letters", "retry");
  expect(retry).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(`Kept ${garbled}`) });
  await waitFor(async () => expect(await round.entryOf("late")).toMatchObject({ rank: 1 }));

  await site.succeed("dead-letters", "drop", garbled!);
  expect(await site.succeed("dead-letters")).toBe("No dead letters.\n");
});

test("verify names a wrong cohort, division and count of seats, and replay cures them", async () => {
  const { api, ledger } = site;
  const league = { divisions: ["low", "high"], cohort_size: 4, promote: 1 };
  const ladder = await TestBoard.create(api, { league, shards: 2 });
  const players = [{ user_id: "p9", division: "high" }];
  const played = scores(10).slice(2);
  await api.put(`/v1/moderation/divisions/${ladder.id}`, { players });

  const first = await ladder.openRound("week-1", QUIET);
  await first.post(played);
  await api.post(`${first.path}/close`);
  const second = await ladder.openRound("week-2", QUIET);
  await second.post(played.slice(0, 5));
  await first.waitForRevision(1);
  const untilPlaced = () =>
    waitFor(async () => expect(await second.read("/export")).not.toContain(",,"));
  await untilPlaced();
  await second.post(played.slice(5, 8));
  await untilPlaced();
  weeks.push(first, second);

  const before = await everyCohort();
  const { key } = await site.definitionOf(second);
  const damage = "UPDATE round_score SET ? WHERE round_key = ? AND user_id = ?";
  await ledger.run(damage, [{ cohort: 3200 }, key, "p1"]);
  await ledger.run(damage, [{ next_division: null }, key, "p9"]);
  await ledger.run(
    "UPDATE round_shard SET league = JSON_SET(league, '$.seated[0]', 99) WHERE round_key = ? AND shard = 0",
    [key],
  );
  await ledger.run("DELETE FROM league_assignment");

  const found = (await site.differences("--board", ladder.id)).join("\n");
  expect(found).toMatch(/assigned divisions differ from the log: .*p9/);
  expect(found).toMatch(/week-2: scores differ from the log for .*"p1"/);
  expect(found).toMatch(/week-2: shard 0 differs from the log in its placing of players/);

  await site.succeed("replay", "--board", ladder.id);
  expect(await everyCohort()).toEqual(before);
  expect((await second.read("/users/p9/cohort")).division).toBe("high");

  // As a gateway leaves it that died before it could tell the round that had just started.
  const { incarnation, key: follows } = await site.definitionOf(first);
  const late = { type: "assignment", incarnation, follows, userId: "late", division: 1 } as const;
  await site.log.append([definitionMessage(late)]);
  expect(await site.differences("--board", ladder.id)).toEqual([
    'MySQL week-2: divisions differ from what round "week-1" left for "late" => laurel replay',
  ]);
  await site.succeed("replay", "--board", ladder.id);
  expect((await second.read("/users/late/cohort")).division).toBe("high");
});

test("an emptied MySQL comes back the same from a compacted log, and sends no old webhook", async () => {
  await waitFor(async () => {
    for (const topic of ["definitions", "profiles"] as const) {
      for await (const messages of site.log.scan(topic)) {
        expect(messages.map(({ value }) => String(value)).join()).not.toContain("Nick leaver");
        expect(messages.map(({ value }) => String(value)).join()).not.toContain(
          '"userId":"leaver","req',
        );
      }
    }
  });
  const [before, cohorts] = [await everyAnswer(), await everyCohort()];
  const sent = site.receiver.requests.length;
  expect(sent).toBe(SETTLED.length + 3);

  await site.emptyLedger();
  await site.succeed("replay");

  await waitFor(async () => expect(await everyAnswer()).toEqual(before));
  await waitFor(async () => expect(await everyCohort()).toEqual(cohorts));
  expect(JSON.stringify(before)).not.toContain("leaver");
  expect(await site.ledger.rows("SELECT user_id FROM profile")).toEqual([{ user_id: "p1" }]);
  await waitFor(async () => {
    expect(await site.ledger.rows("SELECT 1 FROM round_task WHERE kind = 'announce'")).toEqual([]);
  });
  expect(
    await site.ledger.rows("SELECT 1 FROM webhook_delivery WHERE delivered_at IS NULL"),
  ).toEqual([]);
  expect(site.receiver.requests).toHaveLength(sent);
});

test("replay gives ClickHouse an archived round of teams back", async () => {
  const { api, ledger, warehouse } = site;
  const raids = await TestBoard.create(api, { shards: 1 });
  const source = { board_id: raids.id, aggregate: "sum", team: "clan" };
  const clans = await TestBoard.create(api, { source });
  const [war, raid] = [await clans.openRound("war", QUIET), await raids.openRound("raid", QUIET)];
  // More teams than the Top 100 that MySQL keeps.
  await raid.post(
    Array.from({ length: 150 }, (_, i) => scoreOf(`p${i}`, i, { attributes: { clan: i % 110 } })),
  );
  await war.correct({ hide: ["p1", "clan:2"] });
  await raid.settle();
  await war.settle();
  const before = await war.standings();

  const round = await site.definitionOf(war);
  await api.post(`${clans.path}/archive`, { before: moment(7200) });
  const rows = () => ledger.rows("SELECT 1 FROM round_score WHERE round_key = ?", [round.key]);
  await waitFor(async () => expect(await rows()).toEqual([]));
  await warehouse.run(
    "ALTER TABLE standing_rows DELETE WHERE copy_id = {copyId:UInt64} AND position = 105",
    { copyId: (await warehouse.heldRevision(round))!.copyId },
    { settings: { mutations_sync: "1" } },
  );

  expect(await site.succeed("replay", "--board", clans.id)).toContain("The stores agree.");
  await waitFor(async () => expect(await war.standings()).toEqual(before));
});
