import { isLaurelError, type Laurel } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { pollUntil } from "@laurel/shared/runtime";
import type { Command } from "commander";
import { positiveNumber } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { confirm } from "../terminal/confirm.ts";
import { withProgress, type Progress } from "../terminal/progress.ts";
import { counted, quoted } from "../terminal/text.ts";

interface EraseOptions extends ConnectionOptions {
  yes?: boolean;
  wait: boolean;
  timeout: number;
}

const MAX_REST_MS = 500;

export function eraseCommand(): Command {
  return clientCommand("erase", "erase a player from every board, for good", "erase bo --yes")
    .argument("<user>")
    .option("-y, --yes", "do not ask first")
    .option("--no-wait", "return once the erasure has been accepted")
    .option("--timeout <seconds>", "stop waiting after this long", positiveNumber, 600)
    .action((user: string, options: EraseOptions) =>
      withLaurel(options, (laurel) => erase(laurel, user, options)),
    );
}

async function erase(laurel: Laurel, user: string, options: EraseOptions): Promise<void> {
  if (!options.yes) await askFirst(user);

  const { erasure_id: id } = await laurel.moderation.erase(user);
  console.log(`Erasure ${id} was accepted.`);
  if (!options.wait) return;

  const rounds = await withProgress("Erasing; rounds done:", 0, (progress) =>
    untilDone(laurel, id, options.timeout, progress),
  );
  console.log(`Erased ${quoted(user)} from ${counted(rounds, "round")}.`);
}

async function askFirst(user: string): Promise<void> {
  if (!process.stdin.isTTY) throw new UserError("Erasing cannot be undone. Add --yes to go ahead.");
  await confirm(
    `Erase ${quoted(user)} from every board? It cannot be undone.`,
    "Nothing was erased.",
  );
}

/** Gives how many rounds the player was erased from. */
async function untilDone(
  laurel: Laurel,
  id: string,
  timeoutSeconds: number,
  progress: Progress,
): Promise<number> {
  let rounds = 0;
  const isDone = async (): Promise<boolean> => {
    // It cannot be read until it has come through the log.
    const erasure = await laurel.moderation.erasure(id).catch((error: unknown) => {
      if (!isLaurelError(error, "not_found")) throw error;
    });
    rounds = erasure?.rounds ?? 0;
    progress.update(rounds);
    return erasure?.status === "done";
  };

  if (await pollUntil(isDone, { withinMs: timeoutSeconds * 1000, maxRestMs: MAX_REST_MS }))
    return rounds;
  throw new UserError(`The erasure is still going on. Follow it at /v1/moderation/erasures/${id}.`);
}
