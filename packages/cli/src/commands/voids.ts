import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Laurel, Void, VoidPlan } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { InvalidArgumentError, type Command } from "commander";
import { positiveNumber, repeated, time } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { confirm } from "../terminal/confirm.ts";
import { jsonOption, printListing, shortTime } from "../terminal/listing.ts";
import type { Listing, ListingOptions } from "../terminal/listing.ts";
import { counted, quoted, quotedList } from "../terminal/text.ts";

type Attribute = [name: string, value: string];

interface VoidOptions extends ConnectionOptions {
  from: Date;
  to: Date;
  reason: string;
  id?: string;
  where?: Attribute[];
  user?: string[];
  dryRun?: boolean;
  yes?: boolean;
  timeout: number;
}

const VOIDS: Listing<Void> = {
  header: [
    "Void",
    "From (UTC)",
    "To (UTC)",
    "Status",
    "Scores",
    "Players",
    "Rounds",
    "Reason",
    "By",
  ],
  row: ({ id, from, to, status, scores, players, rounds, reason, actor }) => {
    const counts = status === "done" ? [scores, players, rounds] : ["", "", ""];
    return [id, shortTime(from), shortTime(to), status, ...counts, reason, actor?.name ?? null];
  },
  whenEmpty: "No scores have been voided.",
};

export function voidCommand(): Command {
  const description = "take scores back as if they had never been sent";
  const example =
    'void arena --from 2026-05-17T10:00Z --to 2026-05-17T10:20Z --where build=1.4.2 --reason "doubled scores"';

  return clientCommand("void", description, example)
    .argument("<board>")
    .requiredOption("--from <time>", "take the scores that finished at this time or later", time)
    .requiredOption("--to <time>", "and before this time", time)
    .requiredOption("--reason <text>", "why; kept for appeals")
    .option("--id <id>", "your incident's id: a void repeated with it does nothing")
    .option("--where <name=value>", "only scores with this attribute", addAttribute)
    .option("--user <user>", "only this player's scores", repeated)
    .option("--dry-run", "only count them")
    .option("-y, --yes", "do not ask first")
    .option("--timeout <seconds>", "stop waiting after this long", positiveNumber, 3600)
    .addHelpText("after", "\nRepeat --where and --user for more. A time with no offset is UTC.")
    .action((board: string, options: VoidOptions) =>
      withLaurel({ ...options, retries: 10 }, (laurel) => voidScores(laurel, board, options)),
    );
}

export function voidsCommand(): Command {
  return clientCommand("voids", "list a board's voids, newest first", "voids arena")
    .argument("<board>")
    .addOption(jsonOption())
    .action((board: string, options: ConnectionOptions & ListingOptions) =>
      withLaurel(options, (laurel) => printListing(laurel.moderation.voids(board), VOIDS, options)),
    );
}

async function voidScores(laurel: Laurel, board_id: string, options: VoidOptions): Promise<void> {
  const { id = randomUUID(), from, to, reason, user: user_ids } = options;
  const where = options.where && Object.fromEntries(options.where);
  const plan = { id, board_id, from, to, reason, where, user_ids };

  const dryRun = await laurel.moderation.void({ ...plan, dry_run: true });
  if (dryRun.repeated) return tellOfRepeat(dryRun, plan);

  const counts = await untilDone(laurel, id, options);
  console.log(`This would void ${describeCounts(counts)}.`);
  if (counts.skipped_rounds.length > 0) console.log(describeSkipped(counts));
  if (options.dryRun) return;

  if (!options.yes) await askFirst();
  const accepted = await laurel.moderation.void(plan);
  // An answer that was lost makes the retry look like a repeat.
  if (!isSameVoid(accepted, plan)) return tellOfRepeat(accepted, plan);

  console.log(`Void ${quoted(id)} was accepted.`);
  const done = await untilDone(laurel, id, options);

  if (done.scores === 0)
    console.log(`Void ${quoted(id)} found no scores, and keeps any later ones out.`);
  else
    console.log(`Void ${quoted(id)} took ${describeCounts(done)}. Revisions and seasons follow.`);
  if (done.skipped_rounds.join() !== counts.skipped_rounds.join())
    console.log(describeSkipped(done));
}

function isSameVoid(known: Void, { board_id, from, to, where, user_ids }: VoidPlan): boolean {
  const times = [from, to].map((each) => new Date(each).toISOString());
  return isDeepStrictEqual(
    [known.board_id, known.from, known.to, known.where ?? undefined, new Set(known.user_ids)],
    [board_id, ...times, where, new Set(user_ids)],
  );
}

function tellOfRepeat(known: Void, plan: VoidPlan): void {
  const name = `Nothing was changed: void ${quoted(known.id)}`;
  if (!isSameVoid(known, plan)) throw new UserError(`${name} is another one. Give a new --id.`);

  console.log(`${name} was made before, and is ${known.status}.`);
}

async function untilDone(laurel: Laurel, id: string, { timeout }: VoidOptions): Promise<Void> {
  const ended = await laurel.moderation.waitForVoid(id, { timeoutMs: timeout * 1000 });
  if (ended.status === "failed") throw new UserError("The void failed: its board was deleted.");
  return ended;
}

async function askFirst(): Promise<void> {
  if (!process.stdin.isTTY) throw new UserError("A void cannot be undone. Add --yes to go ahead.");
  await confirm("Void them? It cannot be undone.", "Nothing was voided.");
}

function describeCounts({ scores, players, rounds }: Void): string {
  return `${counted(scores, "score")} of ${counted(players, "player")} in ${counted(rounds, "round")}`;
}

function describeSkipped({ skipped_rounds }: Void): string {
  return `Left as they are, being archived or no longer whole in the log: ${quotedList(skipped_rounds)}`;
}

/** Splits at the first sign, since a value is more likely to hold one than a name. */
function addAttribute(text: string, earlier: Attribute[] = []): Attribute[] {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write it like build=1.4.2.");

  const name = text.slice(0, at);
  if (earlier.some(([other]) => other === name)) {
    throw new InvalidArgumentError("A score has one value for each name. Make a void for each.");
  }
  return [...earlier, [name, text.slice(at + 1)]];
}
