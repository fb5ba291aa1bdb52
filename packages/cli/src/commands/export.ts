import { Readable } from "node:stream";
import { Option, type Command } from "commander";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { copyOut } from "../terminal/copy-out.ts";

interface ExportOptions extends ConnectionOptions {
  format: "csv" | "ndjson";
  attributes: boolean;
  segment?: string;
}

/** The server leaves out `subscore`, `tier` and a league's columns where the board has none. */
const COLUMNS = [
  ...(["rank", "user_id", "score", "subscore", "finished_at", "tier"] as const),
  ...(["division", "cohort_id", "cohort_rank", "outcome"] as const),
];

export function exportCommand(): Command {
  const description = "write a round's full standings to standard output";

  return clientCommand("export", description, "export arena last_settled > standings.csv")
    .argument("<board>")
    .argument("<round>", "an id or an alias")
    .addOption(new Option("--format <format>").choices(["csv", "ndjson"]).default("csv"))
    .option("--segment <segment>", "only this segment, such as country:BR, with its ranks")
    .option("--no-attributes", "leave out the scores' attributes")
    .action((board: string, round: string, options: ExportOptions) =>
      withLaurel(options, async (laurel) => {
        const { format, attributes, segment } = options;
        const profile = format === "ndjson" ? (["profile"] as const) : [];
        const fields = [...COLUMNS, ...profile, ...(attributes ? (["attributes"] as const) : [])];

        const { body } = await laurel.leaderboard(board, round).export({ format, fields, segment });
        if (body) await copyOut(Readable.fromWeb(body));
      }),
    );
}
