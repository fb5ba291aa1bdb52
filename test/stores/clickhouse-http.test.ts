// Where a server's HTTP interface differs from the embedded one. Each test has tables of its own.
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { erasePlayers } from "@laurel/analytics-sync/accepted/erase";
import { runReadOnly } from "@laurel/analytics-sync/analyst";
import { sweepOvertakenCopies } from "@laurel/analytics-sync/upkeep/sweep";
import { pseudonymFor } from "@laurel/shared/ranking";
import { connect, migrateWarehouse, Statements, Warehouse } from "@laurel/shared/warehouse";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { readArchivedHistory } from "../../services/query-api/src/history/sources.ts";
import { warehouseRoundsOf } from "../../services/settlement/src/players/warehouse-rounds.ts";
import { logFileOf, startClickhouse } from "./servers/clickhouse.ts";
import { Site } from "./servers/site.ts";

const site = await Site.create();
afterAll(() => site.remove());

const [shipped, talkative] = await Promise.all([
  startClickhouse(site, { name: "shipped" }),
  startClickhouse(site, { name: "talkative", withShippedConfig: false }),
]);
const ROUND = { incarnation: "board", key: "round" };
const signal = new AbortController().signal;

async function freshWarehouse({ LAUREL_CLICKHOUSE_URL: url } = shipped) {
  const settings = { url, prefix: `test_${randomBytes(6).toString("hex")}` };
  await migrateWarehouse(settings);
  const warehouse = new Warehouse(settings);
  onTestFinished(() => warehouse.close());
  return warehouse;
}

function insert(warehouse: Warehouse, table: string, rows: object[]) {
  const lines = rows.map((row) => JSON.stringify(Object.values(row)));
  return warehouse.insert(table, Object.keys(rows[0]!), lines);
}

/** One settled round, in which each player had a score accepted. Its numbers are as long as any. */
async function settle(warehouse: Warehouse, userIds: string[]) {
  const copy_id = Number.MAX_SAFE_INTEGER;
  const names = { incarnation: ROUND.incarnation, round_key: ROUND.key };
  const accepted = { ...names, accepted_at: Date.now(), kafka_offset: 1e14 };

  await insert(warehouse, "round_copies", [{ ...names, copy_id, whole: true, revision: 1 }]);
  await insert(
    warehouse,
    "standing_rows",
    userIds.map((user_id, i) => ({ copy_id, position: i + 1, user_id })),
  );
  await insert(
    warehouse,
    "accepted_rows",
    userIds.map((user_id, record_index) => ({ ...accepted, user_id, record_index })),
  );
}

function erase(warehouse: Warehouse, userIds: string[]) {
  const erasure = { ...ROUND, roundKey: ROUND.key, partition: 0, shard: 0, offset: 2e14, at: 0 };
  const erasures = userIds.map((userId) => {
    return { ...erasure, userId, pseudonym: pseudonymFor(userId, 0, 1) };
  });
  return erasePlayers({ warehouse, signal }, erasures);
}

test.each([
  ["quotes", 600, (n: number) => `${n}`.padEnd(128, "'")],
  ["backslashes", 600, (n: number) => `${n}`.padEnd(128, "\\")],
  ["emoji", 600, (n: number) => `${n}${"😀".repeat(31)}`],
  ["digits", 12_000, String],
])("ids of %s are found and erased, %i at once", async (_, count, idOf) => {
  const warehouse = await freshWarehouse();
  const userIds = Array.from({ length: count }, (_, n) => idOf(n));
  const find = async () => {
    const found = await warehouse.standings(ROUND, 1).find([...userIds, "stays"]);
    return found.map(({ userId }) => userId).sort();
  };
  await settle(warehouse, [...userIds, "stays"]);
  expect(await find()).toEqual([...userIds, "stays"].sort());

  await erase(warehouse, userIds);

  expect(await find()).toEqual(["stays"]);
  expect(await warehouse.rows("SELECT user_id FROM accepted_rows")).toEqual([{ user_id: "stays" }]);
  expect(await warehouse.rows("SELECT uniqExact(user_id) AS ids FROM standing_rows")).toEqual([
    { ids: count + 1 },
  ]);
});

test("more overtaken copies than fit in a request are swept", async () => {
  const warehouse = await freshWarehouse();
  await warehouse.run(
    `INSERT INTO round_copies (copy_id, revision, whole)
     SELECT 9000000000000000 + number, number, true FROM numbers(20000)`,
  );

  await sweepOvertakenCopies({ warehouse, signal });

  expect(await warehouse.rows("SELECT revision FROM round_copies")).toEqual([{ revision: 19_999 }]);
});

test("an error after the first rows keeps its cause", async () => {
  const warehouse = await freshWarehouse();
  const query = "SELECT number, throwIf(number = 900000, 'too far') FROM numbers(1000000)";
  const failure = { name: "StoreError", code: "395", message: expect.stringContaining("too far") };
  const rows = [...Array(300_000).fill(`["${"x".repeat(100)}"]`), "not JSON"];

  await expect(warehouse.rows(query)).rejects.toMatchObject(failure);
  await expect(warehouse.run(query)).rejects.toMatchObject(failure);
  await expect(
    runReadOnly(warehouse, query, { format: "JSONEachRow", timeoutMs: 30_000 }),
  ).rejects.toMatchObject(failure);
  await expect(warehouse.insert("standing_rows", ["user_id"], rows)).rejects.toThrow("parse");
});

test("a wrong password is refused, and the error does not repeat it", async () => {
  const url = Object.assign(new URL(shipped.LAUREL_CLICKHOUSE_URL), { password: "mistaken" }).href;
  const reason = await migrateWarehouse({ url, prefix: "laurel" }).catch(String);

  expect(reason).toContain("Authentication failed");
  expect(reason).not.toContain("mistaken");
});

function rootOf(server: string): Statements {
  const root = new Statements(connect(site.nodes.find(({ name }) => name === server)!));
  onTestFinished(() => root.close());
  return root;
}

/** The server's log file and log tables that hold the text. */
async function logsNaming(server: string, text: string): Promise<string[]> {
  const root = rootOf(server);
  await root.run("SYSTEM FLUSH LOGS");

  const logs = { file: await readFile(logFileOf(site, server), "utf8") };
  for (const { name } of await root.rows("SHOW TABLES FROM system LIKE '%_log'")) {
    logs[name] = await root.text(`SELECT * FROM system.${name}`, "TabSeparated");
  }
  return Object.keys(logs).filter((name) => logs[name].includes(text));
}

test("with the shipped config no log names a player, whether a query works or fails", async () => {
  const [userId, slowId] = ["leaver-4711", "slow-4711"];
  for (const server of [shipped, talkative]) {
    const warehouse = await freshWarehouse(server);
    await settle(warehouse, [userId, "stays"]);
    await readArchivedHistory(warehouse, { userId, limit: 1 });
    await erase(warehouse, [userId]);

    const endless = "SELECT count() FROM numbers(1e15) WHERE toString(number) = {slowId:String}";
    await expect(warehouse.rows(endless, { slowId }, { timeoutMs: 200 })).rejects.toThrow();
    await warehouse.run("DROP TABLE accepted_rows");
    await expect(warehouseRoundsOf(warehouse, userId)).rejects.toThrow("Unknown table");
  }

  expect(await logsNaming("shipped", "-4711")).toEqual([]);
  expect(await logsNaming("talkative", userId)).toEqual(["file", "error_log", "text_log"]);

  // The clean-up of docs/analytics.md.
  await rootOf("talkative").run("DROP TABLE IF EXISTS system.text_log, system.error_log");
  expect(await logsNaming("talkative", userId)).not.toContain("text_log");

  // On any server, the text of a failed query is cut short before its values.
  const log = await readFile(logFileOf(site, "talkative"), "utf8");
  const timeouts = log.split("\n").filter((line) => /<Error> executeQuery.*TIMEOUT/.test(line));
  expect(timeouts).toEqual([expect.not.stringContaining(slowId)]);
});
