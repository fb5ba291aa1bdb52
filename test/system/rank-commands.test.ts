// Lavik keeps its collections on disk, where some Redis commands are a seek and others a scan. This
// watches all that the services send to the ranking store, inside scripts too.
import type { Redis } from "ioredis";
import { beforeAll, expect, test } from "vitest";
import { api, freshRound, laurel, modelStandings, waitFor } from "../support/index.ts";
import { openStores } from "../support/stores.ts";
import { crowd, expectEveryView } from "../support/views.ts";

/** Each is a seek on Lavik, and SCAN walks its index in memory. Before adding one, read "Lavik" in docs/stores.md. */
const READS = [
  ...["GET", "MGET", "HMGET", "HLEN", "ZCARD", "ZRANK", "ZSCORE", "SCAN"],
  ...["ZRANGE by index", "ZRANGE by score, limited"],
];
const WRITES = ["SET", "UNLINK", "HSET", "HDEL", "ZADD", "ZREM"];
const SCRIPT = /^EVAL(SHA)?(_RO)?$/;
const CONNECTION = /^(HELLO|AUTH|CLIENT|SELECT|INFO|PING)$/;
const PLAYERS = 1500;

interface Command {
  name: string;
  args: string[];
  /** The client's address. */
  source: string;
  /** What a script sent. */
  inner: Command[];
}

const stores = openStores();
const sent: Command[] = [];
const scripts = () => sent.filter(({ name }) => SCRIPT.test(name));
const onData = () =>
  sent
    .filter(({ name }) => !CONNECTION.test(name))
    .flatMap((command) => (SCRIPT.test(command.name) ? command.inner : command));

function formOf({ name, args }: Command): string {
  if (name !== "ZRANGE") return name;
  if (args.length === 3 || (args.length === 4 && args[3] === "WITHSCORES"))
    return "ZRANGE by index";

  const options = args.slice(3).join(" ").toUpperCase();
  return /^BYSCORE LIMIT 0 \d+$/.test(options) ? "ZRANGE by score, limited" : `ZRANGE ${options}`;
}

function keysOf({ name, args }: Command): string[] {
  if (SCRIPT.test(name)) return args.slice(2, 2 + Number(args[1]));
  if (name === "SCAN") return [args[args.indexOf("MATCH") + 1]!];
  return ["MGET", "UNLINK"].includes(name) ? args : args.slice(0, 1);
}

/** Writes, reads, corrects, loses a key, verifies, settles, and waits for the round to leave the store. */
async function liveOneRound(rules: object) {
  const round = await freshRound({ ...rules, rank_ttl_seconds: 1 });
  const [hidden, ...scores] = crowd(PLAYERS).map((score, index) => ({
    ...score,
    attributes: { city: index % 700 },
  }));
  await api.put("/v1/profiles", { profiles: [{ user_id: hidden!.user_id, nickname: "Ana" }] });
  await round.post([{ ...hidden!, score: 1000 }, ...scores]);
  await round.correct({ hide: [hidden!.user_id] });

  const keys = await stores.rankKeysOf(round);
  await stores.ranks.use((redis) => redis.unlink(keys[0]!));
  await waitFor(() => round.read("/entries"));
  await expectEveryView(round, modelStandings(scores, rules));
  if ("segments" in rules) {
    expect((await round.read("/top?segment=city:7")).total).toBe(3);
    expect((await round.read("/segments?attribute=city")).items).toHaveLength(100);
  }
  if ("ties" in rules && rules.ties === "dense")
    await laurel(["verify", "--board", round.board.id]);

  await round.settle();
  await waitFor(() =>
    expect(sent).toContainEqual(expect.objectContaining({ name: "UNLINK", args: keys })),
  );
}

beforeAll(async () => {
  const monitor = await stores.ranks.use((redis) => (redis as Redis).monitor());
  monitor.on("monitor", (_time, [name, ...args]: string[], source: string) => {
    const list = source === "lua" ? sent.at(-1)?.inner : sent;
    list?.push({ name: name!.toUpperCase(), args, source, inner: [] });
  });

  // Without this key, settlement sweeps the store.
  await stores.ranks.use((redis) => redis.unlink(`${stores.ranks.prefix}:swept`));
  const rules = [
    { shards: 3 },
    { shards: 2, ties: "shared" },
    { ties: "dense", segments: ["city"] },
  ];
  const swept = waitFor(() => expect(sent.map(formOf)).toContain("SCAN"));
  await Promise.all([swept, ...rules.map(liveOneRound)]).finally(() => monitor.disconnect());
});

test("the commands sent are exactly those that are cheap on Lavik", () => {
  expect(new Set(onData().map(formOf))).toEqual(new Set([...READS, ...WRITES]));
});

test("a script touches only keys that it declares, and they share a hash tag", () => {
  for (const script of scripts()) {
    const declared = keysOf(script);
    const tags = new Set(declared.map((key) => /\{.+?\}/.exec(key)?.[0]));

    expect(script.inner.flatMap(keysOf).filter((key) => !declared.includes(key))).toEqual([]);
    expect([...tags]).toEqual([expect.any(String)]);
  }
});

test("refills do not share a connection with live scores", () => {
  const connectionsThatSet = (field: string) =>
    scripts()
      .filter(({ inner }) => inner.some(({ name, args }) => name === "HSET" && args[1] === field))
      .map(({ source }) => source);
  const [refills, live] = [connectionsThatSet("refill"), connectionsThatSet("offset")];

  expect(refills).not.toEqual([]);
  expect(live).not.toEqual([]);
  expect(refills.filter((source) => live.includes(source))).toEqual([]);
});

test("every key is under the prefix", () => {
  const keys = onData().flatMap(keysOf);
  expect(keys.filter((key) => !key.startsWith(`${stores.ranks.prefix}:`))).toEqual([]);
});

test("scripts that count ranks are read-only, and others write many players a command", () => {
  const isWrite = ({ name }: Command) => WRITES.includes(name);
  const ranking = scripts().filter(({ inner }) => inner.some(({ name }) => name === "ZRANK"));
  const mostWrites = Math.max(...scripts().map(({ inner }) => inner.filter(isWrite).length));

  expect(ranking.filter(({ name }) => !name.endsWith("_RO"))).toEqual([]);
  // For each thousand players, up to eight for the board and eight for a segment. And the marker.
  expect(mostWrites).toBeLessThanOrEqual(16 * Math.ceil(PLAYERS / 1000) + 1);
});
