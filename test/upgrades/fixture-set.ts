// What one release left in its stores, and how it answered then. A folder of fixtures/ holds one.
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

const FIXTURES = join(import.meta.dirname, "fixtures");

/** The LAUREL_PREFIX under which a set is written. */
export const FIXTURE_PREFIX = "laurel_fixture";

const FILES = {
  /** [topic, partition, key, value], in the order of their offsets. */
  kafka: "kafka.jsonl",
  mysql: "mysql.sql",
  /** Commands, as arrays. */
  redis: "redis.jsonl",
  clickhouse: "clickhouse.sql",
  /** [path, answer]. */
  answers: "answers.jsonl",
};

const DOCUMENT_FILE = "openapi.json";

/** The lines of each file. */
export type FixtureSet = Record<keyof typeof FILES, string[]>;

/** What differs between two installations. The files have `{{name}}` in its place. */
export interface Particulars {
  prefix: string;
  cluster: string;
  url: string;
  secret: string;
}

export const listReleases = () => readdir(FIXTURES);

export async function writeSet(release: string, set: FixtureSet, particulars: Particulars) {
  await mkdir(join(FIXTURES, release), { recursive: true });

  for (const [part, file] of Object.entries(FILES)) {
    let text = `${set[part].join("\n")}\n`;
    for (const [name, value] of Object.entries(particulars)) {
      text = text.replaceAll(value, `{{${name}}}`);
    }
    await writeFile(join(FIXTURES, release, file), text);
  }
}

export async function readSet(release: string, particulars: Particulars): Promise<FixtureSet> {
  const parts = Object.entries(FILES).map(async ([part, file]) => {
    const text = await readFile(join(FIXTURES, release, file), "utf8");
    const filled = text.replace(/\{\{(\w+)\}\}/g, (_match, name) => particulars[name]);
    return [part, filled.trimEnd().split("\n")];
  });
  return Object.fromEntries(await Promise.all(parts));
}

export function writeDocument(release: string, document: object): Promise<void> {
  return writeFile(join(FIXTURES, release, DOCUMENT_FILE), `${JSON.stringify(document)}\n`);
}

/** The release's OpenAPI document. */
export async function readDocument(release: string) {
  return JSON.parse(await readFile(join(FIXTURES, release, DOCUMENT_FILE), "utf8"));
}

/** The SHA-256 of each file in the release's folder. */
export async function checksumsOf(release: string): Promise<Record<string, string>> {
  const checksums = {};
  for (const file of await readdir(join(FIXTURES, release))) {
    const content = await readFile(join(FIXTURES, release, file));
    checksums[file] = createHash("sha256").update(content).digest("hex");
  }
  return checksums;
}
