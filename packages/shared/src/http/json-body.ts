import { invalidField, Problem } from "../contracts/index.ts";

// But for prizes, the deepest valid request has four levels. The fullest counts some 145,000 values.
const MAX_DEPTH = 8;
const MAX_VALUES = 200_000;
/** More than the largest profile or prize can hold. */
const MAX_FIELDS = 2000;

/** Below this level lie only attributes, whose numbers need not be exact, and prizes, which check theirs. */
const MAX_EXACT_DEPTH = 3;
const SURELY_EXACT_CHARACTERS = 15;
const MAX_NUMBER_CHARACTERS = 100;

const QUOTE = 0x22;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const COLON = 0x3a;
const UPPER_E = 0x45;
const OPEN_ARRAY = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_ARRAY = 0x5d;
const LOWER_E = 0x65;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Undefined for an empty body. */
export function parseJsonBody(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  scan(bytes);

  try {
    return JSON.parse(utf8.decode(bytes));
  } catch (error) {
    throw invalidField("", `must be JSON in UTF-8 (${(error as Error).message})`);
  }
}

/**
 * Refuses what must not reach the parser: megabytes of brackets or names would hold up every other request,
 * and a score with too many digits would be rounded without a trace.
 */
function scan(bytes: Buffer): void {
  let depth = 0;
  let values = 0;
  const fieldsAtDepth: number[] = [];

  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;

    if (byte === QUOTE) {
      at = endOfString(bytes, at);
    } else if (byte === COMMA || byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++depth > MAX_DEPTH) throw tooDeep();
      if (byte === OPEN_OBJECT) fieldsAtDepth[depth] = 0;
      if (++values > MAX_VALUES) throw tooFull();
    } else if (byte === COLON) {
      if (++fieldsAtDepth[depth]! > MAX_FIELDS) throw tooWide();
    } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      depth--;
    } else if (isDigit(byte) && depth <= MAX_EXACT_DEPTH) {
      if (++values > MAX_VALUES) throw tooFull();
      at = endOfExactNumber(bytes, at);
    }
  }
}

function tooDeep(): Problem {
  return invalidField("", `must not be nested more than ${MAX_DEPTH} deep`);
}

function tooWide(): Problem {
  return invalidField("", `must not have an object of more than ${MAX_FIELDS} fields`);
}

function tooFull(): Problem {
  return new Problem("too_large", "The body holds too many values. Send it in parts.");
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= NINE;
}

function endOfString(bytes: Buffer, start: number): number {
  let at = start + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at;
}

function endOfExactNumber(bytes: Buffer, start: number): number {
  let end = start;
  let hasExponent = false;

  for (; end < bytes.length; end++) {
    const byte = bytes[end]!;
    if (byte === LOWER_E || byte === UPPER_E) hasExponent = true;
    else if (!isDigit(byte) && byte !== POINT && byte !== MINUS && byte !== PLUS) break;
  }

  if (hasExponent || end - start > SURELY_EXACT_CHARACTERS) {
    checkExact(bytes.toString("latin1", start, end));
  }
  return end - 1;
}

/** A double may be written in its shortest form, or to more digits, as C libraries print it. */
function checkExact(text: string): void {
  // A malformed or huge number is left to the parser and the schema, which can say where it is.
  const value = Number(text);
  if (!(value <= Number.MAX_SAFE_INTEGER)) return;

  if (text.length <= MAX_NUMBER_CHARACTERS) {
    const digits = significantDigits(text);
    if (digits === significantDigits(String(value))) return;
    if (digits === significantDigits(value.toPrecision(Math.max(digits.length, 17)))) return;
  }

  const shown = text.slice(0, MAX_NUMBER_CHARACTERS);
  throw invalidField("", `holds the number ${shown}, which cannot be kept without rounding`);
}

function significantDigits(text: string): string {
  return text.replace(/e.*|\./gi, "").replace(/^0+|0+$/g, "");
}
