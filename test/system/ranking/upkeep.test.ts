// What settlement does without being asked: refilling, expiring and deleting.
import { readListed } from "@laurel/shared/ledger";
import { expect, test } from "vitest";
import { api, freshRound, modelStandings, outcome, scoreOf, waitFor } from "../../support/index.ts";
import { openStores } from "../../support/stores.ts";
import { crowd, expectEveryView } from "../../support/views.ts";

const stores = openStores();
const countKeys = (keys) => stores.ranks.use((redis) => redis.exists(keys));

test.concurrent.for([{ shards: 3 }, { ties: "dense" }])(
  "a lost key is noticed by the next read, and refilled: %j",
  async (rules) => {
    const round = await freshRound(rules);
    const scores = crowd(5000);
    await round.post(scores);

    const [entries] = await stores.rankKeysOf(round);
    await stores.ranks.use((redis) => redis.del(entries));

    expect(outcome(await api.request("GET", `${round.leaderboardPath}/entries`))).toBe(
      "503 rebuilding",
    );
    await waitFor(() => round.read("/entries"));
    await expectEveryView(round, modelStandings(scores, rules));
  },
);

test.concurrent("a shard that went back in time is noticed, though no score follows", async () => {
  const round = await freshRound({ shards: 1 });
  await round.post([scoreOf("a", 1)]);
  const [entries, players, marker] = await stores.rankKeysOf(round);
  const before = await stores.ranks.use((redis) => redis.hgetall(marker));
  await round.post([scoreOf("b", 2)]);

  await stores.ranks.use((redis) =>
    Promise.all([redis.zpopmin(entries), redis.hdel(players, "b"), redis.hset(marker, before)]),
  );
  await waitFor(async () => expect(await round.standings()).toHaveLength(2));
});

test.concurrent(
  "while a round cannot be refilled, its top is the last good one, marked stale",
  async () => {
    const round = await freshRound({ shards: 1 });
    await round.post([scoreOf("a", 1)]);
    await round.read("/top");
    const [{ key }, keys] = [await stores.definitionOf(round), await stores.rankKeysOf(round)];

    await stores.ledger.transaction(async (sql) => {
      await sql.rows("SELECT 1 FROM round_shard WHERE round_key = ? FOR UPDATE", [key]);
      await stores.ranks.use((redis) => redis.del(keys));
      await waitFor(async () =>
        expect(await round.read("/top")).toMatchObject({ stale: true, total: 1 }),
      );
    });
    await waitFor(async () =>
      expect(await round.read("/top")).toMatchObject({ stale: false, total: 1 }),
    );
  },
);

test.concurrent(
  "a settled round leaves the ranking store after its time, and still reads",
  async () => {
    const round = await freshRound({ shards: 1, rank_ttl_seconds: 1 });
    await round.post([scoreOf("a", 1)]);
    const keys = await stores.rankKeysOf(round);
    expect(await countKeys(keys)).toBe(3);
    await round.settle();

    await waitFor(async () => expect(await countKeys(keys)).toBe(0));
    await round.correct({ scores: [{ user_id: "a", score: 2 }] });
    expect([(await round.entryOf("a")).score, await countKeys(keys)]).toEqual([2, 0]);
    expect(
      await stores.ledger.rows("SELECT user_id, score FROM round_top100 WHERE board_id = ?", [
        round.board.id,
      ]),
    ).toEqual([{ user_id: "a", score: 2 }]);
  },
);

test.concurrent(
  "a deleted board leaves nothing behind, and starts empty when made again",
  async () => {
    const round = await freshRound({ shards: 1, keep: "sum", rewards: [{ tier: "gold", top: 1 }] });
    await round.post([scoreOf("a", 1, { event_id: "m" })]);
    await round.settle();
    await round.correct({ hide: ["a"] });
    const [{ key }, keys] = [await stores.definitionOf(round), await stores.rankKeysOf(round)];
    const tables = await stores.ledger.rows(
      "SELECT table_name AS name FROM information_schema.columns WHERE table_schema = DATABASE() AND column_name = 'round_key'",
    );

    await api.delete(round.board.path);
    await api.put(round.board.path);
    await round.board.openRound(round.id);
    await api.untilCopiesAgree();
    await round.post([scoreOf("b", 1)]);

    expect(await round.standings()).toEqual(modelStandings([scoreOf("b", 1)]));
    await waitFor(async () => {
      for (const { name } of tables) expect(await stores.countRows(name, key), name).toBe(0);
      expect(await countKeys(keys)).toBe(0);
    });
  },
);

test.concurrent(
  "a few ranked players among many are read in pages that each scan a part",
  async () => {
    const round = await freshRound({ shards: 1 });
    const ids = Array.from({ length: 1000 }, (_, number) => `player-${1000 + number}`);
    await round.post(ids.map((id) => scoreOf(id, 1)));
    await round.correct({ hide: ids.slice(1, -1) });
    const { key } = await stores.definitionOf(round);

    const pages = [];
    for (let after = ""; after !== undefined;) {
      const { entries, next } = await readListed(stores.ledger, key, 0, after, 3);
      pages.push(entries.map(({ userId }) => userId));
      after = next;
    }

    expect(pages.flat()).toEqual([ids[0], ids.at(-1)]);
    expect(pages.length).toBeGreaterThan(3);
  },
);
