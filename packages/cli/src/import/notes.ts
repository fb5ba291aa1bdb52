import { MAX_ATTRIBUTES, type BoardSettings } from "@laurel/shared/contracts";
import { quoted } from "../terminal/text.ts";
import { isDuration } from "./durations.ts";
import { isBlank, isNested, type Row } from "./row.ts";
import { attributesColumnOf, type CheckedScore } from "./score-reader.ts";

/** Beside 1:02:45, 58.10 is more likely minutes, or a gap, than a time this much shorter. */
const DOUBTFUL_RATIO = 20;

/** What was kept, dropped or assumed in reading the rows. Each is said once. */
export class ReadingNotes {
  readonly #notes = new Set<string>();
  readonly #kept = new Set<string>();
  readonly #nested = new Set<string>();
  #shortestTime = Infinity;
  #lowestNumber?: { seconds: number; location: string };
  hasSeenDuration = false;

  constructor(
    private readonly board: BoardSettings,
    private readonly givenRound: string | undefined,
  ) {}

  add(row: Row, score: CheckedScore): void {
    const { round_id: round, subscore } = row.fields;
    this.#addAttributes(row);
    this.#addScore(row, score.score);
    if (this.givenRound && typeof round === "string" && round !== "" && round !== this.givenRound) {
      this.#notes.add(
        `--round was given, so every row goes to ${this.givenRound}, whatever round it names.`,
      );
    }
    if (!isBlank(subscore) && this.board.subscore_order === null) {
      this.#notes.add("The board has no subscore_order, so subscores are not kept.");
    }
  }

  addZone(): void {
    this.#notes.add(
      `Times without an offset were read in ${this.board.timezone}; --timezone changes that.`,
    );
  }

  addEventIds(): void {
    this.#notes.add(
      "Rows without an event_id were given one from the round's rows as a whole. " +
        "The same rows count once however often they are imported; an edited file adds to them.",
    );
  }

  list(): string[] {
    const [kept, nested] = [this.#kept, this.#nested].map((set) => [...set].map(quoted).join(", "));
    // A misspelt field, or a column that should stay private, would otherwise go in unnoticed.
    const notes = [
      kept && `Kept as attributes: ${kept}. --map makes a column a field, and --ignore drops it.`,
      nested && `Left out, since an attribute cannot hold a list or an object: ${nested}.`,
      this.#doubtAboutSeconds(),
    ];
    return [...notes.filter((note): note is string => Boolean(note)), ...this.#notes];
  }

  #addScore({ fields: { score: given }, location }: Row, seconds: number): void {
    if (typeof given !== "string" || !isDuration(given)) {
      if (seconds < (this.#lowestNumber?.seconds ?? Infinity))
        this.#lowestNumber = { seconds, location };
      return;
    }

    if (!this.hasSeenDuration)
      this.#notes.add(`Times were read as seconds: ${quoted(given)} is ${seconds}.`);
    this.hasSeenDuration = true;
    this.#shortestTime = Math.min(this.#shortestTime, seconds);
  }

  #doubtAboutSeconds(): string | undefined {
    if (!this.hasSeenDuration || !this.#lowestNumber) return undefined;

    const { seconds, location } = this.#lowestNumber;
    if (seconds * DOUBTFUL_RATIO > this.#shortestTime) return undefined;
    return `Check ${location}: it was read as ${seconds} seconds, far less than the times around it.`;
  }

  #addAttributes(row: Row): void {
    const inner = Object.entries(attributesColumnOf(row)).filter(([, value]) => isNested(value));

    for (const [name, value] of [...row.extras, ...inner]) {
      const names = isNested(value) ? this.#nested : this.#kept;
      if (!isBlank(value) && names.size < MAX_ATTRIBUTES) names.add(name);
    }
  }
}
