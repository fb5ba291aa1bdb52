// The places that a published table gives, and whether the board will give the same.
import type { BoardSettings } from "@laurel/shared/contracts";
import { bestFirst } from "@laurel/shared/ranking";
import { quoted } from "../terminal/text.ts";
import { Fault, type Field, type Row } from "./row.ts";
import type { CheckedScore } from "./score-reader.ts";

interface Placed {
  place: number;
  score: number;
  userId: string;
}

const PLACE = /^(?:[=#]|t-?|j)? ?(\d{1,9})(?:st|nd|rd|th|\.0?)? ?(?:[=t]|[-–] ?\d+\.?)?$/i;
/** Tables leave the place out, or write only a sign, in the later rows of a tie. */
const SAME_AS_ABOVE = /^[="]?$/;
const NO_PLACE = new Fault("is empty, and would beat every place; give the row one");
const MAX_REMEMBERED_ROWS = 100_000;

/** Reads 3, "3.", "3rd", and the shared "=3", "3=", "T3" and "3-4". */
export function readPlace(value: unknown): number | undefined {
  if (typeof value === "number") return Number.isInteger(value) ? value : undefined;

  const digits = typeof value === "string" ? PLACE.exec(value.trim())?.[1] : undefined;
  return digits === undefined ? undefined : Number(digits);
}

/** Turns places into numbers, also in the fields that are taken from them. */
export async function* withPlacesRead(
  rows: AsyncIterable<Row>,
  board: BoardSettings,
): AsyncGenerator<Row> {
  let above: { place?: number; round: unknown; score: unknown } | undefined;

  for await (const row of rows) {
    if (row.place) {
      const { fields } = row.place;
      const value = row.place.value ?? "";
      const { round_id: round, score } = row.fields;
      const repeats = typeof value === "string" && SAME_AS_ABOVE.test(value);
      const isTied = repeats && above?.round === round && above?.score === score;
      const place = isTied ? above?.place : readPlace(value);
      above = { place, round, score };
      // An empty subscore counts as 0, which beats every place if the lowest wins.
      const needsPlace = fields.includes("subscore") && board.subscore_order === "asc";

      if (place !== undefined) setPlace(row, place, repeats && !needsPlace ? [] : fields);
      else if (repeats && needsPlace) row.fields.subscore = NO_PLACE;
    }
    yield row;
  }
}

function setPlace(row: Row, place: number, fields: Field[]): void {
  row.place!.value = place;
  for (const field of fields) {
    if (field === "score" || field === "subscore") row.fields[field] = place;
  }
}

/** Compares the file's places with the ranks that the board's rules will give. */
export class PlaceCheck {
  readonly #lastByTie = new Map<string, Placed>();
  readonly #placeByPlayer = new Map<string, number>();
  #above?: Placed & { roundId: string };
  #column = "";
  /** How many neighbouring rows place the higher score first, and how many the lower. */
  readonly #votes = { desc: 0, asc: 0 };
  #reordered?: [first: string, second: string];
  #split?: [string, string];
  #placedTwice?: string;

  constructor(private readonly board: BoardSettings) {}

  add({ place }: Row, roundId: string, score: CheckedScore): void {
    if (typeof place?.value !== "number") return;

    const placed = { place: place.value, score: score.score, userId: score.user_id };
    this.#column = place.column;
    if (this.#above?.roundId === roundId) this.#vote(this.#above, placed);
    this.#above = { ...placed, roundId };

    const earlierPlace = swap(this.#placeByPlayer, `${roundId} ${score.user_id}`, placed.place);
    if (earlierPlace !== undefined && earlierPlace !== placed.place)
      this.#placedTwice ??= score.user_id;
    if (this.board.ties === "earliest") this.#compareTie(roundId, placed, score);
  }

  notes(order: BoardSettings["order"]): string[] {
    const notes: string[] = [];
    const column = /^\w+$/.test(this.#column) ? this.#column : quoted(this.#column);
    const other = order === "desc" ? "asc" : "desc";

    if (this.#votes[other] > this.#votes[order]) {
      notes.push(
        `By ${column}, the ${other === "asc" ? "lowest" : "highest"} score wins, but this board ` +
          `ranks the other way. A board made with --order ${other} follows the file.`,
      );
    }
    if (this.#placedTwice !== undefined) {
      notes.push(
        `${quoted(this.#placedTwice)} has two places in one round, and counts as one player. If ` +
          "two players share that name, take user_id from a column that tells them apart.",
      );
    }
    if (this.#reordered) {
      const [first, second] = this.#reordered.map(quoted);
      notes.push(
        `Ties were reordered: ${column} puts ${first} before ${second}, but their scores are equal, ` +
          `so the smaller id goes first. On a new board, --map subscore=${column} ` +
          "--subscore-order asc keeps the file's order, and --ties shared gives them one rank.",
      );
    }
    if (this.#split) {
      notes.push(
        `Ties were split: ${this.#split.map(quoted).join(" and ")} share a place in ${column}, but ` +
          "this board gives each player a rank of their own. On a new board, --ties shared keeps it.",
      );
    }
    return notes;
  }

  #vote(a: Placed, b: Placed): void {
    const sign = bestFirst("asc", a.score - b.score) * (a.place - b.place);
    if (sign !== 0) this.#votes[sign > 0 ? "asc" : "desc"]++;
  }

  #compareTie(
    roundId: string,
    placed: Placed,
    { score, subscore, finished_at }: CheckedScore,
  ): void {
    const tie = [roundId, score, this.board.subscore_order && subscore, finished_at].join(" ");
    const earlier = swap(this.#lastByTie, tie, placed);
    if (!earlier || earlier.userId === placed.userId) return;

    const pair = earlier.place <= placed.place ? [earlier, placed] : [placed, earlier];
    const ids = pair.map(({ userId }) => userId) as [string, string];
    if (earlier.place === placed.place) this.#split ??= ids;
    else if (Buffer.from(ids[0]).compare(Buffer.from(ids[1])) > 0) this.#reordered ??= ids;
  }
}

/** Remembers a value, and gives the one before it. Memory is bounded by forgetting them all. */
function swap<Value>(map: Map<string, Value>, key: string, value: Value): Value | undefined {
  const earlier = map.get(key);
  if (map.size === MAX_REMEMBERED_ROWS) map.clear();
  map.set(key, value);
  return earlier;
}
