// Finds where a JSON Schema would break a program that was written against an earlier one.
import { isDeepStrictEqual } from "node:util";

/** A request must take all that it took. An answer must give all that it gave, in the same types. */
export type Direction = "request" | "answer";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const NOTES = ["description", "title", "examples", "deprecated", "readOnly"];
const STRUCTURE = ["type", "const", "properties", "required", "additionalProperties", "items"];

/** Both schemas must have had their references resolved. */
export function schemaBreaks(old, now, direction: Direction, at: string): string[] {
  const [oldChoices, choices] = [choicesOf(old), choicesOf(now)];

  const breaks = oldChoices.flatMap((oldChoice) => {
    const results = choices
      .filter((choice) => covers(choice, oldChoice))
      .map((choice) => choiceBreaks(oldChoice, choice, direction, at));

    const closest = results.toSorted((a, b) => a.length - b.length)[0];
    return closest ?? [`${at}: can no longer be ${nameOf(oldChoice)}`];
  });

  if (direction === "request" && !isDeepStrictEqual(old.default, now.default)) {
    if (old.default !== undefined) breaks.push(`${at}: has another default`);
  }
  if (direction === "answer") {
    const isNewType = ({ type }) => !oldChoices.some((known) => coversType(known.type, type));
    breaks.push(...choices.filter(isNewType).map((c) => `${at}: can now be ${nameOf(c)}`));
  }
  return [...new Set(breaks)];
}

/** Spreads unions, lists of types and enums into schemas of one type or one value each. */
function choicesOf(schema) {
  const { anyOf, oneOf, enum: values, default: _default, ...rest } = schema;
  const union = anyOf ?? oneOf;

  if (union) return union.flatMap((choice) => choicesOf({ ...rest, ...choice }));
  if (values) return values.map((value) => ({ ...rest, const: value }));
  return [rest.type].flat().map((type) => ({ ...rest, type }));
}

function nameOf(choice): string {
  return "const" in choice ? JSON.stringify(choice.const) : `any ${choice.type ?? "value"}`;
}

function coversType(wide?: string, narrow?: string): boolean {
  return wide === undefined || wide === narrow || (wide === "number" && narrow === "integer");
}

function covers(choice, oldChoice): boolean {
  const hasValue = !("const" in choice) || choice.const === oldChoice.const;
  return hasValue && coversType(choice.type, oldChoice.type);
}

function choiceBreaks(old, now, direction: Direction, at: string): string[] {
  const breaks = fieldBreaks(old, now, direction, at);

  if (old.type === "array") {
    breaks.push(...schemaBreaks(old.items ?? {}, now.items ?? {}, direction, `${at}[]`));
  }
  if (direction === "request") {
    breaks.push(...tightenedRules(old, now).map((rule) => `${at}: has a stricter ${rule}`));
  } else if (old.format && old.format !== now.format) {
    breaks.push(`${at}: is no longer of format ${old.format}`);
  }
  return breaks;
}

function fieldBreaks(old, now, direction: Direction, at: string): string[] {
  const breaks = Object.entries(old.properties ?? {}).flatMap(([name, field]) =>
    now.properties?.[name]
      ? schemaBreaks(field, now.properties[name], direction, `${at}.${name}`)
      : [`${at}.${name}: is gone`],
  );

  const onlyIn = (a, b) => (a.required ?? []).filter((name) => !b.required?.includes(name));
  if (direction === "request") {
    breaks.push(...onlyIn(now, old).map((name) => `${at}.${name}: is now required`));
  } else {
    const optional = onlyIn(old, now).filter((name) => now.properties?.[name]);
    breaks.push(...optional.map((name) => `${at}.${name}: may now be missing`));
  }

  const [oldOthers, others] = [old.additionalProperties ?? {}, now.additionalProperties ?? {}];
  if (oldOthers && others) {
    if (old.additionalProperties || now.additionalProperties) {
      breaks.push(...schemaBreaks(oldOthers, others, direction, `${at}.*`));
    }
  } else if (oldOthers && (direction === "request" || old.additionalProperties)) {
    breaks.push(`${at}: no longer has fields of any name`);
  }
  return breaks;
}

/** A keyword that is not known here counts as stricter as soon as it is new or differs. */
function tightenedRules(old, now): string[] {
  return Object.keys(now).filter((keyword) => {
    const [before, after] = [old[keyword], now[keyword]];

    if (NOTES.includes(keyword) || STRUCTURE.includes(keyword)) return false;
    if (LOWER_BOUNDS.includes(keyword)) return after > (before ?? -Infinity);
    if (UPPER_BOUNDS.includes(keyword)) return after < (before ?? Infinity);
    if (keyword === "pattern" && before) return !onlyGainsWords(before, after);
    // These only repeat the bounds, which are compared by themselves.
    if (keyword === "format" && ["int32", "int64", "double"].includes(after)) return false;
    return !isDeepStrictEqual(before, after);
  });
}

/** Patterns cannot be compared in general, but `(a|b)` may become `(a|new|b)`. */
function onlyGainsWords(before: string, after: string): boolean {
  const known = new Set(before.match(/\w+/g));
  const keepKnown = (choice: string, word: string) => (known.has(word) ? choice : "");

  return after.replace(/\|(\w+)(?=[|)])/g, keepKnown) === before;
}
