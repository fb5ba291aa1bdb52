import type { AuditLogEntry } from "@laurel/client";
import { describeDetail } from "@laurel/shared/display";
import type { Command } from "commander";
import { positiveNumber } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { jsonOption, printListing, shortTime } from "../terminal/listing.ts";
import type { Listing, ListingOptions } from "../terminal/listing.ts";

interface AuditLogOptions extends ConnectionOptions, ListingOptions {
  board?: string;
  actor?: string;
}

const MAX_DETAIL_CHARACTERS = 120;

const ENTRIES: Listing<AuditLogEntry> = {
  header: ["When (UTC)", "Who", "Action", "Board", "Detail"],
  row: ({ at, actor, action, board_id, detail }) => [
    ...[shortTime(at), actor.name, action, board_id],
    shortened(describeDetail(detail).join("; ")),
  ],
  whenEmpty: "No change matches.",
};

export function auditLogCommand(): Command {
  const examples = ["audit-log --board arena", 'audit-log --actor "support desk" --json'];

  return clientCommand("audit-log", "list who changed what, newest first", ...examples)
    .option("--board <board>", "only this board's changes")
    .option("--actor <key>", "only those made with this key, by its id or name")
    .option("--limit <count>", "the most entries to show", positiveNumber, 50)
    .addOption(jsonOption())
    .action((options: AuditLogOptions) =>
      withLaurel(options, (laurel) => {
        const entries = laurel.auditLog({ board_id: options.board, actor: options.actor });
        return printListing(entries, ENTRIES, options);
      }),
    );
}

function shortened(text: string): string {
  return text.length > MAX_DETAIL_CHARACTERS ? `${text.slice(0, MAX_DETAIL_CHARACTERS)}…` : text;
}
