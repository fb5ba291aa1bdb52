import { UserError } from "@laurel/shared/config";
import { Command } from "commander";
import manifest from "../../../package.json";
import { applyCommand } from "./commands/apply.ts";
import { archiveCommand } from "./commands/archive.ts";
import { auditLogCommand } from "./commands/audit-log.ts";
import { banCommand, bansCommand, unbanCommand } from "./commands/bans.ts";
import { pauseCommand, resumeCommand } from "./commands/board-events.ts";
import { boardsCommand } from "./commands/boards.ts";
import { capacityCommand } from "./commands/capacity.ts";
import { correctCommand } from "./commands/correct.ts";
import { deadLettersCommand } from "./commands/dead-letters.ts";
import { demoCommand } from "./commands/demo.ts";
import { eraseCommand } from "./commands/erase.ts";
import { exportCommand } from "./commands/export.ts";
import { importCommand } from "./commands/import.ts";
import { keysCommand } from "./commands/keys.ts";
import { migrateCommand } from "./commands/migrate.ts";
import { playersCommand } from "./commands/players.ts";
import { postCommand } from "./commands/post.ts";
import { rebuildCommand } from "./commands/rebuild.ts";
import { replayCommand } from "./commands/replay.ts";
import { reportCommand } from "./commands/report.ts";
import { approveCommand, reviewsCommand } from "./commands/review.ts";
import { revisionsCommand } from "./commands/revisions.ts";
import { rewardsCommand } from "./commands/rewards.ts";
import {
  cancelCommand,
  closeCommand,
  moveCommand,
  openCommand,
  roundsCommand,
} from "./commands/rounds.ts";
import { serveCommand } from "./commands/serve.ts";
import { sqlCommand } from "./commands/sql.ts";
import { statusCommand } from "./commands/status.ts";
import { topCommand } from "./commands/top.ts";
import { upCommand } from "./commands/up.ts";
import { verifyCommand } from "./commands/verify.ts";
import { voidCommand, voidsCommand } from "./commands/voids.ts";
import { printable } from "./terminal/text.ts";

const program = new Command("laurel").description(manifest.description).version(manifest.version);

program.addCommand(upCommand());
program.addCommand(demoCommand());
program.addCommand(statusCommand());
program.addCommand(serveCommand());
program.addCommand(migrateCommand());
program.addCommand(boardsCommand());
program.addCommand(applyCommand());
program.addCommand(roundsCommand());
program.addCommand(openCommand());
program.addCommand(moveCommand());
program.addCommand(cancelCommand());
program.addCommand(closeCommand());
program.addCommand(pauseCommand());
program.addCommand(resumeCommand());
program.addCommand(postCommand());
program.addCommand(importCommand());
program.addCommand(topCommand());
program.addCommand(exportCommand());
program.addCommand(correctCommand());
program.addCommand(revisionsCommand());
program.addCommand(rewardsCommand());
program.addCommand(reviewsCommand());
program.addCommand(approveCommand());
program.addCommand(playersCommand());
program.addCommand(voidCommand());
program.addCommand(voidsCommand());
program.addCommand(banCommand());
program.addCommand(unbanCommand());
program.addCommand(bansCommand());
program.addCommand(eraseCommand());
program.addCommand(keysCommand());
program.addCommand(auditLogCommand());
program.addCommand(archiveCommand());
program.addCommand(reportCommand());
program.addCommand(sqlCommand());
program.addCommand(verifyCommand());
program.addCommand(rebuildCommand());
program.addCommand(replayCommand());
program.addCommand(deadLettersCommand());
program.addCommand(capacityCommand());

// A reader such as `head` may leave once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
  throw error;
});
// Losing the terminal must not interrupt an orderly stop.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if ((error as NodeJS.ErrnoException).code === "EPIPE") process.exit(0);
  if (!(error instanceof UserError)) throw error;

  const lines = error.message.split("\n").map(printable);
  process.stderr.write(`laurel: ${lines.join("\n")}\n`, () => process.exit(1));
}
