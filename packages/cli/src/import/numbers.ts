import { Fault } from "./row.ts";

export type DecimalMark = "." | ",";

export interface NumberStyle {
  /** Given by the user, or shown by other numbers in the file. */
  mark?: DecimalMark;
  /** Without a mark, 1.234 is a fraction rather than ambiguous. */
  favoursPoint?: boolean;
}

export const NOT_A_NUMBER = new Fault("is not a number");

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const SHORT_INTEGER = /^-?\d{1,15}$/;
const SPELLINGS: Record<DecimalMark, RegExp> = {
  // The third form is the Indian one: 12,34,567.
  ".": /^[+-]?(\d*|[1-9]\d{0,2}([, '’])\d{3}(\2\d{3})*|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?(e[+-]?\d+)?$/i,
  ",": /^[+-]?(\d*|[1-9]\d{0,2}([. '’])\d{3}(\2\d{3})*)(,\d*)?(e[+-]?\d+)?$/i,
};

/** Reads a number in JSON's spelling, unless a double would not give its digits back. */
export function exactNumber(text: string): number | undefined {
  const digits = PLAIN.exec(text)?.[1];
  if (digits === undefined) return undefined;

  const value = Number(text);
  const kept = Math.abs(value).toExponential().split("e")[0]!;
  return Number.isFinite(value) && significant(digits) === significant(kept) ? value : undefined;
}

function significant(digits: string): string {
  // Anchored, since /0+$/ takes quadratic time on a long run of zeros.
  return /^0*(.*[1-9])?/.exec(digits.replace(".", ""))?.[1] ?? "";
}

/** Reads a number as a spreadsheet may have formatted it. */
export function readNumber(cell: string, style: NumberStyle): number | Fault {
  if (SHORT_INTEGER.test(cell)) return Number(cell);

  const text = tidy(cell);
  const [withPoint, withComma] = [respell(text, "."), respell(text, ",")];
  if (withPoint === undefined && withComma === undefined) return NOT_A_NUMBER;

  const isAmbiguous = withPoint !== undefined && withComma !== undefined && withPoint !== withComma;
  if (isAmbiguous && !style.mark && !(style.favoursPoint && text.includes("."))) {
    const readings = `${Number(withPoint)} (--decimal-mark point) or ${Number(withComma)} (comma)`;
    return new Fault(`could be ${readings}`);
  }

  const plain = style.mark ? respell(text, style.mark) : (withPoint ?? withComma);
  if (plain === undefined) {
    return new Fault(`does not fit the file's decimal ${style.mark === "." ? "point" : "comma"}`);
  }
  return exactNumber(plain) ?? new Fault("has too many digits to be kept exactly");
}

/** The decimal mark that this spelling proves, if it proves one. */
export function markShownBy(cell: string): DecimalMark | undefined {
  const text = tidy(cell);
  const fitting = ([".", ","] as const).filter((mark) => respell(text, mark) !== undefined);
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** Only full-width forms and spaces are normalised, or 10² would become 102. */
function tidy(cell: string): string {
  return cell
    .replace(/[\s\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .trim()
    .replace("\u2212", "-")
    .replace(/^\((.+)\)$/, "-$1")
    .replace(/^(.+)-$/, "-$1");
}

function respell(text: string, mark: DecimalMark): string | undefined {
  if (!SPELLINGS[mark].test(text)) return undefined;

  const plain = text.replace(mark === "." ? /[, '’]/g : /[. '’]/g, "").replace(",", ".");
  return PLAIN.test(plain) ? plain : undefined;
}

/** Types an attribute. Text such as 007 or 1.10 stays text, since a number would lose part of it. */
export function readAttribute(cell: string, { mark }: NumberStyle): string | number | boolean {
  if (/^(true|false)$/i.test(cell)) return cell.toLowerCase() === "true";
  if (mark === "," && cell.includes(".")) return cell;

  const text = (mark === "," ? cell.replace(",", ".") : cell).replace(/\.0{1,15}$/, "");
  const value = Number(text);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER && String(value) === text ? value : cell;
}
