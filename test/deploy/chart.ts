import { execa } from "execa";
import { expect } from "vitest";
import { parseAllDocuments } from "yaml";
import { DEPLOY, tool } from "./tools.ts";

export const REQUIRED = ["image.repository=registry.example/laurel", "secretName=mine"];

export async function helm(args: string[], values: string[]) {
  return execa(await tool("helm"), [...args, DEPLOY, ...values.flatMap((set) => ["--set", set])]);
}

export async function render(values: string[], release = "laurel") {
  const documents = parseAllDocuments((await helm(["template", release], values)).stdout);
  expect(documents.flatMap((document) => document.errors)).toEqual([]);

  const objects = documents.map((document) => document.toJS()).filter(Boolean);
  const all = (kind: string) => objects.filter((object) => object.kind === kind);
  const one = (kind: string, name: string) =>
    all(kind).find((object) => object.metadata.name === `${release}-${name}`);
  return { objects, all, one };
}

export const containerOf = (workload) => workload.spec.template.spec.containers[0];
