// vtcombo is Vitess's gateway and tablets in one process. Each shard is a database of one MySQL.
import { chmod, chown, cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cached, freePort, LOOPBACK, mysqlServer } from "@laurel/local-stack";
import { upTo } from "@laurel/shared/runtime";
import { execa } from "execa";
import { progress, type Settings, type Site } from "./site.ts";

const VERSION = "v0.24.4";
const SHIPPED = join(import.meta.dirname, "..", "..", "..", "deploy", "vitess");

/** For the tests that harm a whole Laurel of their own. */
const SPARES = upTo(8).map((number) => `test_spare_${number}`);
const DATABASES = ["laurel", ...SPARES];
const KEYSPACES = DATABASES.flatMap((name) => [
  { name, shards: ["0"] },
  { name: `${name}_rounds`, shards: ["-80", "80-"] },
]);

const NOBODY = 65_534;
const ACCOUNTS = ["app", "dba", "allprivs", "filtered", "repl"];

/** What docs/stores.md asks of a real cluster. */
const REQUIRED_FLAGS = {
  "transaction-mode": "MULTI",
  "queryserver-config-max-result-size": 300_000,
  "queryserver-config-transaction-cap": 100,
  "queryserver-enable-views": true,
};

export const databaseOf = (keyspace: string, shard: string) => `vt_${keyspace}_${shard}`;

async function buildVtcombo(): Promise<string> {
  const folder = await cached(`vitess-${VERSION}`, async (attempt) => {
    progress.report(`Building Vitess ${VERSION} with Go (needed once, and slow)`);
    // `go install` refuses the module, for an exclusion in its go.mod.
    const { stdout } = await execa({
      cwd: attempt,
    })`go mod download -json vitess.io/vitess@${VERSION}`;
    const options = { cwd: JSON.parse(stdout).Dir, env: { CGO_ENABLED: "0" } };
    await execa(options)`go build -ldflags=-s -o ${join(attempt, "vtcombo")} ./go/cmd/vtcombo`;
  });
  return join(folder, "vtcombo");
}

async function startBackingMysql(site: Site) {
  const place = await site.place("mysql");
  const databases = KEYSPACES.flatMap(({ name, shards }) =>
    shards.map((shard) => `CREATE DATABASE \`${databaseOf(name, shard)}\`;\n`),
  );
  const initFile = join(site.dir, "shards.sql");
  await writeFile(initFile, databases);

  const flags = [
    "--log-bin=binlog",
    "--gtid-mode=ON",
    "--enforce-gtid-consistency=ON",
    "--sync-binlog=0",
    // Each tablet has pools of its own.
    "--max-connections=2000",
  ];
  await site.start(
    await mysqlServer({ ...place, flags: [...flags, `--init-file=${initFile}`] }, progress),
  );
  return place;
}

async function topology(): Promise<string> {
  const keyspaces = KEYSPACES.map(({ name, shards }) => ({
    name,
    shards: shards.map((name) => ({ name })),
    // Primaries only. Zero would mean the default.
    replicaCount: 1,
    rdonlyCount: -1,
  }));
  const shipped = await readFile(join(SHIPPED, "routing-rules.json"), "utf8");
  const rules = DATABASES.flatMap((name) => JSON.parse(shipped.replaceAll("laurel", name)).rules);
  return JSON.stringify({ keyspaces, routingRules: { rules } });
}

async function listSpares(site: Site): Promise<string> {
  const folder = join(site.dir, "spare-databases");
  await mkdir(folder);
  for (const name of SPARES) await writeFile(join(folder, name), "");
  return folder;
}

/** Vitess does not run as root. For root it runs as `nobody`, from a folder that is given to them. */
async function withoutRoot(site: Site, dir: string, command: string, args: string[]) {
  if (process.getuid?.() !== 0) return { command, args };

  const copy = join(dir, "vtcombo");
  await cp(command, copy);
  await chown(dir, NOBODY, NOBODY);
  await chmod(site.dir, 0o711);
  const user = [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"];
  return { command: "setpriv", args: [...user, copy, ...args] };
}

export async function startVitess(site: Site): Promise<Settings> {
  const command = await buildVtcombo();
  const mysql = await startBackingMysql(site);
  const [{ name, dir, port }, httpPort] = [await site.place("vitess"), await freePort()];
  for (const database of DATABASES) {
    await cp(join(SHIPPED, "vschema.json"), join(dir, `${database}_rounds`, "vschema.json"));
  }

  const logins = ACCOUNTS.flatMap((account) => [
    [`db-${account}-user`, "laurel"],
    [`db-${account}-password`, mysql.password],
  ]);
  const flags = {
    ...REQUIRED_FLAGS,
    ...{ "json-topo": await topology(), "schema-dir": dir, "tablet-types-to-wait": "PRIMARY" },
    ...{ "db-host": LOOPBACK, "db-port": mysql.port, "mycnf-server-id": 1 },
    ...Object.fromEntries(logins),
    ...{ "bind-address": LOOPBACK, port: httpPort, "tablet-hostname": LOOPBACK },
    ...{ "mysql-server-bind-address": LOOPBACK, "mysql-server-port": port },
    "mysql-auth-server-impl": "none",
  };
  const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  await site.startProgram({
    name,
    url: `http://${LOOPBACK}:${httpPort}`,
    port,
    ...(await withoutRoot(site, dir, command, args)),
    cwd: dir,
    env: { PATH: process.env.PATH, HOME: dir, VTDATAROOT: dir },
  });
  return {
    LAUREL_MYSQL_URL: `mysql://laurel@${LOOPBACK}:${port}/laurel`,
    STORE_SPARE_DATABASES: await listSpares(site),
  };
}
