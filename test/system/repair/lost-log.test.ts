import { setTimeout as sleep } from "node:timers/promises";
import { TOPICS, type Topic } from "@laurel/shared/log";
import { shardKeys } from "@laurel/shared/rank-store";
import { upTo } from "@laurel/shared/runtime";
import { expect, test } from "vitest";
import { RankWriter } from "../../../services/settlement/src/ranks/rank-writer.ts";
import { moment, scoreOf, TestBoard, waitFor, type TestRound } from "../../support/index.ts";
import { makeKey } from "../../support/keys.ts";
import { answersOf, erase, startSite, type Site } from "./site.ts";

const REFILLS = "SELECT 1 FROM round_task WHERE kind = 'refill'";

const players = (score: number) => ["a", "b", "c", "cheat"].map((id, i) => scoreOf(id, score + i));
const idsIn = async (round: TestRound) => (await round.standings()).map(({ user_id }) => user_id);

/** Saves a round's keys in the ranking store, and gives a function that puts them back. */
async function snapshotOf(site: Site, round: TestRound) {
  const { ranks } = site;
  const definition = await site.definitionOf(round);
  const keys = upTo(definition.rules.shards).flatMap((shard) =>
    shardKeys(ranks.prefix, definition, shard),
  );
  const dumps = await ranks.use((redis) => Promise.all(keys.map((key) => redis.dumpBuffer(key))));

  return () =>
    ranks.use((redis) =>
      Promise.all(
        keys.map((key, i) =>
          dumps[i] ? redis.restore(key, 0, dumps[i], "REPLACE") : redis.unlink(key),
        ),
      ),
    );
}

test.concurrent(
  "play goes on from MySQL when Kafka's topics are lost",
  async ({ onTestFinished }) => {
    const site = await startSite();
    onTestFinished(site.remove);
    const { api, ledger } = site;

    const board = await TestBoard.create(api, { shards: 2, rewards: [{ tier: "gold", top: 1 }] });
    const seasons = await TestBoard.create(api, {
      source: { board_id: board.id, aggregate: "sum" },
    });
    const season = await seasons.openRound("season", { starts_at: moment(0) });
    const [settled, open] = [await board.openRound("settled"), await board.openRound("open")];
    await settled.post(players(10));
    // The old log's offsets must be higher than any that the new one reaches.
    for (let score = 0; score < 12; score++) await open.post(players(score));
    await api.put("/v1/profiles", { profiles: [{ user_id: "a", nickname: "Ann" }] });
    await settled.settle();
    await settled.correct({ scores: [{ user_id: "a", score: 12 }] });
    const ban = `/v1/moderation/bans/${board.id}/cheat`;
    for (let times = 0; times < 15; times++) await api.put(ban, { reason: `time ${times}` });
    expect(await site.succeed("migrate", "--new-log")).toContain("Kafka has lost nothing");
    await waitFor(async () => {
      expect([await idsIn(open), await idsIn(season)]).toEqual([
        ["c", "b", "a"],
        ["a", "c", "b"],
      ]);
      expect(await ledger.rows("SELECT 1 FROM webhook_delivery WHERE delivered_at")).toHaveLength(
        2,
      );
    });
    const [kept, revoked] = [await makeKey(api, "moderator"), await makeKey(api, "admin")];
    await api.delete(`/v1/keys/${revoked.key_id}`);
    await kept.api.post("/v1/corrections", {
      ...open.names,
      reason: "leaver left",
      restore: ["leaver", "a"],
    });
    await erase(api, "leaver");
    const auditLog = await api.list("/v1/audit-log");
    expect(auditLog[1].detail.user_ids).toEqual([null, "a"]);
    expect(JSON.stringify(auditLog)).not.toContain("leaver");

    async function expectAccessKept() {
      expect((await api.list("/v1/audit-log")).slice(-auditLog.length)).toEqual(auditLog);
      expect(await api.list("/v1/keys")).toMatchObject([kept.actor]);
      await kept.api.get("/v1/me");
      expect((await revoked.api.request("GET", "/v1/me")).body.detail).toContain("revoked");
    }
    const before = await answersOf([settled, open, season]);
    const restoreOpen = await snapshotOf(site, open);

    await site.kafka.deleteTopics({ topics: (Object.keys(TOPICS) as Topic[]).map(site.topic) });
    await waitFor(async () =>
      expect(await site.log.missingTopics()).toHaveLength(Object.keys(TOPICS).length),
    );
    const [found, refused] = await Promise.all([site.differences(), site.laurel("migrate")]);
    expect(found).toContain(
      "Kafka -: the scores topic lacks records that MySQL has read => laurel migrate --new-log",
    );
    expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--new-log") });

    await site.succeed("migrate", "--new-log");
    await waitFor(async () => expect(await answersOf([settled, open, season])).toEqual(before));
    await waitFor(expectAccessKept);

    await waitFor(() => open.post([scoreOf("b", 100), scoreOf("cheat", 200)]));
    expect(await idsIn(open)).toEqual(["b", "c", "a"]);

    // A snapshot from before the loss has higher offsets, yet no reader may be shown its order.
    await restoreOpen();
    expect(await waitFor(() => idsIn(open))).toEqual(["b", "c", "a"]);

    await api.delete(ban);
    await waitFor(async () => expect(await idsIn(open)).toEqual(["cheat", "b", "c", "a"]));
    await settled.correct({ scores: [{ user_id: "b", score: 99 }] });
    expect((await settled.waitForRevision(3)).revision).toBe(3);
    expect(await site.succeed("verify")).toContain("Kafka no longer holds all the scores");
    await waitFor(() => expect(site.receiver.requests).toHaveLength(3));
    const standings = await settled.standings();

    // The new log has all but the old scores, so losing MySQL next settles nothing from half of them.
    await api.post(`${open.path}/close`);
    await site.emptyLedger();
    expect(await site.succeed("replay")).toContain("it will never settle again");
    await waitFor(async () => expect(await settled.standings()).toEqual(standings));
    await waitFor(expectAccessKept);
    expect(await api.get(open.path)).toMatchObject({ status: "closing", revision: 0 });
    expect(await ledger.rows("SELECT user_id FROM profile")).toEqual([{ user_id: "a" }]);
    expect(await ledger.rows("SELECT 1 FROM webhook_delivery WHERE delivered_at")).toHaveLength(3);
    expect(site.receiver.requests).toHaveLength(3);
  },
);

test.concurrent(
  "a shard that was empty in a snapshot from before a new log is filled again",
  async ({ onTestFinished }) => {
    const site = await startSite();
    onTestFinished(site.remove);
    const { api, ranks } = site;

    const board = await TestBoard.create(api, { shards: 1, rank_ttl_seconds: "forever" });
    const rounds = [await board.openRound("archived"), await board.openRound("hot")];
    const restorers = new Map<TestRound, () => Promise<unknown>>();
    for (const round of rounds) {
      await new RankWriter(ranks, await site.definitionOf(round), 0).create();
      restorers.set(round, await snapshotOf(site, round));
      await round.post(players(10));
      await round.settle();
    }
    await api.post(`${board.path}/archive`, { before: moment(7200), round_id: "archived" });
    await waitFor(async () =>
      expect(await site.ledger.rows("SELECT DISTINCT round_key FROM round_score")).toHaveLength(1),
    );

    await site.kafka.deleteTopics({ topics: [site.topic("scores")] });
    await waitFor(async () => expect(await site.log.missingTopics()).toHaveLength(1));
    await site.succeed("migrate", "--new-log");

    for (const [round, restore] of restorers) {
      const [entries] = shardKeys(ranks.prefix, await site.definitionOf(round), 0);
      const held = () => ranks.use((redis) => redis.zcard(entries));
      await waitFor(async () => expect(await site.ledger.rows(REFILLS)).toEqual([]));

      await restore();
      await ranks.use((redis) => redis.unlink(`${ranks.prefix}:swept`));
      await waitFor(async () => expect(await held()).toBe(4));
    }
  },
);

test.concurrent(
  "a round whose records have partly expired never settles",
  async ({ onTestFinished }) => {
    const site = await startSite();
    onTestFinished(site.remove);
    const { api } = site;

    const board = await TestBoard.create(api, { shards: 2 });
    const [settled, cut] = [await board.openRound("settled"), await board.openRound("cut")];
    await Promise.all([settled.post(players(10)), cut.post(players(20))]);
    const published = await settled.settle();
    const standings = await settled.standings();
    await site.succeed("verify");

    const partitions = await site.kafka.fetchTopicOffsets(site.topic("scores"));
    await site.kafka.deleteTopicRecords({ topic: site.topic("scores"), partitions });
    await cut.post([scoreOf("late", 1)]);
    // With Kafka unable to vouch for them, replay must leave the older scores alone.
    expect(await site.succeed("replay")).toContain("Mended 0 differences");

    await site.emptyLedger();
    await waitFor(() => api.post(`${cut.path}/close`));
    const refused = await site.laurel("replay");
    expect(refused).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("--accept-expired"),
    });

    const output = await site.succeed("replay", "--accept-expired");
    expect(output).toContain(`Froze ${board.id}/cut`);
    expect(await api.get(settled.path)).toMatchObject({ revision: 1, digest: published.digest });
    await waitFor(async () => expect(await settled.standings()).toEqual(standings));

    const next = await board.openRound("next");
    await next.post(players(30));
    expect(await next.settle()).toMatchObject({ total: 4 });
    await sleep(500);
    expect(await api.get(cut.path)).toMatchObject({ status: "closing", revision: 0 });
    expect(await site.succeed("dead-letters")).toMatch(/cut +its round has left MySQL/);
  },
);
