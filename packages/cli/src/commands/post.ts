import type { Result } from "@laurel/client";
import { InvalidArgumentError, type Command } from "commander";
import { pair, time } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { exactNumber } from "../import/numbers.ts";
import { counted } from "../terminal/text.ts";

type Stat = Pick<Result, "board_id" | "round_id" | "score">;

interface PostOptions extends ConnectionOptions {
  finishedAt?: Date;
  eventId?: string;
}

const EXAMPLE = "arena=4200, or cup/final=7 on a board with no schedule";

export function postCommand(): Command {
  const description = "post one player's match to several boards, all or none";

  return clientCommand("post", description, "post ana arena=4200 cup/final=7")
    .argument("<user>")
    .argument("<board=score...>", EXAMPLE, addStat)
    .option("--finished-at <time>", "picks the round on a schedule; default: now", time)
    .option("--event-id <id>", "the match's id, which a board that sums needs")
    .action((user_id: string, stats: Stat[], options: PostOptions) =>
      withLaurel(options, async (laurel) => {
        const { finishedAt: finished_at, eventId: event_id } = options;
        const results = stats.map((stat) => ({ ...stat, user_id, finished_at, event_id }));
        const { accepted, receipts } = await laurel.scores.postResults(results);

        const rounds = receipts.map(({ board_id, round_id }) => `${board_id}/${round_id}`);
        console.log(`Accepted ${counted(accepted, "score")}, for ${rounds.join(", ")}.`);
      }),
    );
}

function addStat(text: string, earlier: Stat[] = []): Stat[] {
  const [target, written] = pair(text, EXAMPLE);
  const [board_id = "", round_id, ...rest] = target.split("/");
  const score = exactNumber(written);

  if (rest.length > 0 || score === undefined) {
    throw new InvalidArgumentError(`Write it like ${EXAMPLE}.`);
  }
  return [...earlier, { board_id, round_id, score }];
}
