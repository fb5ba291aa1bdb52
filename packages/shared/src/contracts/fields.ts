import { z } from "zod";

const DECIMAL = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
const CONTROL_CHARACTER = /\p{Cc}/u;

/** The rule about control characters, in a form that every OpenAPI tool can read. */
export const PLAIN_TEXT_PATTERN = "^[^\\x00-\\x1f\\x7f-\\x9f]*$";

const encoder = new TextEncoder();

export function fitsBytes(text: string, maxBytes: number): boolean {
  // A UTF-16 unit takes one to three bytes, which decides most texts without encoding them.
  if (text.length * 3 <= maxBytes) return true;
  return text.length <= maxBytes && encoder.encode(text).length <= maxBytes;
}

/** False for half a surrogate pair, which UTF-8 cannot hold, and for control characters. */
export function isPlainText(text: string): boolean {
  return text.isWellFormed() && !CONTROL_CHARACTER.test(text);
}

/** One line of text. */
export function line(maxCharacters: number): z.ZodString {
  return z
    .string()
    .max(maxCharacters)
    .refine(isPlainText, "must be valid Unicode with no control characters")
    .meta({ pattern: PLAIN_TEXT_PATTERN });
}

export const reasonSchema = z
  .string()
  .max(1000)
  .regex(/\S/, "must say why")
  .refine(
    (text) => isPlainText(text.replace(/[\t\r\n]/g, " ")),
    "must be valid Unicode with no control characters but tabs and line breaks",
  )
  .meta({ description: "Why, for the audit trail.", examples: ["Confirmed aim bot"] });

/** A number in a query string. Unlike coercion, it refuses "", "0x10" and the like. */
export function queryNumber(schema: z.ZodNumber): z.ZodType<number, unknown> {
  return z.preprocess(
    (value) => (typeof value === "string" && DECIMAL.test(value) ? Number(value) : value),
    schema,
  );
}

/** A field of an answer, which a client may send back as it is. */
export const readOnly = z.unknown().optional().meta({ readOnly: true });

export const countSchema = z.int().min(0);

type WithoutNulls<Fields> = { [Name in keyof Fields]?: NonNullable<Fields[Name]> };

/** In a request, a field that is null is the same as one that is left out. */
export function withoutNulls<Fields extends object>(fields: Fields): WithoutNulls<Fields> {
  const given = Object.entries(fields).filter(([, value]) => value != null);
  return Object.fromEntries(given) as WithoutNulls<Fields>;
}
