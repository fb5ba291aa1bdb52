// What is particular to two shards. It runs after the system tests, so as to see their statements.
import { setTimeout as sleep } from "node:timers/promises";
import { createConnection } from "mysql2/promise";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { freshRound, laurel, modelStandings, scoreOf, waitFor } from "../support/index.ts";
import { openStores } from "../support/stores.ts";
import { crowd } from "../support/views.ts";
import { nodesNamed } from "./nodes.ts";
import { databaseOf } from "./servers/vitess.ts";

const SHARDS = ["-80", "80-"].map((shard) => databaseOf("laurel_rounds", shard));
const UNSHARDED = databaseOf("laurel", "0");
// Only in the shared system. The repair tools, on databases of their own, do read whole tables.
const PER_PLAYER =
  /^laurel_rounds\.(round_score|round_score_event|round_standing|user_score_history|profile)$/;

const stores = openStores();
const behindVitess = () => createConnection(nodesNamed("mysql")[0]!.url);
const mysql = await behindVitess();
afterAll(() => mysql.end());

async function rowsOnShards(table: string, roundKey: string): Promise<number[]> {
  const count = "SELECT COUNT(*) AS n FROM ??.?? WHERE round_key = ?";
  return Promise.all(
    SHARDS.map(async (shard) => (await mysql.query(count, [shard, table, roundKey]))[0][0].n),
  );
}

/** How Vitess has run each statement so far. */
async function queryPlans() {
  const response = await fetch(`${nodesNamed("vitess")[0]!.url}/debug/query_plans`);
  return Object.values(await response.json());
}

/** Each has scores on all four partitions, and so in the batches of both of settlement's lanes. */
async function roundOnEachShard() {
  const rounds = [];
  while (!rounds[0] || !rounds[1]) {
    const round = await freshRound({ keep: "sum", shards: 4 });
    await round.post([scoreOf("first", 1, { event_id: "first" })]);
    const { key } = await stores.definitionOf(round);
    rounds[(await rowsOnShards("round_score", key)).indexOf(1)] = { round, key };
  }
  return rounds;
}

test("a round lies on one shard, and its players' history on both", async () => {
  // More than Vitess gives in one answer, unless it streams.
  const scores = crowd(12_000);
  const round = await freshRound();
  await round.post(scores);
  await round.settle();
  const { key } = await stores.definitionOf(round);

  expect(await round.standings()).toEqual(modelStandings(scores));
  expect((await rowsOnShards("round_score", key)).sort()).toEqual([0, 12_000]);
  expect(await rowsOnShards("round_standing", key)).toEqual(await rowsOnShards("round_score", key));
  for (const rows of await rowsOnShards("user_score_history", key))
    expect(rows).toBeGreaterThan(5000);
});

test("no statement on a table of players goes to every shard", async () => {
  const plans = (await queryPlans()).filter(({ TablesUsed = [] }) =>
    TablesUsed.some((table) => PER_PLAYER.test(table)),
  );
  // With LOCATE, the erasure test itself searches every table for traces.
  const scattered = plans.filter(
    ({ Instructions, Original }) =>
      JSON.stringify(Instructions).includes('"Scatter"') && !/\blocate\(/i.test(Original),
  );

  expect(new Set(plans.flatMap(({ TablesUsed }) => TablesUsed)).size).toBeGreaterThanOrEqual(5);
  expect(scattered.map(({ Original }) => Original.slice(0, 200))).toEqual([]);
});

test("verify agrees on a dense round with subscores, and reads a shard at one moment", async () => {
  const round = await freshRound({ ties: "dense", subscore_order: "asc" });
  await round.post([1, 1, 2].map((subscore, n) => scoreOf(`p${n}`, 5, { subscore })));

  expect(await laurel(["verify", "--board", round.board.id, "--wait", "20"])).toMatchObject({
    exitCode: 0,
    stdout: "The stores agree.\n",
  });

  // Sent in parts, the statement would give scores of one moment and an offset of another.
  const snapshots = (await queryPlans()).filter(({ Original }) =>
    /round_score .*UNION ALL.*round_shard/is.test(Original),
  );
  const operators = new Set(snapshots.map(({ Instructions }) => Instructions.OperatorType));
  expect([...operators]).toEqual(["Route"]);
});

test("a shard fails in the middle of a commit, and each score still counts once", async () => {
  const rounds = await roundOnEachShard();
  const scores = [...Array(40).keys()].map((n) => scoreOf(`p${n}`, n + 2, { event_id: "e" }));
  const expected = modelStandings([...scores, scoreOf("first", 1)]);

  for (const [index, shard] of SHARDS.entries()) {
    const half = scores.slice(20 * index, 20 * index + 20);
    const blocker = await behindVitess();
    onTestFinished(() => blocker.destroy());

    // Settlement writes its rows, and then waits here to move its checkpoint.
    await blocker.query("BEGIN");
    await blocker.query(
      "SELECT 1 FROM ??.log_checkpoint WHERE consumer = 'settlement' AND topic = 'scores' FOR UPDATE",
      [UNSHARDED],
    );
    await Promise.all(
      rounds.map(({ round }) =>
        waitFor(async () => expect((await round.submit(half)).status).toBe(202)),
      ),
    );

    // Once its first try has timed out, each lane has the scores of both rounds in one batch.
    const writers = await waitFor(async () => {
      // MySQL refreshes this table only after 0.1 s in which nobody has read it.
      await sleep(150);
      const [open] = await mysql.query(
        `SELECT p.id, p.db FROM information_schema.innodb_trx t
         JOIN information_schema.processlist p ON p.id = t.trx_mysql_thread_id
         WHERE t.trx_rows_modified > 0 AND t.trx_started < NOW() - INTERVAL 1 SECOND`,
      );
      expect(open.map(({ db }) => db).sort()).toEqual(SHARDS.flatMap((db) => [db, db]));
      return open;
    });
    for (const { id } of writers.filter(({ db }) => db === shard))
      await mysql.query("KILL ?", [id]);
    await blocker.query("ROLLBACK");

    for (const { key } of rounds) {
      await waitFor(async () =>
        expect(await rowsOnShards("round_score", key)).toContain(21 + 20 * index),
      );
    }
  }

  for (const { round } of rounds) {
    await waitFor(async () => expect(await round.standings()).toEqual(expected));
    await round.settle();
    expect(await round.standings()).toEqual(expected);
  }
});
