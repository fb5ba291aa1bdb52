import type { Laurel, Round, RoundStatus } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { Option, type Command } from "commander";
import { positiveNumber, time, timeOrNone } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { SETTLING_MS } from "../settling.ts";
import { jsonOption, printListing, shortTime } from "../terminal/listing.ts";
import type { Listing, ListingOptions } from "../terminal/listing.ts";
import { counted } from "../terminal/text.ts";

interface RoundsOptions extends ConnectionOptions, ListingOptions {
  status?: RoundStatus;
}

interface OpenOptions extends ConnectionOptions {
  startsAt?: Date;
  endsAt?: Date;
  notify: boolean;
}

interface MoveOptions extends ConnectionOptions {
  startsAt?: Date;
  endsAt?: Date | "none";
}

interface CloseOptions extends ConnectionOptions {
  endsAt?: Date;
  wait: boolean;
}

const ROUNDS: Listing<Round> = {
  header: ["Round", "Status", "Starts (UTC)", "Ends (UTC)", "Players", "Revision"],
  row: (round) => [
    round.round_id,
    round.archived ? "archived" : round.held ? "in review" : round.status,
    shortTime(round.starts_at),
    shortTime(round.ends_at),
    round.total,
    round.revision || null,
  ],
  whenEmpty: "No rounds.",
};

export function roundsCommand(): Command {
  const status = new Option("--status <status>", "only these rounds");

  return clientCommand(
    "rounds",
    "list a board's rounds, newest first",
    "rounds arena --status open",
  )
    .argument("<board>")
    .addOption(status.choices(["scheduled", "open", "closing", "settled"]))
    .option("-n, --limit <n>", "how many rounds", positiveNumber, 50)
    .addOption(jsonOption())
    .action((board: string, options: RoundsOptions) =>
      withLaurel(options, (laurel) =>
        printListing(laurel.rounds.list(board, { status: options.status }), ROUNDS, options),
      ),
    );
}

export function openCommand(): Command {
  return clientCommand("open", "start a round on a board that has no schedule", "open cup final")
    .argument("<board>")
    .argument("<round>")
    .option("--starts-at <time>", "default: now", time)
    .option("--ends-at <time>", "default: when it is closed", time)
    .option("--no-notify", "send no webhooks when it settles")
    .action((board: string, roundId: string, options: OpenOptions) =>
      withLaurel(options, async (laurel) => {
        const { startsAt: starts_at, endsAt: ends_at, notify } = options;
        const round = await laurel.rounds.put(board, roundId, { starts_at, ends_at, notify });
        console.log(`Round ${roundId} of ${board} is ${round.status}.`);
      }),
    );
}

export function moveCommand(): Command {
  const description = "move the start or end of a round that was made by hand";

  return clientCommand("move", description, "move cup final --ends-at 2027-01-24T18:00Z")
    .argument("<board>")
    .argument("<round>", "an id, or current")
    .option("--starts-at <time>", "until it has started", time)
    .option("--ends-at <time>", "at least 10 s ahead, or none", timeOrNone)
    .action((board: string, round: string, options: MoveOptions) =>
      withLaurel(options, (laurel) => move(laurel, board, round, options)),
    );
}

async function move(
  laurel: Laurel,
  board: string,
  name: string,
  { startsAt, endsAt }: MoveOptions,
): Promise<void> {
  if (!startsAt && !endsAt) throw new UserError("Give --starts-at, --ends-at or both.");

  const before = await laurel.rounds.get(board, name);
  const { round_id, starts_at, ends_at } = await laurel.rounds.move(board, before.round_id, {
    starts_at: startsAt,
    ends_at: endsAt === "none" ? null : endsAt,
  });

  const end = ends_at ? `to ${shortTime(ends_at)} UTC` : "UTC until it is closed";
  const isSame = starts_at === before.starts_at && ends_at === before.ends_at;
  const times = `Round ${round_id} of ${board} runs from ${shortTime(starts_at)} ${end}.`;
  console.log(isSame ? `${times} Nothing was changed.` : times);
}

export function cancelCommand(): Command {
  const description = "drop a round that was made by hand and has not started";

  return clientCommand("cancel", description, "cancel cup final")
    .argument("<board>")
    .argument("<round>")
    .action((board: string, roundId: string, options: ConnectionOptions) =>
      withLaurel(options, async (laurel) => {
        await laurel.rounds.cancel(board, roundId);
        console.log(`Round ${roundId} of ${board} is cancelled.`);
      }),
    );
}

export function closeCommand(): Command {
  return clientCommand("close", "end a round, and wait until it settles", "close cup final")
    .argument("<board>")
    .argument("<round>", "an id, or current")
    .option("--ends-at <time>", "record this earlier time as its end", time)
    .option("--no-wait", "return before it has settled")
    .action((board: string, round: string, options: CloseOptions) =>
      withLaurel(options, (laurel) => close(laurel, board, round, options)),
    );
}

async function close(
  laurel: Laurel,
  board: string,
  name: string,
  options: CloseOptions,
): Promise<void> {
  const { round_id: roundId } = await laurel.rounds.get(board, name);
  await laurel.rounds.close(board, roundId, { ends_at: options.endsAt });
  if (!options.wait) return console.log(`Round ${roundId} of ${board} is closed.`);

  const { total, digest, held } = await laurel.rounds.settled(board, roundId, {
    timeoutMs: SETTLING_MS,
  });
  console.log(`Round ${roundId} of ${board} has settled with ${counted(total ?? 0, "player")}.`);
  console.log(`Digest: ${digest}`);
  if (held) console.log(`It is held for review: laurel rewards ${board} ${roundId} --preview`);
}
