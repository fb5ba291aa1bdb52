import type { Laurel, Round } from "@laurel/client";
import type { Command } from "commander";
import { positiveNumber } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { jsonOption, printListing, shortTime } from "../terminal/listing.ts";
import type { Listing, ListingOptions } from "../terminal/listing.ts";

const HELD: Listing<Round> = {
  header: ["Board", "Round", "Revision", "Players", "Settled (UTC)", "Approves itself (UTC)"],
  row: (round) => [
    ...[round.board_id, round.round_id, round.revision, round.total],
    shortTime(round.settled_at),
    round.approves_at ? shortTime(round.approves_at) : "never",
  ],
  whenEmpty: "No round is held for review.",
};

export function reviewsCommand(): Command {
  return clientCommand("reviews", "list the rounds that wait for approval", "reviews")
    .argument("[board]", "only this board's")
    .addOption(jsonOption())
    .action((board_id: string | undefined, options: ConnectionOptions & ListingOptions) =>
      withLaurel(options, (laurel) =>
        printListing(laurel.rounds.held({ board_id }), HELD, options),
      ),
    );
}

export function approveCommand(): Command {
  return clientCommand("approve", "let a held round be paid", "approve cup final --revision 2")
    .argument("<board>")
    .argument("<round>", "an id; an alias could move on to a round that nobody has reviewed")
    .requiredOption("--revision <n>", "the one that you reviewed", positiveNumber)
    .action((board: string, roundId: string, options: ConnectionOptions & { revision: number }) =>
      withLaurel(options, (laurel) => approve(laurel, board, roundId, options.revision)),
    );
}

async function approve(
  laurel: Laurel,
  board: string,
  roundId: string,
  revision: number,
): Promise<void> {
  const before = await laurel.rounds.get(board, roundId);
  await laurel.rounds.approve(board, roundId, revision);

  const name = `Revision ${revision} of ${board} / ${roundId}`;
  if (before.approved_revision === revision)
    console.log(`${name} was not held. Nothing was changed.`);
  else console.log(`${name} is approved, and can be paid.`);
}
