import { packScore, shardMessage } from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { Cluster } from "ioredis";
import { expect, test } from "vitest";
import {
  api,
  children,
  freshBoard,
  freshRound,
  moment,
  scoreOf,
  uniqueId,
  waitFor,
} from "../../support/index.ts";
import { openStores } from "../../support/stores.ts";
import { erase } from "../repair/site.ts";

const stores = openStores();

async function mysqlTablesWith(text: string) {
  const tables = await stores.ledger.rows(
    `SELECT table_name AS name, GROUP_CONCAT(CONCAT('CAST(\`', column_name, '\` AS BINARY)')) AS cells
     FROM information_schema.columns WHERE table_schema = DATABASE() GROUP BY table_name`,
  );
  const found = [];
  // The view holds nothing of its own, and Vitess cannot search it this way.
  for (const { name, cells } of tables.filter(({ name }) => name !== "round_top100")) {
    const rows = await stores.ledger.rows(
      `SELECT 1 FROM ?? WHERE LOCATE(?, CONCAT_WS(' ', ${cells})) LIMIT 1`,
      [name, text],
    );
    if (rows.length > 0) found.push(`mysql ${name}`);
  }
  return found;
}

async function clickhouseTablesWith(text: string) {
  const tables = await stores.warehouse.rows(
    "SELECT name FROM system.tables WHERE database = currentDatabase() AND engine != 'View'",
  );
  const found = [];
  for (const { name } of tables) {
    const rows = await stores.warehouse.rows(
      "SELECT 1 FROM {name:Identifier} WHERE position(toString(tuple(*)), {text:String}) > 0 LIMIT 1 SETTINGS apply_deleted_mask = 0",
      { name, text },
      { timeoutMs: 30_000 },
    );
    if (rows.length > 0) found.push(`clickhouse ${name}`);
  }
  return found;
}

function redisKeysWith(text: string) {
  return stores.ranks.use(async (redis) => {
    const nodes = redis instanceof Cluster ? redis.nodes("master") : [redis];
    const keys = (await Promise.all(nodes.map((node) => node.keys("*")))).flat();
    const read = {
      string: (key) => redis.get(key),
      hash: (key) => redis.hkeys(key),
      zset: (key) => redis.zrange(key, "0", "-1"),
    };
    const contents = await Promise.all(
      keys.map(async (key) => `${key} ${await read[await redis.type(key)]?.(key)}`),
    );
    return keys.filter((_, index) => contents[index].includes(text)).map((key) => `redis ${key}`);
  });
}

async function placesWith(text: string) {
  return [
    ...(await mysqlTablesWith(text)),
    ...(await clickhouseTablesWith(text)),
    ...(await redisKeysWith(text)),
  ];
}

async function repeatFold(source, season, userId: string) {
  const [from, to] = await Promise.all([source, season].map(stores.definitionOf));
  const rest = { subscore: 0, attributes: null, version: 0, eventId: null, banStamp: 0 };
  const scores = [packScore({ userId, score: 9, finishedAt: Date.now(), ...rest })];

  await stores.log.append([
    shardMessage(to, shardOf(userId, to.rules.shards), {
      type: "fold",
      source: from.key,
      version: 1,
      scores,
      withdraw: [],
    }),
  ]);
}

test("a ban that is still on its way when the erasure begins leaves nothing behind", async () => {
  const user = uniqueId("leaver");
  const round = await freshRound();

  const { erasure_id } = await children.whilePaused("settlement", async () => {
    await api.put(`/v1/moderation/bans/${round.board.id}/${user}`);
    return api.post("/v1/moderation/erasures", { user_id: user });
  });

  await waitFor(async () =>
    expect((await api.get(`/v1/moderation/erasures/${erasure_id}`)).status).toBe("done"),
  );
  expect(await placesWith(user)).toEqual([]);
});

test.concurrent(
  "an erased player is in no store, and nobody else's rank or reward moves",
  async () => {
    const [user, nickname] = [uniqueId("leaver"), uniqueId("nickname")];
    const board = await freshBoard({
      keep: "sum",
      rank_ttl_seconds: "forever",
      rewards: [{ tier: "gold", top: 2 }],
    });
    const seasons = await freshBoard({ source: { board_id: board.id, aggregate: "sum" } });
    const [settledSeason, openSeason] = [
      await seasons.openRound("settled"),
      await seasons.openRound("open"),
    ];
    const [tied, archived, lost, open] = await Promise.all(
      ["tied", "archived", "lost", "open"].map((id) => board.openRound(id)),
    );

    // The player stands between "a" and "z" by id alone, where no pseudonym would.
    const play = (round, scores) =>
      round.post(
        ["a", "k", user, "z"].map((id, index) =>
          scoreOf(id, scores[index], {
            event_id: "m",
            attributes: { name: id === user ? nickname : id },
          }),
        ),
      );
    await Promise.all([
      play(tied, [5, 5, 5, 5]),
      play(archived, [1, 2, 3, 4]),
      play(lost, [1, 2, 9, 4]),
      play(open, [1, 2, 3, 4]),
    ]);
    await api.put("/v1/profiles", { profiles: [{ user_id: user, nickname }] });
    await Promise.all([tied, archived, lost].map((round) => round.settle()));
    await Promise.all([
      lost.correct({ hide: [user] }),
      api.post(`${board.path}/archive`, { before: moment(7200), round_id: archived.id }),
    ]);
    await settledSeason.settle();
    await api.put(`/v1/moderation/bans/${(await freshBoard()).id}/${user}`, { reason: nickname });
    await waitFor(async () => expect((await api.get(archived.path)).archived).toBe(true));

    const settled = [tied, archived, settledSeason];
    const rewardsOf = (round) => api.list(`${round.leaderboardPath}/rewards`);
    const answers = async () => {
      const read = (round) => Promise.all([api.get(round.path), round.standings()]);
      return JSON.stringify(await Promise.all(settled.map(read)));
    };
    const rewarded = await Promise.all(settled.map(rewardsOf));
    const before = await answers();
    const stored = await placesWith(user);
    expect(new Set(stored.map((place) => place.split(" ")[0]))).toEqual(
      new Set(["mysql", "clickhouse", "redis"]),
    );

    // Twice, as a caller does who missed the first answer.
    const ask = () => api.post("/v1/moderation/erasures", { user_id: user });
    const requests = [await ask(), await ask()];

    await waitFor(async () => {
      const erasures = await Promise.all(
        requests.map(({ erasure_id }) => api.get(`/v1/moderation/erasures/${erasure_id}`)),
      );
      expect(erasures.map(({ status }) => status)).toEqual(["done", "done"]);
      expect(erasures[0].rounds + erasures[1].rounds).toBe(6);
    });

    expect([...(await placesWith(user)), ...(await placesWith(nickname))]).toEqual([]);
    expect((await answers()).replace(/erased:\w+/g, user)).toEqual(before);
    expect(await Promise.all(settled.map(rewardsOf))).toEqual(
      rewarded.map((items) => items.filter(({ user_id }) => user_id !== user)),
    );
    expect(await api.list(`/v1/users/${user}/history`)).toEqual([]);
    for (const round of [open, openSeason]) expect(await round.standings()).toHaveLength(3);

    // The pseudonym keeps its place in the next revision too, and the player is not folded back in.
    await tied.correct({ scores: [{ user_id: "new", score: 1 }] });
    expect((await tied.standings()).map(({ user_id }) => user_id)).toEqual([
      "a",
      "k",
      expect.stringMatching(/^erased:/),
      "z",
      "new",
    ]);
    await waitFor(async () =>
      expect((await openSeason.standings()).map(({ user_id }) => user_id)).toEqual([
        "z",
        "k",
        "a",
        "new",
      ]),
    );

    // Nor by a copy of settlement that stalled in the middle of a fold, and goes on now.
    await repeatFold(lost, openSeason, user);
    await openSeason.settle();
    expect(await openSeason.standings()).toHaveLength(4);
  },
);

test.concurrent(
  "an erased player has one pseudonym on a board and its seasons, which follow its removal",
  async () => {
    const user = uniqueId("cheat");
    const board = await freshBoard({ shards: 4 });
    const seasons = await freshBoard({
      source: { board_id: board.id, aggregate: "sum" },
      shards: 3,
    });
    const season = await seasons.openRound("season");
    const rounds = await Promise.all(["a", "b", "c"].map((id) => board.openRound(id)));
    await Promise.all(rounds.map((round) => round.post([scoreOf(user, 9000), scoreOf("amy", 11)])));
    await Promise.all(rounds.map((round) => round.settle()));
    await season.settle();

    // What the reports count as players.
    const countPlayers = async () => {
      const select =
        "SELECT uniqExact(user_id) AS players, count() AS results FROM standings WHERE board_id = {id:String}";
      const [{ players, results }] = await stores.warehouse.rows(select, { id: board.id });
      return [Number(players), Number(results)];
    };
    await waitFor(async () => expect(await countPlayers()).toEqual([2, 6]));
    await erase(api, user);

    const leaders = await Promise.all(
      [...rounds, season].map(async (round) => (await round.standings())[0]),
    );
    const pseudonym = leaders[0].user_id;
    expect(pseudonym).toMatch(/^erased:/);
    expect(leaders.map(({ user_id }) => user_id)).toEqual(Array(4).fill(pseudonym));
    expect(await countPlayers()).toEqual([2, 6]);
    expect(await api.get(season.path)).toMatchObject({ revision: 1 });

    await rounds[0].correct({ scores: [{ user_id: pseudonym, score: 1 }] });
    await rounds[1].correct({ remove: [pseudonym] });
    await waitFor(async () =>
      expect(await season.entryOf(pseudonym)).toMatchObject({ score: 9001 }),
    );
    await rounds[2].correct({ remove: [pseudonym] });
    await waitFor(async () =>
      expect(await season.standings()).toMatchObject([
        { user_id: "amy" },
        { user_id: pseudonym, score: 1 },
      ]),
    );
  },
);

test.concurrent(
  "a player who is removed and erased at once leaves the settled season",
  async () => {
    const user = uniqueId("cheat");
    const board = await freshBoard();
    const season = await (
      await freshBoard({ source: { board_id: board.id, aggregate: "sum" } })
    ).openRound();
    const round = await board.openRound();
    await round.post([scoreOf(user, 9000), scoreOf("amy", 11)]);
    await round.settle();
    await season.settle();

    await api.post("/v1/corrections", { ...round.names, reason: "a test", remove: [user] });
    await erase(api, user);

    await waitFor(async () => expect(await season.standings()).toMatchObject([{ user_id: "amy" }]));
  },
);

test.concurrent(
  "a result that was erased as its round settled leaves the settled season",
  async () => {
    const userId = uniqueId("leaver");
    const board = await freshBoard({ shards: 1 });
    const season = await (
      await freshBoard({ source: { board_id: board.id, aggregate: "sum" } })
    ).openRound();
    const [kept, raced] = [await board.openRound("kept"), await board.openRound("raced")];
    for (const round of [kept, raced]) {
      await round.post([scoreOf(userId, 10), scoreOf("amy", 6)]);
      await round.settle();
    }
    await season.settle();

    // As an eraser logs it that saw the round just before it settled.
    const late = { type: "erase", userId, pseudonym: null } as const;
    await stores.log.append([shardMessage(await stores.definitionOf(raced), 0, late)]);
    await erase(api, userId);

    await waitFor(async () =>
      expect(await season.standings()).toMatchObject([
        { user_id: "amy", score: 12 },
        { user_id: expect.stringMatching(/^erased:/), score: 10 },
      ]),
    );
  },
);

test.concurrent(
  "restore brings a player back to a round and a season that settled during a lifted ban",
  async () => {
    const board = await freshBoard();
    const season = await (
      await freshBoard({ source: { board_id: board.id, aggregate: "sum" } })
    ).openRound();
    const [before, during] = [await board.openRound("before"), await board.openRound("during")];
    for (const round of [before, during])
      await round.post([scoreOf("leader", 9), scoreOf("amy", 1)]);
    await before.settle();

    const ban = `/v1/moderation/bans/${board.id}/leader`;
    await api.put(ban);
    await during.settle();
    await season.settle();
    await season.correct({ restore: ["leader"] });
    expect(await season.standings()).toMatchObject([{ user_id: "amy" }]);

    await api.delete(ban);
    await season.correct({ restore: ["leader"] });
    expect(await season.standings()).toMatchObject([
      { user_id: "leader", score: 9 },
      { user_id: "amy" },
    ]);

    await during.correct({ restore: ["leader"] });
    await waitFor(async () => expect(await season.entryOf("leader")).toMatchObject({ score: 18 }));
  },
);
