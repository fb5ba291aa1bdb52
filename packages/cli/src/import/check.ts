import { createHash, type Hash } from "node:crypto";
import { UserError } from "@laurel/shared/config";
import type { BoardSettings } from "@laurel/shared/contracts";
import { decimalsIn } from "../terminal/text.ts";
import { FaultList } from "./fault-list.ts";
import { LeftOut } from "./left-out.ts";
import { ReadingNotes } from "./notes.ts";
import { peek } from "./peek.ts";
import { PlaceCheck, withPlacesRead } from "./places.ts";
import { RoundNames } from "./round-names.ts";
import { Fault, type Row, type Source } from "./row.ts";
import { isUnscored, readScore, scoreValueOf, type CheckedScore } from "./score-reader.ts";
import { SegmentColumns } from "./segments.ts";
import { spellingOf, type Spelling, type SpellingOptions } from "./spelling.ts";

export interface CheckOptions extends SpellingOptions {
  round?: string;
  skipUnscored?: boolean;
  /** Set for a board that is yet to be made, with no decimals given: times then decide them. */
  hasOpenDecimals?: boolean;
}

export interface Finish {
  at: string;
  location: string;
}

export interface RoundTally {
  scores: number;
  /** Of the scores that need an event id made for them, whatever their spelling in the file. */
  fingerprint: Hash;
  /** Of the rows that have a `finished_at`. */
  earliest?: Finish;
  latest?: Finish;
}

export interface Checked {
  rounds: Map<string, RoundTally>;
  /** Set when scores were written as durations: the most decimals that any score has. */
  timeDecimals?: number;
  /** What the user should know about how the rows were read. */
  notes: string[];
  places: PlaceCheck;
}

export type Keep = (roundId: string, score: CheckedScore) => void | Promise<void>;

const SAMPLE_ROWS = 1000;
const MAX_DECIMALS = 6;

/** Reads every row and hands the good ones to `keep`. If any is bad, it throws at the end. */
export async function checkRows(
  source: Source,
  board: BoardSettings,
  options: CheckOptions,
  keep: Keep,
): Promise<Checked> {
  const rows = withPlacesRead(source.rows, board);
  const { head, all } = await peek(rows, (read) => read.length === SAMPLE_ROWS);
  assertUsable(head, options);

  const check = new RowCheck(source, spellingOf(head, source, board, options), board, options);
  const faults = new FaultList();

  for await (const row of all) {
    const result = check.read(row);
    if (result instanceof Fault) faults.add(row, result);
    else if (result && faults.count === 0) await keep(...result);
  }

  if (faults.count > 0) throw new UserError(faults.describe());
  return check.finish();
}

function assertUsable(head: Row[], options: CheckOptions): void {
  if (head.length === 0) throw new UserError("There are no rows of scores.");

  const mayNameRound = (row: Row): boolean => "round_id" in row.fields || row.fault !== undefined;
  if (options.round === undefined && !head.some(mayNameRound)) {
    throw new UserError("No round is named. Add --round ROUND, or a round_id column.");
  }
}

/** Turns rows into scores, and gathers what the rest of the import needs to know of them. */
class RowCheck {
  readonly #rounds = new Map<string, RoundTally>();
  readonly #names = new RoundNames();
  readonly #leftOut: LeftOut;
  readonly #notes: ReadingNotes;
  readonly #places: PlaceCheck;
  readonly #segments: SegmentColumns;
  readonly #board: BoardSettings;
  #decimals = 0;

  constructor(
    private readonly source: Source,
    private readonly spelling: Spelling,
    board: BoardSettings,
    private readonly options: CheckOptions,
  ) {
    const takesAnyDecimals = spelling.isTimed && options.hasOpenDecimals;
    this.#board = takesAnyDecimals ? { ...board, decimals: MAX_DECIMALS } : board;
    this.#leftOut = new LeftOut(options.skipUnscored === true);
    this.#notes = new ReadingNotes(board, options.round);
    this.#places = new PlaceCheck(board);
    this.#segments = new SegmentColumns(board);

    if (!options.timezone) spelling.times.onZoneUsed = () => this.#notes.addZone();
  }

  /** Undefined for a row that is left out. */
  read(row: Row): [roundId: string, score: CheckedScore] | Fault | undefined {
    if (row.fault) return new Fault(row.fault);

    const value = scoreValueOf(row, this.spelling);
    if (this.#leftOut.takes(row, !isUnscored(value))) return undefined;

    this.#segments.respell(row);
    const score = readScore(row, value, this.spelling, this.#board);
    if (score instanceof Fault) return score;

    const roundId = this.options.round ?? this.#names.idOf(row.fields.round_id);
    if (roundId instanceof Fault) return roundId;

    this.#tally(row, roundId, score);
    this.#notes.add(row, score);
    this.#segments.add(row, score);
    this.#places.add(row, roundId, score);
    return [roundId, score];
  }

  finish(): Checked {
    const leftOut = this.#leftOut.notes();
    if (this.#rounds.size === 0) {
      throw new UserError(["No row has a score.", ...leftOut].join(" "));
    }

    return {
      rounds: this.#rounds,
      timeDecimals: this.#notes.hasSeenDuration ? this.#decimals : undefined,
      notes: [
        ...(this.source.notes ?? []),
        ...this.#notes.list(),
        ...this.#segments.notes(),
        ...this.#names.notes(),
        ...leftOut,
      ],
      places: this.#places,
    };
  }

  #tally({ location }: Row, roundId: string, score: CheckedScore): void {
    const round = this.#rounds.get(roundId) ?? { scores: 0, fingerprint: createHash("sha256") };
    this.#rounds.set(roundId, round);
    round.scores++;
    this.#decimals = Math.max(this.#decimals, decimalsIn(score.score));

    // Times in Laurel's own spelling sort as text.
    const at = score.finished_at;
    if (at && (!round.earliest || at < round.earliest.at)) round.earliest = { at, location };
    if (at && (!round.latest || at > round.latest.at)) round.latest = { at, location };

    const needsEventId = this.#board.keep === "sum" && !this.source.totalsEventId;
    if (!needsEventId || score.event_id !== undefined) return;

    round.fingerprint.update(JSON.stringify([score.user_id, score.score, score.subscore, at]));
    this.#notes.addEventIds();
  }
}
