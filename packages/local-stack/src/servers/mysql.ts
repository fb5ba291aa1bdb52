import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LOOPBACK, portAnswers } from "../processes/ports.ts";
import { runStep, type Server } from "../processes/server.ts";
import { silent, type Progress } from "../progress.ts";
import { MYSQL, provide } from "../tools/programs.ts";
import { MysqlSizes } from "./mysql-sizes.ts";

const ATTEMPT_PREFIX = "initialising-";

const BASE_FLAGS = [
  // It has to come first.
  "--no-defaults",
  ...(process.getuid?.() === 0 ? ["--user=root"] : []),
  // MySQL's own defaults, which the conda-forge build changes.
  "--character-set-server=utf8mb4",
  "--collation-server=utf8mb4_0900_ai_ci",
  "--skip-log-bin",
  "--performance-schema=OFF",
  "--mysqlx=OFF",
  "--skip-name-resolve",
  "--secure-file-priv=NULL",
  "--auto-generate-certs=OFF",
  "--sha256-password-auto-generate-rsa-keys=OFF",
];

const SERVING_FLAGS = [
  `--bind-address=${LOOPBACK}`,
  // No Unix socket, whose path could not be longer than about 100 bytes.
  "--socket=",
  "--pid-file=mysqld.pid",
  "--max-connections=500",
  "--innodb-flush-log-at-trx-commit=1",
  // Dedicated log threads spin, which only pays with cores to spare.
  "--innodb-log-writer-threads=OFF",
  "--innodb-buffer-pool-instances=1",
];

export interface MysqlOptions {
  dir: string;
  port: number;
  password: string;
  name?: string;
  /** More options for mysqld. They win over the usual ones. */
  flags?: string[];
}

/** MySQL with a database `laurel`, and a user `laurel` who may do anything. */
export async function mysqlServer(
  options: MysqlOptions,
  progress: Progress = silent,
): Promise<Server> {
  const { dir, port, password } = options;
  const command = await provide(MYSQL, progress);
  const url = `mysql://laurel:${password}@${LOOPBACK}:${port}/laurel`;
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const sizes = new MysqlSizes(dir, url);

  return {
    name: options.name ?? "mysql",
    command,
    args: [
      ...BASE_FLAGS,
      ...SERVING_FLAGS,
      ...(await sizes.flags()),
      `--datadir=${join(dir, "data")}`,
      `--port=${port}`,
      ...(options.flags ?? []),
    ],
    url,
    settings: { LAUREL_MYSQL_URL: url },
    stopGraceMs: 60_000,
    prepare(signal) {
      sizes.noteStart();
      return initialise(command, options, signal);
    },
    upkeep: () => sizes.growRedoLog(),
    isReady: () => portAnswers(port, "data"),
  };
}

/** Works in a folder of its own and renames it, so that an interrupted first start leaves no harm. */
async function initialise(
  command: string,
  { dir, password }: MysqlOptions,
  signal: AbortSignal,
): Promise<void> {
  if (existsSync(join(dir, "data"))) return;

  await mkdir(dir, { recursive: true, mode: 0o700 });
  const abandoned = (await readdir(dir)).filter((name) => name.startsWith(ATTEMPT_PREFIX));
  for (const name of abandoned) await rm(join(dir, name), { recursive: true, maxRetries: 5 });

  const attempt = await mkdtemp(join(dir, ATTEMPT_PREFIX));
  const initFile = join(attempt, "accounts.sql");
  await writeFile(initFile, accountsSql(password), { mode: 0o600 });

  const args = [
    ...BASE_FLAGS,
    "--initialize-insecure",
    `--init-file=${initFile}`,
    `--datadir=${join(attempt, "data")}`,
  ];
  await runStep("initialise MySQL", { command, args }, signal);

  await rename(join(attempt, "data"), join(dir, "data"));
  await rm(attempt, { recursive: true });
}

function accountsSql(password: string): string {
  return `
    CREATE DATABASE laurel;
    CREATE USER laurel@'${LOOPBACK}' IDENTIFIED BY '${password}';
    GRANT ALL ON *.* TO laurel@'${LOOPBACK}' WITH GRANT OPTION;
    ALTER USER root@localhost ACCOUNT LOCK;
  `;
}
