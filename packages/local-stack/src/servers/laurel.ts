import type { Environment } from "@laurel/shared/config";
import { NODE_FLAGS } from "@laurel/shared/runtime";
import { answersReady, LOOPBACK } from "../processes/ports.ts";
import { runStep, type Server } from "../processes/server.ts";

export interface LaurelOptions {
  /** The path of the built `laurel` command. */
  entry: string;
  /** What to give `laurel serve`. */
  service: string;
  port: number;
  /** The whole environment, store settings included. */
  env: Environment;
  name?: string;
}

/** One `laurel serve` process. */
export function laurelServer({ entry, service, port, env, name }: LaurelOptions): Server {
  const url = `http://${LOOPBACK}:${port}`;

  return {
    name: name ?? service,
    command: process.execPath,
    // With its flags given, it needs no second process.
    args: [...NODE_FLAGS, entry, "serve", service],
    env: { ...env, LAUREL_HOST: LOOPBACK, LAUREL_PORT: String(port) },
    url,
    settings: { LAUREL_URL: url },
    stopGraceMs: 25_000,
    isReady: () => answersReady(url),
  };
}

export function migrate(
  entry: string,
  env: Environment,
  signal?: AbortSignal,
  newLog = false,
): Promise<void> {
  const args = [entry, "migrate", ...(newLog ? ["--new-log"] : [])];
  const invocation = { command: process.execPath, args, env };
  return runStep("create the schemas and topics", invocation, signal);
}
