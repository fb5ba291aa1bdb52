import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";
import { UserError } from "@laurel/shared/config";
import { pause } from "@laurel/shared/runtime";
import { identify, sendSignal, terminate, type ProcessIdentity } from "./identity.ts";
import { logBytes, logTail, rotateLog } from "./log-file.ts";
import type { Server } from "./server.ts";

const READY_POLL_MS = 100;
// MySQL may have gigabytes of redo log to go through after a crash.
const READY_TIMEOUT_MS = 10 * 60_000;
const UPKEEP_EVERY_MS = 5000;
const FIRST_RESTART_MS = 200;
const SLOWEST_RESTART_MS = 5000;
const STEADY_AFTER_MS = 10_000;

export interface ChildOptions {
  logDir: string;
  /** False leaves a dead child dead. */
  restart?: boolean;
  onSpawn?(): void;
  report?(line: string): void;
}

// Children have process groups of their own, so nothing else ends them when this process crashes.
const living = new Set<Child>();
function killLiving(): void {
  for (const child of living) child.signal("SIGKILL");
}

/** Runs a server from the moment it is made, and starts it again whenever it dies. */
export class Child {
  readonly logFile: string;
  identity?: ProcessIdentity;
  restarts = 0;

  private readonly stopping = new AbortController();
  private readonly supervised: Promise<void>;
  private failure?: Error;

  constructor(
    readonly server: Server,
    private readonly options: ChildOptions,
  ) {
    mkdirSync(options.logDir, { recursive: true, mode: 0o700 });
    this.logFile = join(options.logDir, `${server.name}.log`);
    this.supervised = this.supervise();
  }

  /** Resolves once the server answers. Rejects, quoting its log, if it fails instead. */
  async ready(signal?: AbortSignal, timeoutMs = READY_TIMEOUT_MS): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    const { name } = this.server;

    while (!(this.identity && (await this.server.isReady()))) {
      signal?.throwIfAborted();
      this.stopping.signal.throwIfAborted();
      if (this.failure) throw this.failure;
      if (performance.now() > deadline) {
        throw new UserError(
          `${name} was not ready after ${timeoutMs / 1000} s. See ${this.logFile}`,
        );
      }
      await pause(READY_POLL_MS, this.stopping.signal);
    }
  }

  signal(signal: NodeJS.Signals): void {
    if (this.identity) sendSignal(this.identity, signal);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    if (this.identity) await terminate(this.identity, this.server.stopGraceMs);
    await this.supervised;
  }

  private async supervise(): Promise<void> {
    const { signal } = this.stopping;
    const upkeep = setInterval(() => this.keepUp(), UPKEEP_EVERY_MS).unref();
    if (living.size === 0) process.on("exit", killLiving);
    living.add(this);

    for (let delayMs = FIRST_RESTART_MS; !signal.aborted; this.restarts++) {
      const startedAt = performance.now();
      const killed = await this.runOnce().catch((error: Error) => this.noteFailure(error));
      if (signal.aborted || this.options.restart === false) break;

      // Only a server that gives up by itself, again and again, is slowed down.
      const wasHealthy = killed || performance.now() - startedAt > STEADY_AFTER_MS;
      delayMs = wasHealthy ? FIRST_RESTART_MS : Math.min(delayMs * 2, SLOWEST_RESTART_MS);
      await pause(delayMs, signal);

      if (!signal.aborted && delayMs < SLOWEST_RESTART_MS) {
        this.options.report?.(
          `${this.server.name} stopped; starting it again. See ${this.logFile}`,
        );
      }
    }

    clearInterval(upkeep);
    living.delete(this);
    if (living.size === 0) process.off("exit", killLiving);
  }

  private keepUp(): void {
    rotateLog(this.logFile);
    this.server.upkeep?.().catch(() => {});
  }

  /** Resolves when the process has ended: with true if it was killed, which is no failure of its own. */
  private async runOnce(): Promise<boolean> {
    const { name, command, args, cwd, env, stdinFile } = this.server;
    await this.server.prepare?.(this.stopping.signal);
    this.stopping.signal.throwIfAborted();

    const logStart = logBytes(this.logFile);
    const input = openSync(stdinFile ?? devNull, "r");
    const log = openSync(this.logFile, "a", 0o600);
    // Detached, so that Ctrl-C reaches the launcher alone and it can stop children in order.
    const spawned = spawn(command, args, { cwd, env, detached: true, stdio: [input, log, log] });
    const exited = once(spawned, "exit");
    closeSync(input);
    closeSync(log);

    this.failure = undefined;
    this.identity = spawned.pid === undefined ? undefined : identify(spawned.pid);
    this.options.onSpawn?.();

    const [code, signal] = await exited;
    this.identity = undefined;
    if (signal === "SIGKILL" && this.options.restart !== false) return true;

    this.failure = new UserError(
      `${name} stopped with ${signal ?? `exit code ${code}`}. The end of ${this.logFile}:\n` +
        logTail(this.logFile, logStart),
    );
    return false;
  }

  private async noteFailure(error: Error): Promise<false> {
    this.failure = error;
    if (this.stopping.signal.aborted) return false;

    await appendFile(this.logFile, `${error.message}\n`, { mode: 0o600 }).catch(() => {});
    return false;
  }
}
