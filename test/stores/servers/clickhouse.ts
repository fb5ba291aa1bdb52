// ClickHouse's own HTTP handler, access control and logs, as clickhouse-local serves them.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LOOPBACK, newSecret } from "@laurel/local-stack";
import { libchdbPath } from "chdb/libchdb";
import type { Settings, Site } from "./site.ts";

const SHIPPED = join(import.meta.dirname, "..", "..", "..", "deploy", "clickhouse", "logs.xml");
const PROGRAM = join(import.meta.dirname, "clickhouse.py");
const SYSTEM_LOGS = ["text_log", "query_log", "error_log", "part_log", "processors_profile_log"];

/** What docs/stores.md asks for, on the shared system's database and on those that tests make. */
const GRANTS = [
  ...["laurel", "test_*"].map((name) => `SELECT, INSERT, ALTER, CREATE, DROP ON ${name}.*`),
  "SELECT ON system.mutations",
  "TABLE ENGINE ON MergeTree, TABLE ENGINE ON ReplacingMergeTree",
];

/** The listener closes when the query ends, so it sleeps for a day. */
const SERVE = `SYSTEM START LISTEN HTTP;
  SELECT sleepEachRow(1) FROM numbers(86400) SETTINGS max_block_size = 1 FORMAT Null`;

export const logFileOf = (site: Site, name: string) => join(site.dir, "logs", `${name}-server.log`);

/** It logs as much as ClickHouse's image does. */
function serverConfig(logFile: string): string {
  const tables = SYSTEM_LOGS.map((table) => `<${table}><table>${table}</table></${table}>`);
  return `<clickhouse>
    <logger><log>${logFile}</log></logger>
    ${tables.join("")}
    <users_config>users.xml</users_config>
  </clickhouse>`;
}

/** clickhouse-local itself logs in as `default`, with no password. */
function usersConfig(user: string, password: string): string {
  const login = (secret: string) =>
    `<password>${secret}</password><networks><ip>${LOOPBACK}</ip></networks>`;
  return `<clickhouse>
    <profiles><default/></profiles>
    <users>
      <default>${login("")}</default>
      <${user}>${login(password)}<grants>${GRANTS.map((grant) => `<query>GRANT ${grant}</query>`).join("")}</grants></${user}>
    </users>
  </clickhouse>`;
}

/** Its node's URL logs in with every right. */
export async function startClickhouse(
  site: Site,
  { name = "clickhouse", withShippedConfig = true, user = "games", password = newSecret() } = {},
): Promise<Settings> {
  const { dir, port } = await site.place(name);
  await mkdir(join(dir, "config.d"), { recursive: true });
  await writeFile(join(dir, "config.xml"), serverConfig(logFileOf(site, name)));
  await writeFile(join(dir, "users.xml"), usersConfig(user, password));
  const overrides = withShippedConfig ? await readFile(SHIPPED, "utf8") : "<clickhouse/>";
  await writeFile(join(dir, "config.d", "laurel.xml"), overrides);

  const flags = {
    ...{ path: join(dir, "data"), "config-file": join(dir, "config.xml") },
    ...{ listen_host: LOOPBACK, http_port: port, query: SERVE },
    // Unlike a server, clickhouse-local takes this one setting from a flag alone.
    "log-level": /<level>(\w+)</.exec(overrides)?.[1] ?? "trace",
  };
  const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  await site.startProgram({
    name,
    url: `http://${LOOPBACK}:${port}`,
    port,
    command: "python3",
    args: [PROGRAM, libchdbPath(), ...args],
  });
  return { LAUREL_CLICKHOUSE_URL: `http://${user}:${password}@${LOOPBACK}:${port}` };
}
