import type { CorrectionSummary, Revision } from "@laurel/client";
import { describeCause, describeEffects, otherCauses } from "@laurel/shared/display";
import type { Command } from "commander";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { jsonOption, printListing, shortTime } from "../terminal/listing.ts";
import type { Listing, ListingOptions } from "../terminal/listing.ts";

const REVISIONS: Listing<Revision> = {
  header: ["Revision", "Settled (UTC)", "Players", "Digest", "What changed"],
  row: (revision) => [
    revision.revision,
    shortTime(revision.settled_at),
    revision.total,
    revision.digest.slice(0, 12),
    describeChanges(revision) +
      (revision.approved_by ? `; approved by ${revision.approved_by.name}` : ""),
  ],
  whenEmpty: "This round has not settled yet.",
};

export function revisionsCommand(): Command {
  return clientCommand(
    "revisions",
    "list a round's revisions and what changed",
    "revisions cup final",
  )
    .argument("<board>")
    .argument("<round>", "an id or an alias")
    .addOption(jsonOption())
    .action((board: string, round: string, options: ConnectionOptions & ListingOptions) =>
      withLaurel(options, (laurel) =>
        printListing(laurel.rounds.revisions(board, round), REVISIONS, options),
      ),
    );
}

function describeChanges(revision: Revision): string {
  const causes = otherCauses(revision).map((cause) =>
    cause.reason ? `${describeCause(cause)}: ${cause.reason}` : describeCause(cause),
  );
  const otherwise = revision.revision === 1 ? "first settlement" : "late or changed results";
  return [...revision.corrections.map(describeCorrection), ...causes].join("; ") || otherwise;
}

function describeCorrection(correction: CorrectionSummary): string {
  const { id, reason, actor } = correction;
  return `${describeEffects(correction)}: ${reason}${id ? ` (${id})` : ""}${actor ? `, by ${actor.name}` : ""}`;
}
