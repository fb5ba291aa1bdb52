import { isLaurelError, type Laurel, type Leaderboard, type Page } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { Option, type Command } from "commander";
import { positiveNumber } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { unlessMissing } from "../missing.ts";
import { printJson } from "../terminal/listing.ts";
import { formatMembers } from "../terminal/members.ts";
import { durationWriterOf } from "../terminal/scores.ts";
import { Screen } from "../terminal/screen.ts";
import { formatPage, type EntryStyle } from "../terminal/standings.ts";
import { formatTable } from "../terminal/table.ts";
import { quoted } from "../terminal/text.ts";

interface TopOptions extends ConnectionOptions {
  limit: number;
  user?: string;
  members?: string;
  segment?: string;
  segmentsBy?: string;
  watch?: boolean;
  json?: boolean;
}

const MAX_RADIUS = 50;

export function topCommand(): Command {
  const examples = [
    "top arena",
    "top arena last_settled --user ana",
    "top arena --segment country:BR",
  ];

  return clientCommand("top", "show the leaders of a round", ...examples)
    .argument("<board>")
    .argument("[round]", "an id or an alias (default: current, else previous)")
    .option(
      "-n, --limit <n>",
      "how many players, up to 1000 (100 with --watch)",
      positiveNumber,
      10,
    )
    .option("--user <id>", "show this player and their neighbours instead")
    .addOption(new Option("--watch", "keep the table up to date").conflicts("user"))
    .addOption(
      new Option("--members <team>", "show the members of a team, such as clan:red").conflicts([
        "user",
        "watch",
      ]),
    )
    .addOption(
      new Option("--segment <segment>", "rank within a segment, such as country:BR").conflicts(
        "members",
      ),
    )
    .addOption(
      new Option("--segments-by <attribute>", "list the largest segments instead").conflicts([
        "user",
        "watch",
        "members",
        "segment",
      ]),
    )
    .option("--json", "print the page as JSON")
    .action((board: string, round: string | undefined, options: TopOptions) =>
      withLaurel(options, async (laurel) => {
        const name = round ?? (await latestAlias(laurel, board));
        const style = options.json ? {} : await styleOf(laurel, board, name);
        const print = printerFor(options);
        await print(laurel.leaderboard(board, name), options, {
          ...style,
          segment: options.segment,
        });
      }),
    );
}

function printerFor(options: TopOptions): typeof show {
  if (options.members !== undefined) return showMembers;
  if (options.segmentsBy !== undefined) return showSegments;
  return options.watch ? watch : show;
}

async function latestAlias(laurel: Laurel, board: string): Promise<string> {
  for (const alias of ["current", "previous"]) {
    try {
      await laurel.rounds.get(board, alias);
      return alias;
    } catch (error) {
      if (!isLaurelError(error, "round_not_found")) throw error;
    }
  }
  throw new UserError(`Board ${board} has no rounds yet. Start one: laurel open ${board} ROUND`);
}

/** With --watch, the round may be still to come. */
async function styleOf(laurel: Laurel, board: string, name: string): Promise<EntryStyle> {
  const round = await unlessMissing(laurel.rounds.get(board, name));
  return { duration: await durationWriterOf(laurel, board), areTeams: !!round?.rules?.team };
}

async function showMembers(
  leaderboard: Leaderboard,
  { members: team, limit, json }: TopOptions,
  { duration }: EntryStyle,
): Promise<void> {
  const page = await leaderboard.members(team!, { limit });
  if (json) return printJson(page);
  if (page.items.length === 0) {
    throw new UserError(
      `No team ${quoted(team!)} holds a rank. Give its id as \`laurel top\` shows it.`,
    );
  }

  console.log(formatMembers(page.items, duration));
  if (page.next_cursor) console.log("There are more. --limit shows up to 1000.");
}

async function showSegments(
  leaderboard: Leaderboard,
  { segmentsBy: attribute, limit, json }: TopOptions,
  { areTeams }: EntryStyle,
): Promise<void> {
  const page = await leaderboard.segments(attribute!, { limit });
  if (json) return printJson(page);
  if (page.items.length === 0) return console.log(`No entry has a ${quoted(attribute!)} yet.`);

  const rows = page.items.map(({ value, total }) => [`${attribute}:${value}`, total]);
  console.log(formatTable(["Segment", areTeams ? "Teams" : "Players"], rows));
  if (page.next_cursor) console.log("There are more. --limit shows up to 1000.");
}

async function show(
  leaderboard: Leaderboard,
  options: TopOptions,
  style: EntryStyle,
): Promise<void> {
  const page = await read(leaderboard, options);
  if (options.json) await printJson(page);
  else console.log(formatPage(page, style));
}

async function read(leaderboard: Leaderboard, { user, limit, segment }: TopOptions): Promise<Page> {
  // Not /top, whose snapshot may be older than what the user has just imported or corrected.
  if (user === undefined) return leaderboard.entries({ limit, segment });

  const radius = Math.min(MAX_RADIUS, Math.floor(limit / 2));
  const page = await leaderboard.around(user, { radius, segment });
  if (page.items.length > 0) return page;

  const where = segment === undefined ? "" : `${quoted(segment)} in `;
  throw new UserError(`${quoted(user)} has no score in ${where}round ${page.round_id}.`);
}

async function watch(
  leaderboard: Leaderboard,
  { limit, json, segment }: TopOptions,
  style: EntryStyle,
): Promise<void> {
  const screen = new Screen();

  for await (const event of leaderboard.subscribe({ limit, segment })) {
    if (event.type === "top" && json) await printJson(event.page);
    else if (event.type === "top") screen.draw(formatPage(event.page, style));
    else if (json) continue;
    else if (event.type === "reconnecting") screen.draw("Waiting for Laurel, or for a round…");
  }
}
