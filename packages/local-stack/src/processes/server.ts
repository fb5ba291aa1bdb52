import { UserError, type Environment } from "@laurel/shared/config";
import { execa } from "execa";

const STEP_TIMEOUT_MS = 10 * 60_000;

export interface Invocation {
  command: string;
  args: string[];
  cwd?: string;
  /** The whole environment. By default, that of this process. */
  env?: Environment;
}

/** All that it takes to run one server. `Child` runs it. */
export interface Server extends Invocation {
  name: string;
  url: string;
  /** The variables that point Laurel at it. */
  settings: Record<string, string>;
  /** A file to give it as standard input. */
  stdinFile?: string;
  /** How long it may take to stop before it is killed. */
  stopGraceMs: number;
  /** Creates whatever is missing on disk. Called before every start. */
  prepare?(signal: AbortSignal): Promise<void>;
  /** Called every few seconds while it runs. A failure is left for the next time. */
  upkeep?(): Promise<void>;
  isReady(): Promise<boolean>;
}

/** Runs a command to its end. A failure shows the command's own output. */
export async function runStep(
  purpose: string,
  { command, args, cwd, env }: Invocation,
  signal?: AbortSignal,
): Promise<void> {
  const result = await execa(command, args, {
    cwd,
    env,
    extendEnv: env === undefined,
    all: true,
    stdin: "ignore",
    reject: false,
    timeout: STEP_TIMEOUT_MS,
    cancelSignal: signal,
  });

  signal?.throwIfAborted();
  if (result.failed) {
    throw new UserError(`Could not ${purpose}:\n${result.all || result.shortMessage}`);
  }
}
