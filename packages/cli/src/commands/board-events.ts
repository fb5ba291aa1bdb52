// What is changed on a board while an event runs: its dates, its safeguards, and pausing it.
import { isDeepStrictEqual } from "node:util";
import type { Board, BoardRules, Laurel, Schedule } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { InvalidArgumentError, type Command } from "commander";
import { seconds, timeOrNone } from "../arguments.ts";
import { printWarnings } from "../board-rules.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";

export interface EventOptions {
  startsAt?: Date | "none";
  endsAt?: Date | "none";
  review?: number | "manual" | "none";
  protected?: boolean;
}

/** The options that `boards create` and `boards change` share. */
export function addEventOptions(command: Command): Command {
  return command
    .option("--starts-at <time>", "no scheduled round runs before this; or none", timeOrNone)
    .option("--ends-at <time>", "no scheduled round runs after this; or none", timeOrNone)
    .option("--review <hold>", "hold rewards for a length such as 1h, manual or none", hold)
    .option("--protected", "refuse to delete the board");
}

function hold(text: string): EventOptions["review"] {
  if (text === "manual" || text === "none") return text;
  if (/^\d/.test(text)) return seconds(text);
  throw new InvalidArgumentError("Give a length such as 1h, or manual, or none.");
}

/** The rules that the options ask for, on a board with this schedule. */
export function eventRulesOf(options: EventOptions, schedule?: Schedule | null): BoardRules {
  const { startsAt, endsAt, review } = options;
  if ((startsAt || endsAt) && !schedule) {
    throw new UserError(
      "--starts-at and --ends-at bound a schedule. For rounds made by hand, use `laurel open` and `laurel move`.",
    );
  }

  const bound = (time: Date | "none"): string | undefined =>
    time === "none" ? undefined : time.toISOString();
  const bounds = {
    ...(startsAt && { starts_at: bound(startsAt) }),
    ...(endsAt && { ends_at: bound(endsAt) }),
  };
  const held = review === "none" ? null : { seconds: review === "manual" ? null : review };

  return {
    ...(schedule && { schedule: { ...schedule, ...bounds } }),
    ...(review !== undefined && { review: held }),
    ...(options.protected !== undefined && { protected: options.protected }),
  };
}

export function changeCommand(): Command {
  const command = clientCommand(
    "change",
    "change a board's dates, review or protection",
    "boards change winter --ends-at 2027-01-31",
    "boards change cup --review manual --protected",
  ).argument("<board>");

  return addEventOptions(command)
    .option("--no-protected", "allow it to be deleted")
    .action((boardId: string, options: ConnectionOptions & EventOptions) =>
      withLaurel(options, async (laurel) => {
        const rulesFor = ({ schedule }: Board): BoardRules => eventRulesOf(options, schedule);
        const hasChanged = await change(laurel, boardId, rulesFor);
        console.log(
          hasChanged ? `Changed board ${boardId}.` : `Nothing was changed in ${boardId}.`,
        );
      }),
    );
}

export function pauseCommand(): Command {
  const description = "refuse a board's scores, while its rounds and reads go on";
  return pausing(clientCommand("pause", description, "pause arena"), true);
}

export function resumeCommand(): Command {
  return pausing(
    clientCommand("resume", "take a paused board's scores again", "resume arena"),
    false,
  );
}

function pausing(command: Command, paused: boolean): Command {
  const state = paused ? "paused" : "taking scores";

  return command.argument("<board>").action((boardId: string, options: ConnectionOptions) =>
    withLaurel(options, async (laurel) => {
      const { paused: wasPaused } = await laurel.boards.get(boardId);
      await laurel.boards.patch(boardId, { paused });

      if (wasPaused === paused) console.log(`Board ${boardId} was ${state} already.`);
      else console.log(`Board ${boardId} is ${state}, on every gateway within 2 s.`);
    }),
  );
}

/** A schedule is sent whole, so it must not undo what someone changed after it was read. */
async function change(
  laurel: Laurel,
  boardId: string,
  rulesFor: (board: Board) => BoardRules,
): Promise<boolean> {
  const { board, etag } = await laurel.boards.getTagged(boardId);
  const { warnings, ...saved } = await laurel.boards.patch(boardId, rulesFor(board), {
    ifMatch: etag,
  });

  printWarnings({ warnings });
  return !isDeepStrictEqual(saved, board);
}
