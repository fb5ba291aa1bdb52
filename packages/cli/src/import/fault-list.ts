import { counted } from "../terminal/text.ts";
import type { Fault, Row } from "./row.ts";

const MAX_LISTED_FAULTS = 20;

/** The first bad rows. Those with one cause take one line, so that they do not hide the others. */
export class FaultList {
  readonly #byMessage = new Map<string, { location: string; others: number }>();
  #unlisted = 0;
  count = 0;

  add({ location }: Row, { message }: Fault): void {
    const listed = this.#byMessage.get(message);
    this.count++;

    if (listed) listed.others++;
    else if (this.#byMessage.size === MAX_LISTED_FAULTS) this.#unlisted++;
    else this.#byMessage.set(message, { location, others: 0 });
  }

  describe(): string {
    const lines = [...this.#byMessage].map(
      ([message, { location, others }]) =>
        `  ${location}: ${message}${others > 0 ? ` (and ${counted(others, "more row")})` : ""}`,
    );
    if (this.#unlisted > 0) lines.push(`  and ${this.#unlisted} more`);
    return `${counted(this.count, "bad row")}:\n${lines.join("\n")}`;
  }
}
