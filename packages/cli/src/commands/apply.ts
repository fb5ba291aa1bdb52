// Boards as code. The parts load only when they run, so that other commands start no slower.
import { Command, Option } from "commander";
import type { ExportOptions } from "../apply/export.ts";
import type { ApplyOptions } from "../apply/run.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";

export function applyCommand(): Command {
  const description = "make boards and webhooks match a file; it deletes nothing";

  return clientCommand("apply", description, "apply boards.yaml --dry-run", "apply boards.yaml")
    .argument("<file>", "YAML or JSON, or - for standard input")
    .option("--dry-run", "only print the difference, and exit with 2 if there is any")
    .option("--send-secrets", "also send the secrets of webhooks that have not changed")
    .action(async (path: string, options: ApplyOptions) => {
      const { applyFile } = await import("../apply/run.ts");
      await applyFile(path, options);
    });
}

export function exportBoardsCommand(): Command {
  const description = "write boards as a file for `laurel apply`";

  return clientCommand("export", description, "boards export > boards.yaml")
    .argument("[boards...]", "by default, all")
    .addOption(new Option("--format <format>").choices(["yaml", "json"]).default("yaml"))
    .option("--webhooks", "also write their webhooks, each with a variable for its secret")
    .action(async (boardIds: string[], options: ConnectionOptions & ExportOptions) => {
      const { exportBoards } = await import("../apply/export.ts");
      await withLaurel(options, async (laurel) => {
        console.log(await exportBoards(laurel, boardIds, options));
      });
    });
}

export function schemaCommand(): Command {
  return new Command("schema")
    .description("write the JSON Schema of the file for `laurel apply`, for editors")
    .addHelpText("after", "\nExample:\n  laurel boards schema > boards.schema.json")
    .action(async () => {
      const { fileJsonSchema } = await import("../apply/file.ts");
      console.log(JSON.stringify(fileJsonSchema(), null, 2));
    });
}
