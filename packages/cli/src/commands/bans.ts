import type { Ban } from "@laurel/client";
import type { Command } from "commander";
import { time } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { jsonOption, printListing, shortTime } from "../terminal/listing.ts";
import type { Listing, ListingOptions } from "../terminal/listing.ts";
import { quoted } from "../terminal/text.ts";

interface BanOptions extends ConnectionOptions {
  reason?: string;
  since?: Date;
  expiresAt?: Date;
}

const BOARD_OR_ALL = "a board, or '*' for all boards";

const BANS: Listing<Ban> = {
  header: ["Player", "Banned (UTC)", "Since", "Expires", "Reason", "By"],
  row: ({ user_id, banned_at, since = null, expires_at = null, reason, actor }) => [
    user_id,
    ...[banned_at, since, expires_at].map(shortTime),
    reason,
    actor?.name ?? null,
  ],
  whenEmpty: "Nobody is banned.",
};

const nameOf = (board: string): string => (board === "*" ? "all boards" : board);

export function banCommand(): Command {
  const description = "hide a player in a board's unsettled and future rounds, and in its seasons";

  return clientCommand(
    "ban",
    description,
    'ban arena bo --reason "speed hack"',
    "ban '*' bo --since 2026-05-10",
  )
    .argument("<board>", BOARD_OR_ALL)
    .argument("<user>")
    .option("--reason <text>", "why; shown by `laurel bans`")
    .option("--since <time>", "also revise the settled rounds that ended after this", time)
    .option("--expires-at <time>", "end the ban then, which revises nothing", time)
    .action((board: string, user: string, options: BanOptions) =>
      withLaurel(options, async (laurel) => {
        const { reason, since, expiresAt } = options;
        await laurel.moderation.ban(board, user, { reason, since, expires_at: expiresAt });

        const until = expiresAt ? ` until ${shortTime(expiresAt.toISOString())} UTC` : "";
        console.log(`Banned ${quoted(user)} from ${nameOf(board)}${until}.`);
        console.log(
          since
            ? `Settled rounds that ended after ${shortTime(since.toISOString())} UTC are being revised, unless archived.`
            : "Settled rounds stay as they are: use --since, or `laurel correct --hide`, for those.",
        );
      }),
    );
}

export function unbanCommand(): Command {
  return clientCommand(
    "unban",
    "lift a ban, which brings the player's scores back",
    "unban arena bo",
  )
    .argument("<board>", BOARD_OR_ALL)
    .argument("<user>")
    .action((board: string, user: string, options: ConnectionOptions) =>
      withLaurel(options, async (laurel) => {
        await laurel.moderation.unban(board, user);
        console.log(`${quoted(user)} is not banned from ${nameOf(board)} any more.`);
      }),
    );
}

export function bansCommand(): Command {
  return clientCommand("bans", "list a board's bans, with reasons", "bans arena")
    .argument("<board>", BOARD_OR_ALL)
    .addOption(jsonOption())
    .action((board: string, options: ConnectionOptions & ListingOptions) =>
      withLaurel(options, (laurel) => printListing(laurel.moderation.bans(board), BANS, options)),
    );
}
