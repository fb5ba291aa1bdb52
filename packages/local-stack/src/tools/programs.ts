import { join } from "node:path";
import { UserError } from "@laurel/shared/config";
import { execa } from "execa";
import type { Progress } from "../progress.ts";
import { cached } from "./cache.ts";
import { download } from "./download.ts";

const INSTALLERS = ["micromamba", "mamba", "conda"];
const VERSION_TIMEOUT_MS = 20_000;

export interface CondaProgram {
  title: string;
  /** Names to look for on PATH. The first is also its name in the conda-forge package. */
  commands: [string, ...string[]];
  conda: { name: string; version: string; flags?: string[] };
  /** The setting that points at an existing server, and so makes the program unnecessary. */
  setting?: string;
}

export interface Program extends CondaProgram {
  /** Matches the `--version` output of the releases that will do. */
  fits: RegExp;
  /** For a program that has no `--version`. */
  versionArguments?: string[];
}

export const MYSQL: Program = {
  title: "MySQL 8.4",
  commands: ["mysqld"],
  fits: /Ver 8\.4\./,
  conda: { name: "mysql-server", version: "8.4.2" },
  setting: "LAUREL_MYSQL_URL",
};

export const REDIS: Program = {
  title: "Redis",
  commands: ["redis-server", "valkey-server"],
  fits: / v=(7\.[2-9]|[89]\.|\d\d\.)/,
  conda: { name: "redis-server", version: "8.8.0" },
  setting: "LAUREL_REDIS_URL",
};

export const JAVA: Program = {
  title: "Java",
  commands: ["java"],
  fits: /^(openjdk|java) (1[7-9]|2[0-5])\b/m,
  conda: { name: "openjdk", version: "21.0.10" },
  setting: "LAUREL_KAFKA_BROKERS",
};

export const MAVEN: Program = {
  title: "Maven",
  commands: ["mvn"],
  fits: /Apache Maven (3\.(6\.3|[89]|\d\d)|4\.)/,
  // Its one dependency is a second Java.
  conda: { name: "maven", version: "3.9.16", flags: ["--no-deps"] },
  setting: "LAUREL_KAFKA_BROKERS",
};

/** Gives a command that runs the program: from PATH if its version fits, else from conda-forge. */
export async function provide(program: Program, progress: Progress): Promise<string> {
  const onPath = await firstThatAnswers(program.commands, program.fits, program.versionArguments);
  return onPath ?? provideFromConda(program, progress);
}

/** Gives the path of the pinned build, whatever is on PATH. */
export async function provideFromConda(program: CondaProgram, progress: Progress): Promise<string> {
  const { name, version } = program.conda;
  const folder = await cached(`${name}-${version}`, (attempt) =>
    install(program, join(attempt, "env"), progress),
  );
  return join(folder, "env", "bin", program.commands[0]);
}

async function install(program: CondaProgram, prefix: string, progress: Progress): Promise<void> {
  const advice = program.setting
    ? `set ${program.setting} to use a server that you already have`
    : "leave out what needs it";
  const installer = await firstThatAnswers(INSTALLERS, /\d/);
  if (!installer) {
    throw new UserError(
      `${program.title} is not on PATH in a version that Laurel can use.\n` +
        `Install micromamba (https://mamba.readthedocs.io) and Laurel will download it, or ${advice}.`,
    );
  }

  const channel = ["--override-channels", "--channel", "conda-forge"];
  const { name, version, flags = [] } = program.conda;
  const args = ["create", "--yes", "--prefix", prefix, ...channel, ...flags, `${name}=${version}`];
  await download({ title: program.title, command: installer, args, advice }, progress);
}

async function firstThatAnswers(
  commands: string[],
  fits: RegExp,
  versionArguments = ["--version"],
): Promise<string | undefined> {
  for (const command of commands) {
    const result = await execa(command, versionArguments, {
      reject: false,
      stdin: "ignore",
      timeout: VERSION_TIMEOUT_MS,
    });
    if (!result.failed && fits.test(result.stdout)) return command;
  }
  return undefined;
}
