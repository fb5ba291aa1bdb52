import { UserError } from "@laurel/shared/config";

const MAX_ROW_CHARACTERS = 1_000_000;

/** Bounds what a parser may hold of one row. */
export class RowSizeGuard {
  #characters = 0;

  add(text: string, location: string): void {
    this.#characters += text.length;
    if (this.#characters <= MAX_ROW_CHARACTERS) return;

    throw new UserError(
      `${location}: the row goes on for over a million characters. Is a quote or bracket left open?`,
    );
  }

  rowEnded(): void {
    this.#characters = 0;
  }
}
