// A change, as a person reads it.
import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import { printable } from "../terminal/text.ts";
import type { Body } from "./file.ts";
import type { Change } from "./plan.ts";

export function describeChange({ kind, id, before, after: { secret, ...after } }: Change): string {
  const details = before ? differences(before, after) : Object.entries(after).flatMap(additions);
  if (secret) details.push(`secret: set from ${String(secret)}`);

  const heading = `${before ? "~" : "+"} ${kind} ${id}`;
  return [heading, ...details.map((line) => `    ${line}`)].map(printable).join("\n");
}

function additions([name, value]: [string, unknown]): string[] {
  if (value === null) return [];
  if (!isListOfParts(value)) return [`${name}: ${shown(value)}`];
  return [`${name}:`, ...value.map((item) => `  + ${shown(item)}`)];
}

function differences(before: Body, after: Body, prefix = ""): string[] {
  return Object.keys({ ...before, ...after }).flatMap((key) => {
    const [name, from, to] = [prefix + key, before[key] ?? null, after[key] ?? null];

    if (isDeepStrictEqual(from, to)) return [];
    if (isPart(from) && isPart(to)) return differences(from, to, `${name}.`);
    if (isListOfParts(from) && isListOfParts(to)) return [`${name}:`, ...listDifference(from, to)];
    return [`${name}: ${shown(from)} → ${shown(to)}`];
  });
}

/** Position by position, since the order of tiers decides who gets which. */
function listDifference(before: Body[], after: Body[]): string[] {
  const longer = before.length > after.length ? before : after;

  return longer.flatMap((_, index) => {
    const [from, to] = [before[index], after[index]];
    if (isDeepStrictEqual(from, to)) return [`    ${shown(to)}`];
    return [...(from ? [`  - ${shown(from)}`] : []), ...(to ? [`  + ${shown(to)}`] : [])];
  });
}

function isPart(value: unknown): value is Body {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isListOfParts(value: unknown): value is Body[] {
  return Array.isArray(value) && value.every(isPart);
}

function shown(value: unknown): string {
  if (value === null) return "(none)";
  return stringify(value, { collectionStyle: "flow", blockQuote: false, lineWidth: 0 }).trimEnd();
}
