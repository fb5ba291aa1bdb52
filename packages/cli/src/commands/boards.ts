import type { Board, BoardRules, BoardSource, Laurel } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { Command, InvalidArgumentError, Option } from "commander";
import { positiveNumber, seconds } from "../arguments.ts";
import {
  addRuleOptions,
  assertSameRules,
  printWarnings,
  rulesOf,
  type RuleOptions,
} from "../board-rules.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { unlessMissing } from "../missing.ts";
import {
  jsonOption,
  printListing,
  shortTime,
  type Listing,
  type ListingOptions,
} from "../terminal/listing.ts";
import { addEventOptions, changeCommand, eventRulesOf, type EventOptions } from "./board-events.ts";
import { exportBoardsCommand, schemaCommand } from "./apply.ts";

interface CreateOptions extends ConnectionOptions, RuleOptions, EventOptions {
  every?: number;
  cron?: string;
  timezone?: string;
  grace?: number;
  source?: string;
  aggregate?: BoardSource["aggregate"];
  points?: number[];
  bestOf?: number;
  minRounds?: number;
  team?: string;
  bestMembers?: number;
  live?: boolean;
}

const CREATE_EXAMPLES = [
  "boards create arena --every 5m --reward gold=3 --reward silver=10%",
  'boards create weekly --source arena --aggregate sum --cron "0 0 * * 1"',
];

const BOARDS: Listing<Board> = {
  header: ["Board", "Title", "Order", "Ties", "Keep", "Rounds", "Source", "Visibility"],
  row: (board) => [
    ...[board.board_id, board.title, board.order, board.ties, board.keep],
    describeSchedule(board) + (board.paused ? ", paused" : ""),
    board.source && describeSource(board.source),
    board.visibility,
  ],
  whenEmpty: "No boards yet. Make one: laurel boards create arena",
};

export function boardsCommand(): Command {
  return new Command("boards")
    .description("list, create, change or export boards")
    .addCommand(listCommand(), { isDefault: true })
    .addCommand(createCommand())
    .addCommand(changeCommand())
    .addCommand(exportBoardsCommand())
    .addCommand(schemaCommand())
    .addHelpText("after", `\nExamples:\n  laurel boards\n  laurel ${CREATE_EXAMPLES[0]}`);
}

function listCommand(): Command {
  return clientCommand("list", "list the boards (the default)", "boards list --json")
    .addOption(jsonOption())
    .action((options: ConnectionOptions & ListingOptions) =>
      withLaurel(options, (laurel) => printListing(laurel.boards.list(), BOARDS, options)),
    );
}

function createCommand(): Command {
  const command = clientCommand("create", "make a board", ...CREATE_EXAMPLES).argument("<board>");
  const aggregate = new Option("--aggregate <how>", "how a season counts (default: sum)");

  return addEventOptions(addRuleOptions(command))
    .option("--every <length>", "start a round this often, such as 30s, 5m or 1d", seconds)
    .addOption(new Option("--cron <pattern>", "start rounds at these times").conflicts("every"))
    .option("--timezone <zone>", "an IANA name, for the schedule and reports")
    .option("--grace <length>", "how long after a round's end results are taken", seconds)
    .option("--source <board>", "make a season from that board's settled rounds")
    .addOption(aggregate.choices(["sum", "best", "points"]))
    .option("--points <list>", "points by final rank, such as 25,18,15", numbers)
    .option("--best-of <n>", "count only a player's best results in a season", positiveNumber)
    .option("--min-rounds <n>", "rank only those with this many results", positiveNumber)
    .option("--team <attribute>", "rank the values of this attribute, such as clan, in a season")
    .option("--best-members <n>", "count only a team's best members", positiveNumber)
    .option("--live", "count the source's rounds while they are played")
    .action((boardId: string, options: CreateOptions) =>
      withLaurel(options, (laurel) => create(laurel, boardId, allRulesOf(options))),
    );
}

async function create(laurel: Laurel, boardId: string, rules: BoardRules): Promise<void> {
  // A PUT would replace the rules of a board that is in use.
  const existing = await unlessMissing(laurel.boards.get(boardId));
  if (existing) {
    assertSameRules(boardId, existing, rules);
    return console.log(`Board ${boardId} already exists. Nothing was changed.`);
  }

  const board = await laurel.boards.put(boardId, rules);
  console.log(`Created board ${boardId}. ${await describeFirstRound(laurel, board)}`);
  printWarnings(board);
}

async function describeFirstRound(laurel: Laurel, { board_id, schedule }: Board): Promise<string> {
  if (!schedule) return `Start a round: laurel open ${board_id} ROUND`;

  const open = await unlessMissing(laurel.rounds.get(board_id));
  if (open) return `Round ${open.round_id} is open.`;

  const first = (await laurel.rounds.list(board_id, { status: "scheduled" })).items.at(-1);
  return first
    ? `Its first round starts at ${shortTime(first.starts_at)} UTC.`
    : "It has no rounds.";
}

function allRulesOf(options: CreateOptions): BoardRules {
  const { every, cron, source, points, aggregate = points ? "points" : "sum" } = options;
  const { bestOf: best_of, minRounds: min_rounds, team, bestMembers: best_members, live } = options;
  const ofSeason = { points, best_of, min_rounds, team, best_members, live };
  if (!source && (options.aggregate || Object.values(ofSeason).some((v) => v !== undefined))) {
    throw new UserError(
      "--aggregate, --points, --best-of, --min-rounds, --team, --best-members and --live " +
        "are for a season: add --source BOARD.",
    );
  }

  const byCron = cron === undefined ? undefined : { cron };
  const schedule = every === undefined ? byCron : { every_seconds: every };
  return rulesOf(options, {
    ...eventRulesOf(options, schedule ?? options.rules?.schedule),
    timezone: options.timezone,
    grace_seconds: options.grace,
    source: source ? { board_id: source, aggregate, ...ofSeason } : undefined,
  });
}

function describeSource({ aggregate, board_id, team, live }: BoardSource): string {
  return `${aggregate} of ${board_id}${team ? ` by ${team}` : ""}${live ? ", live" : ""}`;
}

function describeSchedule({ schedule }: Board): string {
  if (!schedule) return "by hand";

  const { starts_at, ends_at } = schedule;
  return [
    "cron" in schedule ? `cron ${schedule.cron}` : `every ${schedule.every_seconds} s`,
    ...(starts_at ? [`from ${shortTime(starts_at)} UTC`] : []),
    ...(ends_at ? [`until ${shortTime(ends_at)} UTC`] : []),
  ].join(" ");
}

function numbers(text: string): number[] {
  const parts = text.split(",").map((part) => part.trim());
  if (parts.every((part) => /^\d{1,15}(\.\d{1,6})?$/.test(part))) return parts.map(Number);
  throw new InvalidArgumentError("Give numbers such as 25,18,15 or 12.5,9,7.5.");
}
