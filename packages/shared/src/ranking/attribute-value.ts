import { fitsBytes, isPlainText } from "../contracts/fields.ts";

export const MAX_ATTRIBUTE_VALUE_BYTES = 64;

/** Whether this text can name a segment or a team. */
export function isAttributeValue(text: string): boolean {
  return text !== "" && fitsBytes(text, MAX_ATTRIBUTE_VALUE_BYTES) && isPlainText(text);
}

/**
 * The segment or team that each of these attributes puts a score in, or null for none. Values are
 * compared as text, so 12 and "12" are one. `attributes` is the score's JSON.
 */
export function attributeValues(attributes: string | null, names: string[]): (string | null)[] {
  const fields = (attributes === null ? {} : JSON.parse(attributes)) as Record<string, unknown>;

  return names.map((name) => {
    const text = Object.hasOwn(fields, name) ? String(fields[name] ?? "") : "";
    return isAttributeValue(text) ? text : null;
  });
}

/** The JSON of just these attributes, or null if the score has none of them. */
export function pickAttributes(attributes: string | null, names: string[]): string | null {
  return jsonOf(pairsOf(attributes).filter(([name]) => names.includes(name)));
}

/** A score's attributes, with those of these names taken from another score instead. */
export function replaceAttributes(
  attributes: string | null,
  names: string[],
  other: string | null,
): string | null {
  const replaced = [
    ...pairsOf(attributes).filter(([name]) => !names.includes(name)),
    ...pairsOf(other).filter(([name]) => names.includes(name)),
  ];
  return jsonOf(replaced);
}

function pairsOf(attributes: string | null): [string, unknown][] {
  return attributes === null ? [] : Object.entries(JSON.parse(attributes) as object);
}

function jsonOf(pairs: [string, unknown][]): string | null {
  return pairs.length > 0 ? JSON.stringify(Object.fromEntries(pairs)) : null;
}
