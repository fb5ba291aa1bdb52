import {
  isLaurelError,
  type Laurel,
  type Leaderboard,
  type PreviewPlan,
  type Score,
} from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { InvalidArgumentError, type Command } from "commander";
import { pair, repeated } from "../arguments.ts";
import { clientCommand, explain, withLaurel, type ConnectionOptions } from "../connection.ts";
import { isDuration } from "../import/durations.ts";
import { exactNumber } from "../import/numbers.ts";
import { confirm } from "../terminal/confirm.ts";
import { formatPreview } from "../terminal/preview.ts";
import { durationWriterOf, type DurationWriter } from "../terminal/scores.ts";
import { describePage, formatEntries } from "../terminal/standings.ts";
import { quoted } from "../terminal/text.ts";

interface Replacement {
  score: Score;
  /** Whether it was written like 1:23, which names a subscore but looks like a time. */
  looksLikeTime: boolean;
}

interface CorrectOptions extends ConnectionOptions {
  reason: string;
  id?: string;
  set?: Replacement[];
  remove?: string[];
  hide?: string[];
  restore?: string[];
  dryRun?: boolean;
  yes?: boolean;
}

export function correctCommand(): Command {
  const description = "change results in a round; a settled one gets a new revision";
  const example =
    'correct cup final --set ana=310 --hide bo --reason "speed hack" --id ticket-4711';

  return clientCommand("correct", description, example)
    .argument("<board>")
    .argument("<round>", "an id or an alias")
    .requiredOption("--reason <text>", "why; kept for appeals")
    .option("--id <id>", "your ticket's id: a correction repeated with it does nothing")
    .option("--set <user=score>", "replace a score (user=score:subscore sets both)", addScore)
    .option("--remove <user>", "delete a score", repeated)
    .option("--hide <user>", "take a player out of the standings, but keep their score", repeated)
    .option("--restore <user>", "bring a hidden player back", repeated)
    .option("--dry-run", "only print what it would do")
    .option("-y, --yes", "do not ask first on a terminal")
    .addHelpText("after", "\nRepeat --set, --remove, --hide and --restore for more players.")
    .action((board: string, round: string, options: CorrectOptions) =>
      withLaurel({ ...options, retries: 10 }, (laurel) => correct(laurel, board, round, options)),
    );
}

async function correct(
  laurel: Laurel,
  board: string,
  name: string,
  options: CorrectOptions,
): Promise<void> {
  const { id, reason, set, remove, hide, restore } = options;
  const scores = set?.map(({ score }) => score);
  const players = [scores?.map((score) => String(score.user_id)), remove, hide, restore].flatMap(
    (userIds) => userIds ?? [],
  );
  if (players.length === 0) throw new UserError("Give --set, --remove, --hide or --restore.");

  const round = await laurel.rounds.get(board, name);
  const duration = await durationWriterOf(laurel, board);
  if (duration && set?.some(({ looksLikeTime }) => looksLikeTime)) {
    throw new UserError("Give a time in seconds: ana=83, or ana=83.0:12 with a subscore.");
  }

  const leaderboard = laurel.leaderboard(board, round.round_id);
  await printPreview(leaderboard, { scores, remove, hide, restore }, duration, options);
  if (options.dryRun) return;
  if (process.stdin.isTTY && !options.yes)
    await confirm("Correct the round?", "Nothing was changed.");

  const ids = { id, board_id: board, round_id: round.round_id };
  const { receipt } = await laurel.scores.correct({
    ...ids,
    reason,
    scores,
    remove,
    hide,
    restore,
  });
  console.log("The correction was accepted.");

  const page = await leaderboard.lookup(players, { after: receipt });
  console.log(describePage(page));
  if (round.status === "settled" && page.revision === round.revision) {
    console.log("There is no new revision: it changed nothing, or its --id was used before.");
  }

  const ranked = new Set(page.items.map((entry) => entry.user_id));
  const unranked = players.filter((player) => !ranked.has(player));
  if (ranked.size > 0) console.log(`\n${formatEntries(page.items, { duration })}`);
  if (unranked.length > 0)
    console.log(`\nNot in the standings: ${unranked.map(quoted).join(", ")}`);
}

/** A correction needs only Kafka, so an outage that stops its preview does not stop it. */
async function printPreview(
  leaderboard: Leaderboard,
  plan: PreviewPlan,
  duration: DurationWriter,
  { dryRun }: CorrectOptions,
): Promise<void> {
  try {
    console.log(`${formatPreview(await leaderboard.preview(plan), duration)}\n`);
  } catch (error) {
    const isOutage = isLaurelError(error) && error.retryable && error.code !== "round_not_open";
    if (dryRun || !isOutage) throw error;
    console.error(`There is no preview: ${explain(error)}`);
  }
}

function addScore(text: string, earlier: Replacement[] = []): Replacement[] {
  const [userId, values] = pair(text, "ana=310");
  const numbers = values.split(":").map(exactNumber);
  const [score, subscore] = numbers;
  if (score === undefined || numbers.length > 2 || numbers.includes(undefined)) {
    throw new InvalidArgumentError("Write it like ana=310, or ana=310:2 with a subscore.");
  }
  return [
    ...earlier,
    { score: { user_id: userId, score, subscore }, looksLikeTime: isDuration(values) },
  ];
}
