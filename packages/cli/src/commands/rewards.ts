import type { Reward } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import type { Command } from "commander";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import {
  jsonOption,
  printListing,
  type Listing,
  type ListingOptions,
} from "../terminal/listing.ts";

interface RewardsOptions extends ConnectionOptions, ListingOptions {
  preview?: boolean;
}

const REWARDS: Listing<Reward> = {
  header: ["Rank", "Player", "Tier"],
  row: (reward) => [reward.rank, reward.user_id, reward.tier ?? "none (held one before)"],
  whenEmpty: "Nobody holds a tier.",
};

export function rewardsCommand(): Command {
  const description = "list who holds which tier in a settled round";

  return clientCommand("rewards", description, "rewards arena last_settled")
    .argument("<board>")
    .argument("<round>", "an id or an alias")
    .option("--preview", "as things stand, though the round is open or held for review")
    .addOption(jsonOption())
    .action((board: string, name: string, options: RewardsOptions) =>
      withLaurel(options, async (laurel) => {
        // An alias could move on to another round between two pages.
        const { round_id: roundId, held } = await laurel.rounds.get(board, name);
        const { preview } = options;
        if (held && !preview) {
          throw new UserError(
            `Round ${roundId} is held for review. Add --preview to see its rewards.`,
          );
        }

        const rewards = laurel.leaderboard(board, roundId).rewards({ limit: 1000, preview });
        const { revision } = await rewards;

        const state = revision ? `revision ${revision}` : "not settled";
        if (!options.json)
          console.log(`${board} / ${roundId} · ${state}${preview ? " · preview" : ""}\n`);
        await printListing(rewards, REWARDS, options);
      }),
    );
}
