// Finds what an OpenAPI document drops or narrows of an earlier one.
import { schemaBreaks, type Direction } from "./schema-breaks.ts";

/** One line for each break. */
export function documentBreaks(oldDocument: object, document: object): string[] {
  const [old, now] = [resolved(oldDocument), resolved(document)];

  const operationsIn = (part: string, sent: Direction) =>
    compareEach(old[part], now[part], "", (oldMethods, methods, path) =>
      compareEach(oldMethods, methods, `${path} `, (oldOperation, operation, at) =>
        operationBreaks(oldOperation, operation, sent, at),
      ),
    );

  return [
    ...operationsIn("paths", "request"),
    // Laurel sends a webhook's body, so it is held to the rules of an answer.
    ...operationsIn("webhooks", "answer"),
    // Generated clients name their types after these.
    ...compareEach(old.components.schemas, now.components.schemas, "schema "),
  ];
}

/** A copy with each reference replaced by what it names. */
function resolved(document: object) {
  const plain = JSON.parse(JSON.stringify(document));

  return JSON.parse(
    JSON.stringify(plain, (_key, value) => {
      if (!value?.$ref) return value;

      const { $ref, ...beside } = value;
      return { ...plain.components.schemas[$ref.split("/").at(-1)], ...beside };
    }),
  );
}

/** Reports each key of `old` that `now` lacks, and compares the values of the others. */
function compareEach(
  old: object = {},
  now: object = {},
  prefix: string,
  compare: (old, now, at: string) => string[] = () => [],
): string[] {
  return Object.keys(old).flatMap((key) =>
    now[key] ? compare(old[key], now[key], prefix + key) : [`${prefix}${key}: is gone`],
  );
}

function operationBreaks(old, now, sent: Direction, at: string): string[] {
  return [
    ...(old.operationId === now.operationId ? [] : [`${at}: has another operationId`]),
    ...compareEach(callersOf(old), callersOf(now), `${at} caller `),
    ...parameterBreaks(old.parameters, now.parameters, at),
    ...(now.requestBody?.required && !old.requestBody?.required ? [`${at}: now needs a body`] : []),
    ...contentBreaks(old.requestBody, now.requestBody, sent, `${at} body`),
    ...compareEach(old.responses, now.responses, `${at} `, responseBreaks),
  ];
}

/** All keys share one security scheme, so only the description says which of them may call. */
function callersOf({ security = [], description }): Record<string, true> {
  const callers = security.map((schemes) => Object.keys(schemes)[0] ?? "anonymous");

  if (/any key|ingest/.test(description)) callers.push("ingest key");
  if (/any key/.test(description)) callers.push("read key");
  return Object.fromEntries(callers.map((caller) => [caller, true]));
}

function parameterBreaks(oldList = [], list = [], at: string): string[] {
  const byName = (parameters) =>
    Object.fromEntries(parameters.map((p) => [`${p.in} ${p.name}`, p]));
  const [old, now] = [byName(oldList), byName(list)];
  const newlyRequired = Object.keys(now).filter((key) => now[key].required && !old[key]?.required);

  return [
    ...compareEach(old, now, `${at} `, (a, b, at) =>
      schemaBreaks(a.schema, b.schema, "request", at),
    ),
    ...newlyRequired.map((key) => `${at} ${key}: is now required`),
  ];
}

function contentBreaks(old, now, direction: Direction, at: string): string[] {
  return compareEach(old?.content, now?.content, `${at} `, (a, b) =>
    a.schema ? schemaBreaks(a.schema, b.schema ?? {}, direction, at) : [],
  );
}

function responseBreaks(old, now, at: string): string[] {
  return [
    ...contentBreaks(old, now, "answer", at),
    ...compareEach(old.headers, now.headers, `${at} header `),
    ...compareEach(errorCodesOf(old), errorCodesOf(now), `${at} code `),
  ];
}

function errorCodesOf({ description }): Record<string, true> {
  return Object.fromEntries([...description.matchAll(/`(\w+)`/g)].map(([, code]) => [code, true]));
}
