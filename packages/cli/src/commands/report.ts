import { once } from "node:events";
import type { Laurel, ReportName } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { Argument, Option, type Command } from "commander";
import { positiveNumber, time } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { formatHistogram } from "../terminal/histogram.ts";
import { jsonOption, printJson, printListing } from "../terminal/listing.ts";
import { durationWriterOf, type DurationWriter } from "../terminal/scores.ts";
import type { Cell } from "../terminal/table.ts";

interface ReportFlags extends ConnectionOptions {
  round?: string;
  from?: Date;
  to?: Date;
  by?: string;
  buckets?: number;
  attribute?: string;
  user?: string;
  limit?: number;
  json?: boolean;
  csv?: boolean;
}

const COLUMNS: Record<ReportName, string> = {
  participation: "period players scores",
  distribution: "from to scores",
  segments: "value players scores mean median best",
  retention: "cohort players day_1 day_7 day_30",
  outliers:
    "round_id user_id score rank player_mean field_mean player_z field_z player_median field_median",
  audit: "accepted_at kind score finished_at attributes correction_id reason",
};

/** Averages, whose last digits would only widen the table. */
const ROUNDED = /mean$|_z$/;
const SCORES = /^(score|best|(player_|field_)?(mean|median))$/;
const DEFAULT_ROWS = 100;
const MAX_PAGE = 1000;

export function reportCommand(): Command {
  const examples = [
    "report arena participation --by round",
    "report arena distribution --round last_settled",
    "report arena segments --attribute city --from 2026-05-01 --csv",
    "report arena audit --round 202605170001 --user 42",
  ];

  return clientCommand("report", "print a report on a board's settled rounds", ...examples)
    .argument("<board>")
    .addArgument(new Argument("<report>").choices(Object.keys(COLUMNS)))
    .option("--round <id>", "only this round; an id or an alias")
    .option("--from <time>", "only rounds that ended after this", time)
    .option("--to <time>", "only rounds that ended by this", time)
    .option("--by <period>", "participation: day or round; segments: day")
    .option("--buckets <n>", "distribution: how many bars, at most", positiveNumber)
    .option("--attribute <name>", "segments: what to group by")
    .option("--user <id>", "audit: the player")
    .option("-n, --limit <n>", `how many rows (default: ${DEFAULT_ROWS})`, positiveNumber)
    .addOption(jsonOption())
    .addOption(new Option("--csv", "print the whole report as CSV").conflicts(["json", "limit"]))
    .action((board: string, name: ReportName, flags: ReportFlags) => {
      checkFlags(name, flags);
      return withLaurel(flags, (laurel) => print(laurel, board, name, flags));
    });
}

function checkFlags(name: ReportName, { attribute, round, user }: ReportFlags): void {
  if (name === "segments" && attribute === undefined) {
    throw new UserError("Say what to group by, as in --attribute city.");
  }
  if (name === "audit" && (round === undefined || user === undefined)) {
    throw new UserError("An audit is of one player in one round. Give --user and --round.");
  }
}

function cellOf(column: string, value: unknown, duration: DurationWriter): Cell {
  if (value === null) return column === "value" ? "(none)" : "";
  if (typeof value === "object") return JSON.stringify(value);
  if (duration && typeof value === "number" && SCORES.test(column)) return duration(value);
  if (typeof value !== "number" || !ROUNDED.test(column)) return value as Cell;

  return Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2);
}

async function print(
  laurel: Laurel,
  board: string,
  name: ReportName,
  flags: ReportFlags,
): Promise<void> {
  const { round, user, from, to, by, buckets, attribute, json, limit = DEFAULT_ROWS } = flags;
  // The server refuses a flag that the report does not take.
  const query = { round_id: round, user_id: user, from, to, by, buckets, attribute } as object;
  const duration = flags.csv || json ? undefined : await durationWriterOf(laurel, board);

  if (flags.csv) {
    const csv = await laurel.reports.csv(board, name, query);
    if (!process.stdout.write(await csv.text())) await once(process.stdout, "drain");
  } else if (name === "distribution") {
    const extremes = json ? undefined : "apart";
    const answer = await laurel.reports.get(board, name, { ...query, extremes, limit: MAX_PAGE });
    if (json) await printJson(answer);
    else console.log(formatHistogram(answer.items, answer.percentiles, duration));
  } else {
    const items = laurel.reports.get(board, name, {
      ...query,
      limit: Math.min(limit + 1, MAX_PAGE),
    });
    const header = [...(name === "segments" && by ? ["period"] : []), ...COLUMNS[name].split(" ")];
    const row = (item: object): Cell[] =>
      header.map((column) => cellOf(column, (item as Record<string, unknown>)[column], duration));
    await printListing<object>(
      items,
      { header, row, whenEmpty: "Nothing to report." },
      { json, limit },
    );
  }
}
