// A board names the attributes that it is segmented by or shows. A file may spell them otherwise.
import type { BoardSettings } from "@laurel/shared/contracts";
import { attributeValues, MAX_ATTRIBUTE_VALUE_BYTES } from "@laurel/shared/ranking";
import { counted, quoted } from "../terminal/text.ts";
import { keyOf } from "./columns.ts";
import type { Row } from "./row.ts";
import type { CheckedScore } from "./score-reader.ts";

export class SegmentColumns {
  readonly #named: string[];
  /** The board's name for each column that has been met, or else the column's own. */
  readonly #spellings = new Map<string, string>();
  /** By attribute: the rows that are in none of its segments. */
  readonly #unplaced = new Map<string, { count: number; first: string }>();

  constructor(private readonly board: BoardSettings) {
    this.#named = [...board.segments, ...board.public_attributes];
  }

  /** A column "Home Club" becomes the board's `homeClub`, unless the row has that one too. */
  respell(row: Row): void {
    if (this.#named.length === 0) return;

    const taken = new Set(row.extras.map(([name]) => name));
    row.extras = row.extras.map(([name, value]) => {
      const spelling = this.#spellingOf(name);
      if (taken.has(spelling)) return [name, value];

      taken.add(spelling);
      return [spelling, value];
    });
  }

  add({ location }: Row, { attributes }: CheckedScore): void {
    const { segments } = this.board;
    if (segments.length === 0) return;

    const values = attributeValues(JSON.stringify(attributes ?? {}), segments);
    for (const name of segments.filter((_, index) => values[index] === null)) {
      const { count, first } = this.#unplaced.get(name) ?? { count: 0, first: location };
      this.#unplaced.set(name, { count: count + 1, first });
    }
  }

  notes(): string[] {
    return Array.from(
      this.#unplaced,
      ([name, { count, first }]) =>
        `In no segment of ${quoted(name)}: ${counted(count, "score")}, from ${first} on. ` +
        `It takes one line of up to ${MAX_ATTRIBUTE_VALUE_BYTES} bytes, and --map ATTRIBUTE=COLUMN reads it from another column.`,
    );
  }

  #spellingOf(column: string): string {
    if (!this.#spellings.has(column)) {
      const alike = this.#named.filter((name) => keyOf(name) === keyOf(column));
      this.#spellings.set(column, alike.includes(column) ? column : (alike[0] ?? column));
    }
    return this.#spellings.get(column)!;
  }
}
