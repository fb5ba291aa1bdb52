import type { Laurel } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { pollUntil } from "@laurel/shared/runtime";
import type { Command } from "commander";
import pMap from "p-map";
import { positiveNumber, time } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { withProgress, type Progress } from "../terminal/progress.ts";
import { counted } from "../terminal/text.ts";

interface ArchiveOptions extends ConnectionOptions {
  before: Date;
  board?: string;
  round?: string;
  wait: boolean;
  timeout: number;
}

interface RoundName {
  boardId: string;
  roundId: string;
}

const MAX_REST_MS = 500;
const CONCURRENT_BOARDS = 8;

export function archiveCommand(): Command {
  const description =
    "move settled rounds from MySQL to ClickHouse now; they take no more corrections";

  return clientCommand("archive", description, "archive --before 2026-05-01 --board arena")
    .requiredOption("--before <time>", "rounds that ended before this time, or now", time)
    .option("--board <board>", "only this board (default: all)")
    .option("--round <round>", "only this round of --board")
    .option("--no-wait", "mark the rounds and return")
    .option(
      "--timeout <seconds>",
      "stop waiting when no round moves for this long",
      positiveNumber,
      600,
    )
    .action((options: ArchiveOptions) => withLaurel(options, (laurel) => archive(laurel, options)));
}

async function archive(laurel: Laurel, options: ArchiveOptions): Promise<void> {
  if (options.round && !options.board) throw new UserError("--round needs --board.");
  await assertAnalyticsIsOn(laurel);

  const boardIds = options.board ? [options.board] : await allBoardIds(laurel);
  const marked = await pMap(boardIds, (boardId) => mark(laurel, boardId, options), {
    concurrency: CONCURRENT_BOARDS,
  });
  const rounds = marked.flat();
  if (rounds.length === 0) {
    return console.log(
      `No settled round that ended before ${options.before.toISOString()} is left to archive.`,
    );
  }

  console.log(`Marked ${counted(rounds.length, "round")} for the archive.`);
  if (!options.wait) return;

  await withProgress("Archiving", rounds.length, (progress) =>
    untilArchived(laurel, rounds, options.timeout, progress),
  );
  console.log(`Archived ${counted(rounds.length, "round")}.`);
}

/** A marked round takes no corrections, so none is marked unless it can also leave. */
async function assertAnalyticsIsOn(laurel: Laurel): Promise<void> {
  const { clickhouse } = (await laurel.health()).stores;
  if (clickhouse === "up") return;

  const cure =
    clickhouse === "off"
      ? "Analytics is off. Set LAUREL_CLICKHOUSE_URL, or see `laurel status` for the local system"
      : "ClickHouse is down. Try again when it is back";
  throw new UserError(
    `${cure}: a round leaves MySQL only once ClickHouse holds it. Nothing was marked.`,
  );
}

async function allBoardIds(laurel: Laurel): Promise<string[]> {
  const boardIds: string[] = [];
  for await (const board of laurel.boards.list()) boardIds.push(board.board_id);
  return boardIds;
}

/** Returns the rounds that have yet to leave, with those that an earlier run marked. */
async function mark(
  laurel: Laurel,
  boardId: string,
  options: ArchiveOptions,
): Promise<RoundName[]> {
  await laurel.boards.archive(boardId, { before: options.before, round_id: options.round });

  const leaving: RoundName[] = [];
  for await (const round of laurel.rounds.list(boardId, { status: "settled" })) {
    const isAsked = !options.round || options.round === round.round_id;
    if (isAsked && round.archiving) leaving.push({ boardId, roundId: round.round_id });
  }
  return leaving;
}

async function untilArchived(
  laurel: Laurel,
  rounds: RoundName[],
  timeoutSeconds: number,
  progress: Progress,
): Promise<void> {
  const patience = { withinMs: timeoutSeconds * 1000, maxRestMs: MAX_REST_MS };

  for (const [done, { boardId, roundId }] of rounds.entries()) {
    const isArchived = async (): Promise<boolean> =>
      (await laurel.rounds.get(boardId, roundId)).archived;

    if (!(await pollUntil(isArchived, patience))) {
      throw new UserError(
        `Round ${roundId} of ${boardId} is still in MySQL after ${timeoutSeconds} s. It stays marked, ` +
          "and leaves once ClickHouse holds it. Check that settlement and analytics-sync are running.",
      );
    }
    progress.update(done + 1);
  }
}
