import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { UserError } from "@laurel/shared/config";
import { Option, type Command } from "commander";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { printable } from "../terminal/text.ts";

interface ExportOptions extends ConnectionOptions {
  format: "csv" | "ndjson";
  attributes: boolean;
}

/** The server leaves out `subscore` and `tier` where the board has none. */
const COLUMNS = ["rank", "user_id", "score", "subscore", "finished_at", "tier"] as const;

export function exportCommand(): Command {
  const description = "write a round's full standings to standard output";

  return clientCommand("export", description, "export arena last_settled > standings.csv")
    .argument("<board>")
    .argument("<round>", "an id or an alias")
    .addOption(new Option("--format <format>").choices(["csv", "ndjson"]).default("csv"))
    .option("--no-attributes", "leave out the scores' attributes")
    .action((board: string, round: string, options: ExportOptions) =>
      withLaurel(options, async (laurel) => {
        const { format, attributes } = options;
        const profile = format === "ndjson" ? (["profile"] as const) : [];
        const fields = attributes ? [...COLUMNS, ...profile, "attributes" as const] : undefined;

        const { body } = await laurel.leaderboard(board, round).export({ format, fields });
        if (body) await copyOut(Readable.fromWeb(body));
      }),
    );
}

async function copyOut(body: Readable): Promise<void> {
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
