/* eslint-disable @typescript-eslint/no-explicit-any -- a test states the shape that it expects */
// A driver makes one client of its SDK, and calls it for each command. Those for Go and C# are
// programs that take their options as an argument, and answer each line of JSON with another.
import { createInterface } from "node:readline";
import type { ResultPromise } from "execa";
import { execa } from "execa";
import { startJavaScript } from "./javascript.ts";
import { CSHARP_DRIVER, GO_DRIVER, withDotnet } from "./toolchains.ts";

export interface DriverOptions {
  url: string;
  /** The token callback gives each in turn, and fails for "". Go takes only the first. */
  keys: string[];
  retries: number;
  timeoutMs: number;
}

export interface Command {
  op: string;
  board_id?: string;
  round_id?: string;
  user_id?: string;
  user_ids?: string[];
  scores?: object[];
  after?: string;
  /** An attribute and its value. */
  segment?: [string, string];
  attribute?: string;
  revision?: number;
  webhook?: { secret: string; body: string; headers: object };
  cancel_after_ms?: number;
}

/** Values have the API's field names. A call that was cancelled has the code `cancelled`. */
export interface Outcome {
  value?: any;
  error?: { code: string; status?: number; errors?: object[]; may_have_counted?: boolean };
}

export interface Driver {
  run(command: Command): Promise<Outcome>;
  stop(): Promise<unknown>;
}

export const DRIVERS = {
  JavaScript: startJavaScript,
  Go: async (options: DriverOptions) => talkTo(execa(GO_DRIVER, [JSON.stringify(options)])),
  "C#": async (options: DriverOptions) => {
    const run = await withDotnet();
    return talkTo(run("dotnet", [CSHARP_DRIVER, JSON.stringify(options)]));
  },
} satisfies Record<string, (options: DriverOptions) => Promise<Driver>>;

export type Language = keyof typeof DRIVERS;

function talkTo(program: ResultPromise): Driver {
  const lines = createInterface(program.stdout!)[Symbol.asyncIterator]();
  const ended = program.catch((error) => error);

  return {
    async run(command) {
      program.stdin!.write(`${JSON.stringify(command)}\n`);
      const { done, value } = await lines.next();
      if (done) throw await ended;
      return JSON.parse(value);
    },
    stop() {
      program.kill();
      return ended;
    },
  };
}
