import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { isLaurelError, type Laurel, type WebhookPlan } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { explain, withLaurel, type ConnectionOptions } from "../connection.ts";
import { unreadable } from "../files.ts";
import { counted, printable } from "../terminal/text.ts";
import { describeChange } from "./difference.ts";
import { parseBoardsFile } from "./file.ts";
import { planChanges, type Change } from "./plan.ts";
import { readPresent, type Etags } from "./present.ts";

export interface ApplyOptions extends ConnectionOptions {
  dryRun?: boolean;
  sendSecrets?: boolean;
}

const MAX_FILE_MIB = 4;
const WOULD_CHANGE = 2;

export async function applyFile(path: string, options: ApplyOptions): Promise<void> {
  const name = path === "-" ? "stdin" : path;
  const file = parseBoardsFile(name, await readText(path, name));

  await withLaurel(options, async (laurel) => {
    const environment = { variables: process.env, sendsSecrets: options.sendSecrets ?? false };
    const present = await readPresent(laurel, file);
    const changes = planChanges(file, present, environment);

    const held = `${counted(file.boards.size, "board")} and ${counted(file.webhooks.size, "webhook")}`;
    if (changes.length === 0) return console.log(`Nothing to change: the file's ${held} match.`);

    changes.forEach(printChange);
    if (options.dryRun) {
      console.log(`\nWould make ${counted(changes.length, "change")}. Nothing was changed.`);
      process.exitCode = WOULD_CHANGE;
      return;
    }

    await makeChanges(laurel, changes, present.etags);
    console.log(`\nMade ${counted(changes.length, "change")}.`);
  });
}

async function readText(path: string, name: string): Promise<string> {
  const maxBytes = MAX_FILE_MIB * 1024 * 1024;
  const stream = createReadStream(path, { fd: path === "-" ? 0 : undefined, end: maxBytes });
  const bytes = await buffer(stream).catch((error: unknown) => {
    throw unreadable(name, error);
  });
  if (bytes.length > maxBytes)
    throw new UserError(`${name} is over ${MAX_FILE_MIB} MiB. Split it.`);

  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${name} is not UTF-8. Save it as UTF-8.`);
  }
}

function printChange(change: Change): void {
  console.log(describeChange(change));
  for (const { message } of change.warnings) {
    console.error(`Warning: ${change.id}: ${printable(message)}`);
  }
}

/** A board that somebody changed after it was read is refused, since the difference was of another. */
async function makeChanges(laurel: Laurel, changes: Change[], etags: Etags): Promise<void> {
  for (const [made, { kind, id, body }] of changes.entries()) {
    try {
      if (kind === "board") await laurel.boards.put(id, body, { ifMatch: etags.get(id) });
      else await laurel.webhooks.put(id, body as WebhookPlan);
    } catch (error) {
      if (!isLaurelError(error)) throw error;
      throw new UserError(
        `Stopped at ${kind} ${id}, with ${made} of ${counted(changes.length, "change")} made: ` +
          `${explain(error)}\nRun it again to see what is left.`,
      );
    }
  }
}
