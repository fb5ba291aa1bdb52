import { expect, test } from "vitest";
import { z } from "zod";
import { routes, type Route } from "../contracts/index.ts";
import { Components } from "./components.ts";
import { openApiDocument } from "./document.ts";

const table: [string, Route][] = Object.entries(routes);
const text = JSON.stringify(openApiDocument());

test("every reference names a component", () => {
  const components = Object.keys(JSON.parse(text).components.schemas);
  const references = [...text.matchAll(/"\$ref":"([^"]*)"/g)].map((match) => match[1]);

  expect(new Set(references)).toEqual(
    new Set(components.map((name) => `#/components/schemas/${name}`)),
  );
});

test("two schemas cannot share an id", () => {
  const components = new Components();
  components.describe(z.string().meta({ id: "Twice" }));

  expect(() => components.describe(z.int().meta({ id: "Twice" }))).toThrow(/the id "Twice"/);
});

test("every number states a format that holds all of its values", () => {
  const numbers = [];
  JSON.parse(text, (_key, part) => {
    if ([part?.type].flat().some((type) => type === "number" || type === "integer")) {
      numbers.push(part);
    }
    return part;
  });
  const fits = ({ type, format, maximum = 0 }) =>
    type.includes("number")
      ? format === "double"
      : format === "int64" || (format === "int32" && maximum < 2 ** 31);

  expect(numbers.length).toBeGreaterThan(100);
  expect(numbers.filter((schema) => !fits(schema))).toEqual([]);
});

test("every answer with a body has a schema", () => {
  const { paths } = JSON.parse(text);

  for (const [name, { path, method }] of table) {
    const {
      204: _empty,
      304: _unchanged,
      ...answers
    } = paths[path][method.toLowerCase()].responses;

    for (const [status, { content }] of Object.entries(answers)) {
      const hasSchema = Object.values(content).map(({ schema }) => schema !== undefined);
      expect(new Set(hasSchema), `${name} ${status}`).toEqual(new Set([true]));
    }
  }
});

test("each route has a schema for exactly the parameters in its path", () => {
  for (const [name, { path, params }] of table) {
    const inPath = [...path.matchAll(/\{(\w+)\}/g)].map((match) => match[1]);
    expect(Object.keys(params?.shape ?? {}), name).toEqual(inPath);
  }
});

test("each example of a body is valid", () => {
  const examples = table.flatMap(([, { body }]) => {
    const given = (body && z.globalRegistry.get(body)?.examples) ?? [];
    return (given as unknown[]).map((example) => body!.safeParse(example).error);
  });

  expect(examples).not.toHaveLength(0);
  expect(examples.filter(Boolean)).toEqual([]);
});

test("the document allows each choice of `fields`, and an entry trimmed by it", () => {
  const { paths, components } = JSON.parse(text);
  const { parameters } = paths[routes.getTop.path].get;
  const pattern = new RegExp(parameters.find(({ name }) => name === "fields").schema.pattern);

  for (const fields of ["rank", "score, user_id", "", "rank,", "ranks", "rank,name"]) {
    expect(pattern.test(fields), fields).toBe(routes.getTop.query.safeParse({ fields }).success);
  }
  expect(components.schemas.Entry.required).toEqual([]);
  expect(components.schemas.PlayerEntry.required).toEqual([]);
});
