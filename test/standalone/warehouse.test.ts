// The client's HTTP path and the tables, on the embedded engine. It needs no other server.
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer, request, type RequestListener } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import type { AddressInfo, Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { erasePlayers } from "@laurel/analytics-sync/accepted/erase";
import { runReadOnly } from "@laurel/analytics-sync/analyst";
import { serveEmbedded } from "@laurel/analytics-sync/embedded/server";
import { ReportDesk } from "@laurel/analytics-sync/reports/desk";
import { readBack } from "@laurel/analytics-sync/standings/read-back";
import { listCopies } from "@laurel/analytics-sync/tables/round-copies";
import { StandingWriter } from "@laurel/analytics-sync/tables/standing-rows";
import { migrateWarehouse, Warehouse } from "@laurel/shared/warehouse";
import { execa } from "execa";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { readArchivedHistory } from "../../services/query-api/src/history/sources.ts";
import { warehouseRoundsOf } from "../../services/settlement/src/players/warehouse-rounds.ts";

const folder = mkdtempSync(join(tmpdir(), "laurel-test-"));
const socketPath = join(folder, "socket");
const engine = await serveEmbedded(join(folder, "data"), socketPath);
const settings = { url: `unix://${socketPath}`, prefix: "laurel" };
const warehouse = new Warehouse(settings);
await migrateWarehouse(settings);

afterAll(async () => {
  await warehouse.close();
  await engine.close();
  rmSync(folder, { recursive: true, force: true });
});

const SPREAD = { min: 0, max: 0, mean: 0, deviation: 0 };
const BOARD = { incarnation: "board", order: "desc", decimals: 0 } as const;
const quiet = { warn() {} };
let lastCopyId = 0;

/** Writes one copy of a round, whose players stand in the order given. */
async function copyOf(key: string, userIds: string[], more = {}) {
  const { revision, endsAt, offset, whole } = {
    revision: 1,
    endsAt: 0,
    offset: 0,
    whole: true,
    ...more,
  };
  const round = { ...BOARD, key, boardId: "b", roundId: key, startsAt: 0, endsAt, rules: BOARD };
  const copy = {
    ...{ copyId: ++lastCopyId, copiedAt: lastCopyId, day: 0, round },
    revision: { revision, settledAt: 0, total: userIds.length, digest: "", offsets: [offset] },
    spread: whole ? SPREAD : undefined,
  };
  const standings = userIds.map((userId, i) => ({
    ...{ position: i + 1, rank: i + 1, ahead: i, userId },
    ...{
      score: Number.MAX_SAFE_INTEGER - i,
      subscore: 0 - i,
      finishedAt: -1e14,
      attributes: '{"a":1}',
      groupPlaces: null,
    },
  }));

  const writer = new StandingWriter(warehouse);
  await writer.add(copy, standings);
  await writer.flush();
  await listCopies(warehouse, [copy]);
  return { copyId: copy.copyId, standings, table: warehouse.standings(round, revision) };
}

async function listen(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

function connectTo(url: string, more = {}) {
  const client = new Warehouse({ ...settings, url, ...more });
  onTestFinished(() => client.close());
  return client;
}

test("standings come back exactly, and only from a whole copy of the revision asked for", async () => {
  const userIds = [
    "a'b\\",
    "\\N",
    "é😀?&=+ %",
    ...Array.from({ length: 997 }, (_, i) => `${i}`.padEnd(128, "'")),
  ];
  const { table, standings } = await copyOf("exact", userIds);
  const unfinished = await copyOf("exact", ["late"], { revision: 2, whole: false });

  expect(await table.range(0, 2000)).toEqual(standings);
  expect(new Set(await table.find([...userIds, "nobody", "late"]))).toEqual(new Set(standings));
  await expect(unfinished.table.range(0, 1)).rejects.toThrow("revision 2");
});

test("a history goes by end and then by key bytes, with no gap between pages", async () => {
  const rounds = [
    ["b", 9],
    ["a", 5],
    ["_", 5],
    ["Z", 5],
    ["c", -3],
  ] as const;
  for (const [key, endsAt] of rounds) await copyOf(key, ["first", "ana"], { endsAt });
  await copyOf("Z", ["ana"], { endsAt: 5, revision: 2 });

  const first = await readArchivedHistory(warehouse, { userId: "ana", limit: 2 });
  const rest = await readArchivedHistory(warehouse, {
    userId: "ana",
    limit: 9,
    before: first.at(-1),
  });
  expect([...first, ...rest].map((entry) => entry.roundKey + entry.rank).join()).toBe(
    "b2,a2,_2,Z1,c2",
  );
  expect(
    await readArchivedHistory(warehouse, { userId: "ana", incarnation: "other", limit: 9 }),
  ).toEqual([]);
});

test("one player's history and rank are read without a scan", async () => {
  const { copyId } = await copyOf("large", ["first"]);
  await warehouse.run(
    `INSERT INTO standing_rows (copy_id, position, rank, user_id)
     SELECT {copyId:UInt64}, number, number, concat('u', toString(number)) FROM numbers(2, 200000)`,
    { copyId },
  );
  const frugal: Warehouse = Object.create(warehouse);
  frugal.rows = (query, parameters) =>
    warehouse.rows(query, parameters, { settings: { max_rows_to_read: "50000" } });

  const table = frugal.standings({ ...BOARD, key: "large" }, 1);
  expect(await readArchivedHistory(frugal, { userId: "u150000", limit: 9 })).toMatchObject([
    { rank: 150_000 },
  ]);
  expect(await table.find(["u150000"])).toMatchObject([{ rank: 150_000 }]);
  await expect(frugal.rows("SELECT sum(rank) FROM standing_rows")).rejects.toThrow(/rows/);
});

test("an erasure reaches a copy in flight, but not what the player did afterwards", async () => {
  const inFlight = await copyOf("erased", ["eve", "bob"], { offset: 5, whole: false });
  const later = await copyOf("erased", ["eve"], { offset: 11, revision: 2 });
  const pseudonym = `erased:${"0".repeat(24)}`;
  const erasure = {
    ...BOARD,
    roundKey: "erased",
    userId: "eve",
    shard: 0,
    offset: 10,
    at: 0,
    pseudonym,
  };
  await erasePlayers({ warehouse, signal: new AbortController().signal }, [erasure]);

  expect(await later.table.range(0, 1)).toEqual(later.standings);
  expect(await readBack(warehouse, [{ copyId: inFlight.copyId, total: 2 }])).toMatchObject([
    { isComplete: true, hasPseudonyms: true },
  ]);
});

test("queries that run at once keep their own parameters", async () => {
  const numbers = Array.from({ length: 100 }, (_, n) => n);
  const answers = numbers.map((n) => warehouse.rows("SELECT {n:UInt8} AS n", { n }));
  expect((await Promise.all(answers)).flat()).toEqual(numbers.map((n) => ({ n })));
});

test("it works through TLS with a private authority, a password and a path", async () => {
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  await execa`openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost
    -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout ${key} -out ${cert}`;

  const proxy: RequestListener = (from, to) => {
    const { method, url: path, headers } = from;
    const isKnown =
      headers["x-clickhouse-user"] === "ana" && headers["x-clickhouse-key"] === "p@ss";
    if (!isKnown || !path!.startsWith("/ch")) return void to.writeHead(403).end("denied");

    from.pipe(
      request({ socketPath, method, path }, (got) => got.pipe(to.writeHead(got.statusCode!))),
    );
  };
  const ca = readFileSync(cert, "utf8");
  const port = await listen(createHttpsServer({ key: readFileSync(key), cert: ca }, proxy));
  const url = `https://ana:p%40ss@127.0.0.1:${port}/ch`;

  await migrateWarehouse({ url, ca, prefix: "secure" });
  const client = connectTo(url, { ca, prefix: "secure" });
  await client.insert("standing_rows", ["user_id"], ['["ana"]']);
  expect(await client.rows("SELECT user_id FROM standing_rows")).toEqual([{ user_id: "ana" }]);

  await expect(connectTo(url).checkReady()).rejects.toThrow("self-signed");
  await expect(connectTo(url.replace("p%40ss", "x"), { ca }).checkReady()).rejects.toThrow(
    "denied",
  );
});

test("a server that stalls or fails in the middle of an answer gives an error, not some rows", async () => {
  const server = createHttpServer((from, to) => {
    if (from.url!.includes("param_stall")) to.write('{"data": [');
    else if (from.url!.includes("param_fail")) to.end('{"data": [{}], "exception": "Code: 241"}');
    else from.pipe(request({ socketPath, method: "POST", path: from.url }, (got) => got.pipe(to)));
  });
  const client = connectTo(`http://127.0.0.1:${await listen(server)}`);

  await expect(client.rows("SELECT 1", { fail: 1 })).rejects.toThrow("Code: 241");
  await expect(client.rows("SELECT 1", { stall: 1 }, { timeoutMs: 10 })).rejects.toMatchObject({
    name: "StoreError",
    code: "ETIMEDOUT",
  });
});

test("tables that are missing, or from a newer release, are refused", async () => {
  const client = connectTo(settings.url, { prefix: "newer" });
  await expect(warehouseRoundsOf(client, "ana")).rejects.toThrow("Run `laurel migrate`");

  await migrateWarehouse({ ...settings, prefix: "newer" });
  await client.run("INSERT INTO schema_migration VALUES (999, '')");
  await expect(client.checkReady()).rejects.toThrow("newer Laurel");
  await expect(migrateWarehouse({ ...settings, prefix: "newer" })).rejects.toThrow("newer Laurel");
});

test.each([
  ["time", { timeoutMs: 200, memoryBytes: 2 ** 30 }, "SELECT sum(number) FROM system.numbers"],
  [
    "memory",
    { timeoutMs: 9000, memoryBytes: 2 ** 24 },
    "SELECT groupArray(number) FROM numbers(1e7)",
  ],
])("a report past its cap on %s gets a 503 that says so", async (_, caps, query) => {
  const report = new ReportDesk(warehouse, caps, quiet).run(BOARD, (scope) => scope.rows(query));
  await expect(report).rejects.toMatchObject({
    status: 503,
    message: expect.stringMatching(/caps/),
  });
});

test("where chDB cannot be opened, reports give the reason", async () => {
  const [notAFolder, otherSocket] = [join(folder, "file"), join(folder, "other")];
  writeFileSync(notAFolder, "");
  const broken = await serveEmbedded(notAFolder, otherSocket);
  onTestFinished(() => broken.close());

  const desk = new ReportDesk(connectTo(`unix://${otherSocket}`), { timeoutMs: 9000 }, quiet);
  expect(broken.fault).toMatch(/^Analytics is off.*EEXIST/);
  await expect(desk.run(BOARD, async () => [])).rejects.toMatchObject({
    status: 503,
    message: broken.fault,
  });
});

test("an analyst's query can read the tables, and do nothing else", async () => {
  const [secret, output] = [join(folder, "secret.txt"), join(folder, "output.txt")];
  writeFileSync(secret, "secret");
  const run = (sql: string) =>
    runReadOnly(warehouse, sql, { format: "JSONEachRow", timeoutMs: 5000 });

  expect(await run("WITH 1 AS a SELECT a, 'file(x)' AS b FROM numbers(1); -- fine")).toBe(
    '{"a":1,"b":"file(x)"}\n',
  );
  const refused = {
    "DROP TABLE standing_rows": "another kind",
    "SELECT 1; DROP TABLE standing_rows": "Multi-statements",
    "WITH 1 AS a INSERT INTO schema_migration SELECT a, ''": "Only one SELECT",
    "SELECT 1 SETTINGS readonly = 0": "has SETTINGS",
    [`SELECT 1 INTO OUTFILE '${output}'`]: "INTO OUTFILE",
    [`SELECT 1) INTO OUTFILE '${output}' --`]: "Syntax error",
    [`SELECT \`file\`('${secret}')`]: "reads files",
    [`SELECT * APPLY file FROM (SELECT '${secret}')`]: "Only one SELECT",
    [`SELECT * APPLY (x -> file(x)) FROM (SELECT '${secret}')`]: "Only one SELECT",
    [`SELECT arrayMap(file, ['${secret}'])`]: "Only one SELECT",
    [`SELECT * FROM file('${secret}', LineAsString)`]: "reads files",
    [`SELECT * FROM '${secret}'`]: "Unknown table",
    [`SELECT * FROM "default"."${secret}"`]: "default database",
    "SELECT * FROM merge('.*')": "calls merge()",
  };
  for (const [sql, reason] of Object.entries(refused)) {
    expect.soft(await run(sql).catch(String), sql).toContain(reason);
  }
  expect(existsSync(output)).toBe(false);
});
