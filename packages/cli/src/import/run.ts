import { isLaurelError, type Laurel, type Round } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { printWarnings, rulesOf, type RuleOptions } from "../board-rules.ts";
import { explain } from "../connection.ts";
import { withProgress, type Progress } from "../terminal/progress.ts";
import { counted } from "../terminal/text.ts";
import { checkRows, type CheckOptions } from "./check.ts";
import { assertAlreadyHeld } from "./closed-rounds.ts";
import { fitToTimes, planBoard, planRounds, resolveRound } from "./plan.ts";
import type { BoardPlan, RoundsPlan } from "./plan.ts";
import {
  givenTimes,
  isDating,
  planTimes,
  type TimeOptions,
  type TimesPlan,
} from "./round-times.ts";
import type { Source } from "./row.ts";
import { closeRounds, makeRounds, pastEndOf, sendScores, type Shipment } from "./send.ts";
import { fileSource, sizeInBytes, type FileOptions } from "./sources/file.ts";
import { isRedisUrl, redisSource } from "./sources/redis.ts";
import { Spool } from "./spool.ts";
import { TeamCheck } from "./teams.ts";

export interface ImportOptions extends FileOptions, CheckOptions, TimeOptions, RuleOptions {
  board: string;
  key?: string;
  create?: boolean;
  close?: boolean;
  notify?: boolean;
  dryRun?: boolean;
}

interface Prepared extends Shipment {
  rounds: RoundsPlan;
  times: TimesPlan;
  notes: string[];
}

export async function runImport(
  laurel: Laurel,
  from: string,
  options: ImportOptions,
): Promise<void> {
  const spool = await Spool.open();

  try {
    const prepared = await prepare(laurel, from, options, spool).catch(
      adding("Nothing was imported."),
    );
    for (const note of prepared.notes) console.log(`Note: ${note}`);
    reportClosed(prepared.rounds.closed);

    if (options.dryRun) return reportDryRun(prepared);
    await apply(laurel, prepared, options).catch(
      adding("The import stopped part of the way. Running it again is safe."),
    );
  } finally {
    await spool.close();
  }
}

/** Everything that can be known to fail, before anything is changed. */
async function prepare(
  laurel: Laurel,
  from: string,
  options: ImportOptions,
  spool: Spool,
): Promise<Prepared> {
  const asked = await planAskedBoard(laurel, options);
  const given = givenTimes(options, asked.settings);
  const round =
    options.round === undefined ? undefined : await resolveRound(laurel, asked, options.round);
  const hasOpenDecimals = asked.newRules !== undefined && asked.newRules.decimals === undefined;

  const teams = await TeamCheck.of(laurel, asked);
  const { checked, totalsEventId } = await withProgress(
    "Checking",
    await sizeInBytes(from),
    async (progress) => {
      const source = await openSource(from, options, progress);
      const checked = await checkRows(
        source,
        asked.settings,
        { ...options, round, hasOpenDecimals },
        (roundId, score) => {
          teams.add(score);
          return spool.add(roundId, score);
        },
      );
      return { checked, totalsEventId: source.totalsEventId };
    },
  );

  const [board, boardNotes] =
    checked.timeDecimals === undefined ? [asked, []] : fitToTimes(asked, checked.timeDecimals);
  const rounds = await planRounds(laurel, board, [...checked.rounds.keys()]);
  const times = planTimes(board.settings, rounds, checked, { ...options, given });
  await assertAlreadyHeld(laurel, board, rounds.closed, spool);

  const notes = [
    checked.notes,
    teams.notes(),
    boardNotes,
    checked.places.notes(board.settings.order),
    times.notes,
  ];
  return { board, checked, spool, totalsEventId, rounds, times, notes: notes.flat() };
}

function planAskedBoard(laurel: Laurel, options: ImportOptions): Promise<BoardPlan> {
  // Reports count days in the board's zone, so dated rounds need it to be that of their rows.
  const { timezone } = options;
  const defaults = isDating(options) && timezone ? { timezone } : {};
  return planBoard(laurel, options.board, rulesOf(options), options.create ? defaults : undefined);
}

async function openSource(
  from: string,
  options: ImportOptions,
  progress: Progress,
): Promise<Source> {
  if (isRedisUrl(from) !== (options.key !== undefined)) {
    throw new UserError("A Redis URL and --key, the name of its sorted set, go together.");
  }
  return options.key === undefined
    ? fileSource(from, options, progress)
    : redisSource(from, options.key, progress);
}

async function apply(laurel: Laurel, prepared: Prepared, options: ImportOptions): Promise<void> {
  const { board, rounds, times } = prepared;
  if (board.newRules) {
    const saved = await laurel.boards.put(board.id, board.newRules);
    console.log(`Created board ${board.id}.`);
    printWarnings(saved);
  }

  const made = await makeRounds(laurel, board.id, rounds.missing, times, options.notify === true);
  const open = [...rounds.open, ...made];
  if (open.length === 0) return console.log("Nothing was changed.");

  const sent = await sendScores(laurel, prepared, open);
  console.log(`Imported ${counted(sent, "score")} into ${nameRounds(open)} of ${board.id}.`);

  const over = open.filter((round) => options.close || pastEndOf(times, round.round_id));
  if (over.length > 0) {
    await closeRounds(laurel, board.id, over, times);
    console.log(`Closed and settled ${nameRounds(over)}.`);
  }
  console.log(`See the leaders: laurel top ${board.id} ${open.at(-1)?.round_id}`);
}

function reportClosed(closed: Round[]): void {
  if (closed.length === 0) return;
  console.log(`Skipped ${nameRounds(closed)}: already closed, with all of these players ranked.`);
}

function reportDryRun({ board, checked, rounds }: Prepared): void {
  const scores = [...checked.rounds.values()].reduce((sum, round) => sum + round.scores, 0);
  const toMake = `${board.newRules ? `board ${board.id} and ` : ""}${counted(rounds.missing.length, "round")}`;

  console.log(`Checked ${counted(scores, "score")} in ${counted(checked.rounds.size, "round")}.`);
  console.log(`An import would create ${toMake}. Nothing was changed.`);
}

function nameRounds(rounds: Round[]): string {
  return rounds.length === 1 ? `round ${rounds[0]?.round_id}` : counted(rounds.length, "round");
}

/** Ends a failure's message with what it means for the user's data. */
function adding(outcome: string): (error: unknown) => never {
  return (error) => {
    if (isLaurelError(error)) throw new UserError(`${explain(error)}\n${outcome}`);
    throw error instanceof UserError ? new UserError(`${error.message}\n${outcome}`) : error;
  };
}
