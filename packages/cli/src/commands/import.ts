import { timeZoneSchema } from "@laurel/shared/contracts";
import { InvalidArgumentError, Option, type Command } from "commander";
import { commaList, repeated } from "../arguments.ts";
import { addRuleOptions } from "../board-rules.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import type { DecimalMark } from "../import/numbers.ts";
import type { ImportOptions } from "../import/run.ts";

const EXAMPLES = [
  "import results.csv --board cup --create --ties shared --close",
  'import sheet.csv --board cup --round final --map user_id=Player --map "score=Total points"',
  "import race.xlsx --sheet Results --board race --round 2025 --create --map score=Time --only club",
  "import history.json --board arena --create --dated",
  "import redis://localhost:6379 --key leaderboard --board arena --round launch --create",
];

export function importCommand(): Command {
  const dateOrder = new Option("--date-order <order>", "whether 01/02/2026 has the day first");
  const durationFormat = new Option(
    "--duration-format <format>",
    "what a score such as 1:23 means",
  );
  const dated = new Option("--dated", "take each round's start and end from its rows");
  const command = clientCommand("import", "check a file of scores, then send it", ...EXAMPLES)
    .argument("<file>", "CSV, TSV, JSON, JSON Lines or .xlsx; - for standard input; or a Redis URL")
    .requiredOption("--board <board>", "the board to import into")
    .option("--round <round>", "the round for every row (default: the round_id column)")
    .option("--create", "make the board if it is missing, with the rules below")
    .option("--close", "close the rounds, and wait until they settle")
    .option("--notify", "let the rounds that are made send webhooks")
    .option("--dry-run", "check everything, and change nothing")
    .optionsGroup("Times of the rounds that are made (one that has ended is closed):")
    .option("--starts-at <time>", "such as 2026-05-17 or 2026-05-17T10:00Z (default: now)")
    .option("--ends-at <time>", "default: when it is closed")
    .addOption(dated.conflicts(["startsAt", "endsAt"]))
    .optionsGroup("Reading:")
    .option("--sheet <name>", "the sheet of a workbook, by name or number")
    .option("--list <key>", "the list in a JSON object, such as results or data.rows")
    .option("--map <field=column>", "take a field from this column; repeatable", addMapping)
    .option("--ignore <column>", "do not keep this column as an attribute; repeatable", repeated)
    .option("--only <columns>", "keep just these as attributes, such as club,country", commaList)
    .option("--skip-unscored", "leave out rows whose score is empty or not a number")
    .option("--encoding <name>", "such as windows-1252 or utf-16le", encoding, "utf-8")
    .option("--delimiter <character>", "the separator, if it is not , ; | or tab", delimiter)
    .option("--decimal-mark <mark>", "point or comma, for numbers such as 1,234", decimalMark)
    .addOption(durationFormat.choices(["m:ss", "h:mm"]))
    .addOption(dateOrder.choices(["dmy", "mdy"]))
    .option("--timezone <zone>", "for times with no offset (default: the board's)", timezone)
    .option("--key <key>", "the sorted set to read from a Redis URL");

  return addRuleOptions(command).action(
    async (from: string, options: ImportOptions & ConnectionOptions) => {
      // Loaded here, so that other commands start without its parsers and Redis client.
      const { runImport } = await import("../import/run.ts");
      await withLaurel({ ...options, retries: 6 }, (laurel) => runImport(laurel, from, options));
    },
  );
}

/** Splits at the first sign, since a column's name may hold one. */
function addMapping(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, field, column] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!field || !column) throw new InvalidArgumentError("Write it like user_id=Player.");
  return [...earlier, [field, column]];
}

function encoding(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new InvalidArgumentError("Give a name such as windows-1252, utf-16le or shift_jis.");
  }
}

function delimiter(text: string): string {
  if (text === "tab" || text === "\\t") return "\t";
  if (!/^[^"\r\n]$/.test(text)) throw new InvalidArgumentError("Give one character, or tab.");
  return text;
}

function decimalMark(text: string): DecimalMark {
  if (text === "point" || text === ".") return ".";
  if (text === "comma" || text === ",") return ",";
  throw new InvalidArgumentError("Give point or comma.");
}

function timezone(name: string): string {
  if (timeZoneSchema.safeParse(name).success) return name;
  throw new InvalidArgumentError("Give an IANA name, such as Europe/Paris.");
}
