import { Readable } from "node:stream";
import { isLaurelError, type FoundUser, type Laurel, type User } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { Command } from "commander";
import { positiveNumber } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { copyOut } from "../terminal/copy-out.ts";
import { jsonOption, printJson, printListing, shortTime } from "../terminal/listing.ts";
import type { Listing, ListingOptions } from "../terminal/listing.ts";
import { formatTable } from "../terminal/table.ts";
import { quoted } from "../terminal/text.ts";

type Options = ConnectionOptions & ListingOptions;

/** More than an export's first line. */
const START_CHARACTERS = 4096;

const FOUND: Listing<FoundUser> = {
  header: ["Player", "Nickname", "Level"],
  row: ({ user_id, profile }) => [user_id, profile.nickname, profile.level],
  whenEmpty: "No nickname starts so.",
};

export function playersCommand(): Command {
  return new Command("players")
    .description("find a player, or export all that is held of them")
    .addCommand(findCommand())
    .addCommand(showCommand())
    .addCommand(exportCommand())
    .addHelpText("after", "\nExample:\n  laurel players find night");
}

function findCommand(): Command {
  return clientCommand("find", "list players by nickname, in any case", 'players find "night o"')
    .argument("<nickname>", "how it starts")
    .option("--limit <n>", "the most to show", positiveNumber, 50)
    .addOption(jsonOption())
    .action((nickname: string, options: Options) =>
      withLaurel(options, (laurel) =>
        printListing(laurel.players.search(nickname), FOUND, options),
      ),
    );
}

function showCommand(): Command {
  const description = "show a player's profile and bans, and where they are hidden";

  return clientCommand("show", description, "players show player-17")
    .argument("<user>")
    .addOption(jsonOption())
    .action((userId: string, options: Options) =>
      withLaurel(options, async (laurel) => {
        const user = await requireUser(laurel, userId);
        if (options.json) await printJson(user);
        else console.log(describeUser(user));
      }),
    );
}

function exportCommand(): Command {
  const description = "write all that Laurel holds of a player, as JSON Lines";

  return clientCommand("export", description, "players export player-17 > player-17.jsonl")
    .argument("<user>")
    .action((userId: string, options: Options) =>
      withLaurel(options, async (laurel) => {
        const { body } = await laurel.players.export(userId);
        await copyOut(Readable.from(withNotes(body!, userId)));
      }),
    );
}

/** Passes an export on, and then says so if it holds less than one would expect. */
async function* withNotes(body: ReadableStream, userId: string): AsyncGenerator<string> {
  let start = "";

  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    if (start.length < START_CHARACTERS) start += text;
    yield text;
  }

  const [heading = "{}", next] = start.split("\n", 2);
  if (!next) console.error(`Laurel holds nothing of ${quoted(userId)}.`);
  if (JSON.parse(heading).analytics === false) {
    console.error("Analytics is off, so the export has the scores that count, and no others.");
  }
}

async function requireUser(laurel: Laurel, userId: string): Promise<User> {
  try {
    return await laurel.players.get(userId);
  } catch (error) {
    if (!isLaurelError(error, "not_found")) throw error;
    throw new UserError(
      `Nothing is known of ${quoted(userId)}. To search by nickname, use \`laurel players find\`.`,
    );
  }
}

function describeUser({ user_id, profile, bans, hidden }: User): string {
  const banRows = bans.map((ban) => [
    ban.board_id,
    shortTime(ban.banned_at),
    shortTime(ban.expires_at),
    ban.reason,
  ]);
  const hiddenRows = hidden.map(({ board_id, round_id }) => [board_id, round_id]);

  return [
    formatTable(
      ["Player", "Nickname", "Level", "Avatar"],
      [[user_id, profile?.nickname, profile?.level, profile?.avatar]],
    ),
    bans.length > 0
      ? formatTable(["Banned on", "Banned (UTC)", "Until (UTC)", "Reason"], banRows)
      : "Not banned.",
    hidden.length > 0
      ? formatTable(["Hidden on", "Round"], hiddenRows)
      : "Not hidden in any round.",
  ].join("\n\n");
}
