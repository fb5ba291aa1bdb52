import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { UserError } from "@laurel/shared/config";
import { printable } from "./text.ts";

/** Writes an export to standard output. */
export async function copyOut(body: Readable): Promise<void> {
  try {
    await pipeline(process.stdout.isTTY ? printableLines(body) : body, process.stdout, {
      end: false,
    });
  } catch (error) {
    const { message } = error as Error;
    throw new UserError(`The export broke off (${message}), so it is incomplete. Run it again.`);
  }
}

async function* printableLines(input: Readable): AsyncGenerator<string> {
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    yield `${printable(line)}\n`;
  }
}
