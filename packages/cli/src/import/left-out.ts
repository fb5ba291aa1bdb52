// Rows of a published table that are not results: those marked DNF and the like, and unscored ones.
import { counted, quoted } from "../terminal/text.ts";
import type { Row } from "./row.ts";

/** These rule a player out even where the row has a score. */
const NO_RESULT = "dnf|dns|dsq|dq|disq|disqualified|did not (?:finish|start)|otl";
/** These also have other meanings, such as the state NC, so they count only where it has none. */
const NO_SCORE =
  "dn[cepqr]|dnpq|did not (?:play|qualify|compete)|ret|retired|wdn?|withdrawn|withdrew|abd|abandoned|absent|" +
  "nc|nt|nm|nh|ns|mp|mc|cut|ex|excluded|scr|scratched|lap|lapped|foul|ocs|oot";

/** A mark may be in brackets, and have a run or a rule after it: DNF2, DQ (R162.8). */
const markPattern = (marks: string): RegExp => new RegExp(`^\\(?(${marks})(?![\\p{L}])`, "iu");
const RULES_OUT = markPattern(NO_RESULT);
const ANY_MARK = markPattern(`${NO_RESULT}|${NO_SCORE}`);
const MAX_MARK_CHARACTERS = 40;
/** In free text, "DQ overturned" and "DNS outage" only start like a mark. */
const FREE_TEXT_COLUMN = /remark|note|comment/i;
const WORD_FOLLOWS = /^ \p{Ll}/u;

/** Decides which rows are left out, and counts them. */
export class LeftOut {
  readonly #countByMark = new Map<string, number>();
  /** The column that marked a row which had a score all the same. */
  #overruling?: string;
  /** The first row that was kept although its remark starts like a mark. */
  #doubtful?: string;
  #unscored = 0;
  #firstUnscored = "";

  constructor(private readonly skipsUnscored: boolean) {}

  takes(row: Row, isScored: boolean): boolean {
    if (this.#takesAsMarked(row, isScored)) return true;
    if (isScored || !this.skipsUnscored) return false;

    const { score } = row.fields;
    const shown = typeof score === "string" && score !== "" ? ` (${quoted(score)})` : "";
    if (this.#unscored++ === 0) this.#firstUnscored = `${row.location}${shown}`;
    return true;
  }

  notes(): string[] {
    const notes: string[] = [];
    const marked = [...this.#countByMark.values()].reduce((sum, count) => sum + count, 0);

    if (marked > 0) {
      const marks = [...this.#countByMark].map(([mark, count]) => `${count} ${mark}`);
      notes.push(`Left out ${counted(marked, "row")} with no result: ${marks.join(", ")}.`);
    }
    if (this.#overruling !== undefined) {
      notes.push(`Some of those have a score; --ignore ${quoted(this.#overruling)} keeps them.`);
    }
    if (this.#doubtful !== undefined) {
      notes.push(`Kept rows whose remark only starts like a mark, such as ${this.#doubtful}.`);
    }
    if (this.#unscored > 0) {
      const rows = counted(this.#unscored, "row");
      notes.push(`Left out ${rows} with no score, starting at ${this.#firstUnscored}.`);
    }
    return notes;
  }

  #takesAsMarked({ location, fields, place, statuses = [] }: Row, isScored: boolean): boolean {
    const cells: [column: string, value: unknown, pattern: RegExp][] = [];
    const pattern = isScored ? RULES_OUT : ANY_MARK;

    if (!isScored) cells.push(["score", fields.score, pattern]);
    if (place)
      cells.push([place.column, place.value, place.fields.length > 0 ? ANY_MARK : pattern]);
    for (const [column, value] of statuses) cells.push([column, value, pattern]);

    for (const [column, value, marks] of cells) {
      const [mark, rest = ""] = markIn(value, marks) ?? [];
      if (mark === undefined) continue;

      if (isScored && FREE_TEXT_COLUMN.test(column) && WORD_FOLLOWS.test(rest)) {
        this.#doubtful ??= `${quoted(String(value))} in ${location}`;
        continue;
      }

      this.#countByMark.set(mark, (this.#countByMark.get(mark) ?? 0) + 1);
      if (isScored) this.#overruling = column;
      return true;
    }
    return false;
  }
}

function markIn(value: unknown, marks: RegExp): [mark: string, rest: string] | undefined {
  if (typeof value !== "string") return undefined;

  const text = value.slice(0, MAX_MARK_CHARACTERS).replaceAll(".", "").trim();
  const [found, mark] = marks.exec(text) ?? [];
  return mark === undefined ? undefined : [mark.toUpperCase(), text.slice(found!.length)];
}
